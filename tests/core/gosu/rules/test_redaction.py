"""Each field of each event has to say who sees it."""

from inspect import get_annotations

from msgspec import inspect

from moviola.core.gosu.game import GAME

# By the struct that declares them. A field that `redact` hides from someone is marked with "!".
FIELDS = {
    "Played": "seat card place paying",
    "Mutated": "seat place old card paying from_discard",
    "Activated": "seat place card",
    "TokensSpent": "seat tokens",
    "Passed": "seat",
    "Chose": "seat answers",
    "Spot": "seat place",
    "Dealt": "advantage !hands !deck",
    "Arranged": "position",
    "Position": "camps advantage turn discard !deck",
    "Camp": "!hand rows trapped activated tokens battles passed",
    "Resigned": "seat",
    "Fired": "power when about",
    "Outcome": "seat by",
    "Ruling": "rule seat",
    "Source": "seat place card",
    "Asked": "kind !options task count waiting",
    "Errand": "by power",
    "Apply": "effect amount seat",
    "Fire": "about",
    "Begin": "effect",
    "Fizzled": "power effect unmet",
    "Discarded": "cards",
    "Buried": "cards",
    "Salvaged": "card",
    "Deployed": "from_discard",
    "GoblinOutcome": "place card",
    "TokenRecovered": "place",
    "TokensDrained": "tokens",
    "StrengthChanged": "change",
    "ChainStopped": "limit",
    "Drew": "seat !cards by",
    "Reshuffled": "!deck",
    "RoundStopped": "limit",
    "BattleFought": "strengths",
    "BattleWon": "seat",
    "Award": "points",
    "RoundBegan": "seat victors",
    "GameWon": "winners by",
}


def structs_in(shape):
    match shape:
        case inspect.StructType():
            yield shape.cls
            parts = [field.type for field in shape.fields]
        case inspect.UnionType():
            parts = shape.types
        case _:
            parts = [getattr(shape, key) for key in ("type", "item_type") if hasattr(shape, key)]
    for part in parts:
        yield from structs_in(part)


def test_a_new_field_is_not_sent_to_anyone_until_it_is_listed_here():
    declared = {
        base.__name__: [*get_annotations(base)]
        for struct in structs_in(inspect.type_info(GAME.event_type))
        for base in struct.__mro__
        if base.__module__.startswith("moviola") and get_annotations(base)
    }
    assert declared == {name: fields.replace("!", "").split() for name, fields in FIELDS.items()}
