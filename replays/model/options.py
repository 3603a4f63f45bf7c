"""Choosing a game's options by rule set and by name."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct, inspect
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Value
from moviola.core.game import AnyGame
from moviola.core.registry import rule_set_title
from moviola.core.rulebook import Rule
from moviola.core.struct_reader import folded_keys, read_field
from moviola.core.translation import _
from moviola.core.user_text import pick, quoted


class Overrides(Value, frozen=True):
    """The rule set and options that the user asked for with `--rules` and `--set`."""

    rules: str | None = None
    changes: Mapping[str, Any] = {}

    def __bool__(self) -> bool:
        return self.rules is not None or bool(self.changes)


AS_RECORDED = Overrides()


def parse_changes(assignments: Iterable[str]) -> dict[str, str]:
    """Read the `option=value` arguments of `--set`."""
    changes = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(_("Write --set option=value, not {text}.").format(text=quoted(name)))
        changes[name] = value
    return changes


def default_rules(game: AnyGame) -> str:
    return next(iter(game.text.rule_set_notes))


def settings(game: AnyGame, options: Struct) -> dict[str, Any]:
    """The options that `--set` can change. A card set, for example, is not among them."""
    return {name: getattr(options, name) for name in game.text.option_notes}


def option_text(value: object) -> str:
    """An option's value as it is typed after `--set`."""
    return str(value).lower()


def configure(
    game: AnyGame, overrides: Overrides, rules: str | None = None, options: Struct | None = None
) -> tuple[str, Struct]:
    """Apply the overrides to `rules` and `options`, or to the game's default rule set."""
    if rules is None or options is None:
        rules = default_rules(game)
        options = game.rules.rule_set(rules)
    if overrides.rules is not None:
        rules = pick(overrides.rules, game.text.rule_set_notes, _("{name} is not a rule set."))
        options = replace(options, **settings(game, game.rules.rule_set(rules)))
    for typed, value in folded_keys(dict(overrides.changes)).items():
        name = pick(typed, game.text.option_notes, _("{name} is not an option of this game."))
        options = replace(options, **{name: read_field(type(options), name, value)})
    return rules, options


def changed_options(game: AnyGame, rules: str, options: Struct) -> dict[str, Any]:
    """The options that differ from their rule set's."""
    usual = settings(game, game.rules.rule_set(rules))
    return {name: value for name, value in settings(game, options).items() if value != usual[name]}


def label(game: AnyGame, rules: str, options: Struct) -> str:
    """The rule set's name, followed by each changed option as `name=value`."""
    changes = [f"{k}={option_text(v)}" for k, v in changed_options(game, rules, options).items()]
    return f"{rules} ({', '.join(changes)})" if changes else rules


def in_words(game: AnyGame, rules: str, options: Struct) -> str:
    """Like `label`, but in words that need no knowledge of the options' names."""
    changed = changed_options(game, rules, options).items()
    words = "; ".join(game.text.option_words(name, value) for name, value in changed)
    return rule_set_title(rules).lower() + (f" ({words})" if words else "")


def choices(options: Struct, name: str) -> tuple[Any, ...]:
    """The values that a boolean or multiple-choice option can take. A number has none."""
    shape = inspect.type_info(type(options))
    assert isinstance(shape, inspect.StructType)
    kind = next(field.type for field in shape.fields if field.name == name)
    if isinstance(kind, inspect.BoolType):
        return False, True
    return kind.values if isinstance(kind, inspect.LiteralType) else ()


def single_changes(game: AnyGame, options: Struct) -> Iterator[tuple[str, Any]]:
    """Each (name, value) that changes one boolean or multiple-choice option."""
    for name, value in settings(game, options).items():
        yield from ((name, other) for other in choices(options, name) if other != value)


def rule_set_table(game: AnyGame) -> list[tuple[str, ...]]:
    """A row for each option: its name, its value in each rule set, and its meaning."""
    sets = [game.rules.rule_set(name) for name in game.text.rule_set_notes]
    return [
        (name, *(option_text(getattr(options, name)) for options in sets), _(note))
        for name, note in game.text.option_notes.items()
    ]


def in_force(rule: Rule, options: Struct) -> bool:
    """Whether the rule applies under these options."""
    return not rule.switch or getattr(options, rule.switch) not in (False, "off")
