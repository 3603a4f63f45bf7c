"""What happened since the player's last move, in as many lines as there is room for."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from rich.cells import cell_len

from moviola.core.gosu.model import events as e
from moviola.core.gosu.rules.lasting_effects import strength
from moviola.core.gosu.text.narrator import Narrator
from moviola.core.translation import _, ngettext
from moviola.tui.gosu import recent_turns
from moviola.tui.gosu.move_menu import EARLIER
from moviola.tui.gosu.recent_turns import TurnEvents
from moviola.tui.gosu.turn_summary import summarize
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import wrapped


def title(scene: Scene) -> str:
    if scene.near in scene.story.seats():
        return _("Since your move")
    return _("Since {name}'s move").format(name=scene.players[scene.near])


def goal_text() -> str:
    return _("The strongest army wins the battle; three battles win.")


def earlier_title() -> str:
    return _("Earlier ({key} opens)").format(key=EARLIER.key)


class RecentText:
    def __init__(self, scene: Scene, turns: Sequence[TurnEvents]) -> None:
        self._scene, self._turns = scene, turns
        # The player knows their own move, so it is the first thing to leave out.
        self._news_from = int(len(turns) > 1 and recent_turns.is_turn_of(scene.near, turns[0]))

    @cached_property
    def sentences(self) -> list[str]:
        narrator = Narrator(self._scene.players)
        start = e.Dealt | e.Arranged
        return [
            goal_text() if isinstance(turn[0].event, start) else summarize(turn, narrator) + "."
            for turn in self._turns
        ]

    def whole_height(self, width: int, title_apart: bool) -> int:
        """The lines needed to tell the other players' moves whole."""
        news = self.sentences[self._news_from :]
        return len(_lines(title(self._scene), news, width, title_apart))

    def fitted(self, width: int, height: int, title_apart: bool) -> tuple[str, list[str]]:
        """The title, and the lines of the fullest form that fits. They begin with the title."""
        for heading, texts in self._forms(width):
            if len(lines := _lines(heading, texts, width, title_apart)) <= height:
                return heading, lines
        return earlier_title(), [earlier_title()] * (height > 0)

    def _forms(self, width: int) -> Iterator[tuple[str, Sequence[str]]]:
        start, texts = self._news_from, self.sentences
        heading = _("Goal") if texts == [goal_text()] else title(self._scene)
        yield heading, texts
        yield heading, texts[start:]
        if len(texts[start:]) <= len(self._scene.players):
            yield heading, [" ".join(texts[start:])]
        # More and more of the earlier turns are summed up. No screen fits over 20 whole ones.
        splits = range(max(start + 1, len(texts) - 20), len(texts) + 1)
        for split in splits[:-1]:
            yield earlier_title(), [*self._summed(start, split, width), *texts[split:]]
        for split in splits:
            yield earlier_title(), [" ".join([*self._summed(start, split, 0), *texts[split:]])]

    def _summed(self, start: int, stop: int, width: int) -> list[str]:
        """A sentence for each player's turns. It names their new goblins, if `width` allows."""
        by_seat: dict[int, list[TurnEvents]] = {}
        battles, end = [], self._turns[start][0].before
        for turn, text in zip(self._turns[start:stop], self.sentences[start:stop], strict=True):
            if isinstance(event := turn[0].event, e.TurnEvent):
                by_seat.setdefault(event.seat, []).append(turn)
                end = turn[-1].after
            elif isinstance(event, e.BattleFought):
                battles.append(text)
        sums: list[str] = []
        for seat, turns in by_seat.items():
            moves = ngettext("{count} move", "{count} moves", len(turns)).format(count=len(turns))
            was, now = strength(turns[0][0].before, seat), strength(end, seat)
            change = f"{was} → {now}" if was != now else now
            text = f"{self._scene.players[seat]}: {moves}, {_('strength')} {change}"
            firsts = (turn[0].event for turn in turns)
            cards = ", ".join(
                each.card for each in firsts if isinstance(each, e.Played | e.Mutated)
            )
            named = f"{text} ({cards})."
            room = width - (0 if sums else cell_len(earlier_title()) + 2)
            sums.append(named if cards and cell_len(named) <= room else f"{text}.")
        return sums + battles


def _lines(heading: str, texts: Sequence[str], width: int, title_apart: bool) -> list[str]:
    if not texts:
        return []
    titled = [heading, *texts] if title_apart else [f"{heading}: {texts[0]}", *texts[1:]]
    return [line for text in titled for line in wrapped(text, width)]
