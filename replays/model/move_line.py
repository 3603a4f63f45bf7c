"""A line of moves that could have been played after a step, in place of the real ones."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

from moviola.core.errors import InputError
from moviola.core.events import Move, Refusal
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE, Viewpoint, sees
from moviola.replays.model.notes import MAX_MOVES
from moviola.replays.model.timeline import Timeline


class MoveLine:
    """It is worked out only from what the viewpoint saw, so it cannot give a hidden card away."""

    def __init__(
        self, seen: Timeline, viewpoint: Viewpoint, players: tuple[str, ...], is_sound: bool
    ) -> None:
        """`seen` is the real game from that viewpoint, up to where the line begins."""
        self.game, self.timeline, self.viewpoint = seen.game, seen, viewpoint
        self.start = seen.steps
        self.moves: list[str] = []  # as they are typed
        self.move_ends: list[int] = []  # the last step of each
        self._notation = seen.game.text.narrator(players)
        self._is_sound, self._is_cut_short = is_sound, False

    @property
    def steps(self) -> range:
        """The steps of `timeline` that are not in the real game."""
        return range(self.start + 1, self.timeline.steps + 1)

    @property
    def needs_hidden_card(self) -> bool:
        mover = self.timeline.state.to_move
        return self._is_cut_short or (mover is not None and not sees(self.viewpoint, mover))

    @property
    def why_stopped(self) -> str:
        """Why no move can be added; empty if one can."""
        if not self._is_sound:
            return _("The record breaks the rules before this step.")
        if self.needs_hidden_card:
            return _("The line stops here: what follows depends on hidden cards.")
        if self.timeline.state.to_move is None or len(self.moves) >= MAX_MOVES:
            return _("The line ends here.")
        return ""

    def play(self, move: Move) -> None:
        """Raises `InputError`, and changes nothing, if the move is illegal or the line is over."""
        self.check_open()
        state, rules = self.timeline.state, self.game.rules
        if refusal := rules.objection(state, move):
            raise InputError(self._notation.refusal(refusal).text)
        if self.viewpoint is REFEREE:
            # Seeded, so that a line with a shuffle in it is the same for every reader.
            result = rules.decide(state, move, Random(len(self.moves)))
            assert not isinstance(result, Refusal)
            self.timeline.extend(result.events, result.states)
        else:
            events, self._is_cut_short = self.game.record.foresee(state, move)
            self.timeline.extend(events)
        self.moves.append(self._notation.spell(move))
        self.move_ends.append(self.timeline.steps)

    def follow(self, typed: Iterable[str]) -> None:
        """Make these moves, up to the first that is illegal or needs a hidden card."""
        with suppress(InputError):
            for text in typed:
                self.check_open()
                self.play(self._notation.parse(self.timeline.state, text))

    def check_open(self) -> None:
        if cause := self.why_stopped:
            raise InputError(cause)
