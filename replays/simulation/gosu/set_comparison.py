"""Compares a new card set with an old one, from games with each on the same deals."""

from collections.abc import Sequence
from typing import Any, get_args

from msgspec import to_builtins
from msgspec.structs import replace

from moviola.core.gosu.model.cards import Card, CardSet
from moviola.core.gosu.model.options import Options
from moviola.replays.simulation.aligned_shuffle import PackAlignment
from moviola.replays.simulation.estimates import Change, Estimate
from moviola.replays.simulation.gosu import report_text
from moviola.replays.simulation.gosu.game_counts import (
    GameCounts,
    Measure,
    PowerGains,
    drawn,
    measured,
)
from moviola.replays.simulation.gosu.json_report import (
    NEGLIGIBLE,
    NOTABLE,
    BalanceChange,
    CardChange,
    Changes,
    Kind,
    Verdict,
    gain,
    percent,
    points,
    scaled,
)
from moviola.replays.simulation.statistics_plugin import Section


def _design(card: Card) -> Card:
    """The card without its name and number of copies, for comparing designs."""
    return replace(card, name="", stated_copies=None)


def _kind(new: Card | None, old: Card | None) -> Kind | None:
    """The most important way in which the two cards differ, or None if they do not."""
    if new is None or old is None:
        return "added" if new else "removed"
    if _design(new) != _design(old):
        return "changed"
    if new.copies != old.copies:
        return "copies"
    return "renamed" if new.name != old.name else None


def old_versions(new: CardSet, old: CardSet) -> dict[str, Card]:
    """Maps each new card's name to the old card of that name, or to an identical one now gone."""
    found = {name: old.named[name] for name in new.named if name in old.named}
    gone = [card for card in old.designs if card.name not in new.named]
    for card in new.designs:
        if card.name not in found and (twins := [c for c in gone if _design(c) == _design(card)]):
            found[card.name] = twins[0]
            gone.remove(twins[0])
    return found


def alignment(new: CardSet, old: CardSet) -> tuple[PackAlignment, PackAlignment]:
    """Aligns the two packs. A card takes its old version's position, and added cards fill gaps."""
    was, waiting = old_versions(new, old), {name: list[int]() for name in old.named}
    for index, name in enumerate(old.pack):
        waiting[name].append(index)
    kept = [
        waiting[was[name].name].pop(0) if name in was and waiting[was[name].name] else None
        for name in new.pack
    ]
    spare = (index for indexes in waiting.values() for index in indexes)
    theirs = [next(spare, None) if index is None else index for index in kept] + list(spare)
    return (*range(len(kept)), *[None] * (len(theirs) - len(kept))), tuple(theirs)


def verdict_on(effect: Estimate, games: int, questions: int) -> tuple[Verdict, int | None]:
    """The verdict on an effect and, if it is unclear, the number of games that would settle it."""
    if effect.is_clear(questions):
        return "stronger" if effect.value > 0 else "weaker", None
    # A noisy estimate says little about the effect's size, so keep the size within bounds.
    size = min(max(abs(effect.value), effect.error, NEGLIGIBLE), NOTABLE)
    needed = effect.games_needed(games, size, questions)
    return ("unclear", needed) if needed > games else ("same", None)


class _ChangedCard:
    """One design that differs between the sets. `old` is None if added, and `new` if removed."""

    def __init__(self, kind: Kind, new: Card | None, old: Card | None) -> None:
        self.kind, self.new, self.old = kind, new, old
        self._effect, self._new_gains, self._old_gains = Change(), PowerGains(), PowerGains()

    def add(self, new: Sequence[GameCounts], old: Sequence[GameCounts]) -> None:
        sides = (self.new, new, self._new_gains), (self.old, old, self._old_gains)
        self._effect.add(*(drawn(deal, card.name) if card else (0, 0) for card, deal, _ in sides))
        for card, deal, gains in sides:
            for game in deal:
                if card and card.name in game.gains:
                    gains.add(game.gains[card.name])

    def _estimate(self) -> Estimate | None:
        effect = self._effect
        if self.kind == "changed":
            return effect.estimate() if effect.new.whole and effect.old.whole else None
        alone = effect.new if self.new else effect.old
        return alone.estimate() if alone.whole else None

    def figures(self, games: int, questions: int) -> CardChange:
        new, old = self.new, self.old
        card = new or old
        assert card is not None
        change = CardChange(
            card.name,
            self.kind,
            old.name if old else None,
            (old.level if old else None, new.level if new else None),
            (old.copies if old else 0, new.copies if new else 0),
            (gain(self._old_gains), gain(self._new_gains)),
        )
        if self.kind == "renamed" or (effect := self._estimate()) is None:
            return change
        verdict, needed = verdict_on(effect, games, questions)
        value, interval = points(effect)
        return replace(
            change, effect=value, interval=interval, verdict=verdict, games_needed=needed
        )


class SetComparison:
    def __init__(self, new: Options, old: Options) -> None:
        self.alignment = alignment(new.cards, old.cards)
        was = old_versions(new.cards, old.cards)
        pairs: list[tuple[Card | None, Card | None]]
        pairs = [(card, was.get(card.name)) for card in new.cards.designs]
        pairs += [(None, card) for card in old.cards.designs if card not in was.values()]
        self._revisions = [_ChangedCard(kind, *pair) for pair in pairs if (kind := _kind(*pair))]
        self._balance = {measure: Change() for measure in get_args(Measure)}
        self._games = self._other_winner = 0

    def add(self, new: Sequence[GameCounts], old: Sequence[GameCounts]) -> None:
        self._games += len(new)
        self._other_winner += sum(a.shares != b.shares for a, b in zip(new, old, strict=True))
        for revision in self._revisions:
            revision.add(new, old)
        for measure, change in self._balance.items():
            change.add(measured(new, measure), measured(old, measure))

    def changes(self) -> Changes:
        """The changes, with the clearest and largest first."""
        questions = sum(revision.kind != "renamed" for revision in self._revisions)
        cards = [revision.figures(self._games, questions) for revision in self._revisions]
        cards.sort(key=lambda c: (c.verdict not in ("stronger", "weaker"), -abs(c.effect or 0)))
        balance = {measure: self._balance_change(measure) for measure in self._balance}
        return Changes(cards, balance, percent(self._other_winner / self._games))

    def _balance_change(self, measure: Measure) -> BalanceChange:
        change = self._balance[measure]
        estimate = change.estimate()
        old, new, low, high = (
            scaled(measure, value)
            for value in (change.old.value, change.new.value, *estimate.interval)
        )
        return BalanceChange(old, new, (low, high), estimate.is_clear(len(self._balance)))

    def report(self) -> dict[str, Any]:
        return {"changes": to_builtins(self.changes())}

    def sections(self) -> list[Section]:
        return report_text.changes(self.changes())
