"""Each field of each event has to say who sees it."""

from inspect import get_annotations

from msgspec import Struct, inspect

from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import power_vocabulary

# By the struct that declares them. A field that `redact` hides from someone is marked with "!".
# The vocabulary is left out: everyone may read the cards.
FIELDS = {
    "Played": "seat card place paying",
    "Mutated": "seat place old card paying from_discard deferred",
    "Activated": "seat place card",
    "TokensSpent": "seat tokens",
    "Passed": "seat",
    "Chose": "seat !answers secret",
    "Spot": "seat place",
    "Redrew": "seat cards",
    "Invoked": "seat place card",
    "DoneByHand": "seat do target amount to from_removed other",
    "Destination": "pile seat",
    "Swapped": "other",
    "Dealt": "advantage !hands !deck",
    "Arranged": "position",
    "Position": "sides advantage turn discard !deck round partial dealt removed",
    "PlayerSide": "!hand rows trapped activated tokens battles passed bonus",
    "Resigned": "seat",
    "Fired": "power when about",
    "Outcome": "seat by",
    "Consequence": "by_hand",
    "Ruling": "rule seat",
    "Source": "seat place card",
    "Asked": "kind !options task count waiting",
    "BaseTask": "by power",
    "Apply": "effect amount seat by_hand to",
    "EffectTask": "instead those lent",
    "Fire": "about",
    "Begin": "effect",
    "Fizzled": "power effect unmet instead",
    "Looked": "!cards at",
    "Moved": "!card origin to place secret receiver",
    "Copied": "card place",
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
    "Shuffled": "!deck",
    "Arrived": "seat place old card",
    "TurnEnded": "seat",
    "RoundStopped": "limit",
    "RoundBegan": "seat victors",
    "BattleFought": "strengths",
    "BattleWon": "seat",
    "Award": "points",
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
        base.__name__: [name for name in get_annotations(base) if name in struct.__struct_fields__]
        for struct in structs_in(inspect.type_info(GAME.event_type))
        for base in struct.__mro__
        if base.__module__ != power_vocabulary.__name__
        and get_annotations(base)
        and base is not Struct
    }
    assert declared == {name: fields.replace("!", "").split() for name, fields in FIELDS.items()}
