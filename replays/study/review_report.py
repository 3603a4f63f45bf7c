"""The JSON that `review` prints. Scripts rely on these keys."""

from collections.abc import Sequence
from typing import Any

from moviola.replays.study.review import Decision, Loss, costliest
from moviola.replays.study.story import Story


def review_report(story: Story, judged: Sequence[Decision]) -> dict[str, Any]:
    spell = story.narrator.spell

    def loss(of: Loss | None) -> dict[str, Any] | None:
        return None if of is None else {"better": spell(of.better), "gain": of.gain}

    def worst(seat: int, kind: str) -> list[dict[str, Any]]:
        return [
            {
                "step": d.step,
                "move": spell(d.move),
                "estimate": loss(d.estimate),
                "exact": loss(d.exact),
            }
            for d in costliest(judged, seat, kind)
        ]

    players = [
        {
            "name": story.replay.players[seat],
            "decisions": sum(decision.seat == seat for decision in judged),
            "mistakes": worst(seat, "mistake"),
            "unlucky": worst(seat, "unlucky"),
        }
        for seat in story.seats()
    ]
    return {"game": story.game.name, "unit": story.game.ai.coach.unit, "players": players}
