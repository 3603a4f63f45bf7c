"""Replaces Click's help headings and usage errors with messages that can be translated.

They are built from the fields of Click's errors, because its wording changes between versions.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

import click

from moviola.core.translation import _
from moviola.core.user_text import quoted, suggestion


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, _("Usage:") + " ")

    def write_heading(self, heading: str) -> None:
        translations = {"Options": _("Options"), "Commands": _("Commands")}
        super().write_heading(translations.get(heading, heading))

    def write_dl(self, rows: Iterable[tuple[str, str]], *args: Any, **kwargs: Any) -> None:
        mark = f"[{_('required')}]"
        rows = [(term, text.replace("[required]", mark)) for term, text in rows]
        super().write_dl(rows, *args, **kwargs)


class _Context(click.Context):
    formatter_class = _Formatter

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> Any:
        if isinstance(error, click.UsageError) and error.ctx is None:
            error.ctx = self  # the parser does not say which command it was reading
        return super().__exit__(kind, error, trace)


class _TranslatedType(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """Wraps Click's type for a choice or a number, to translate the error for a wrong value."""

    def __init__(self, kind: Any) -> None:
        self._kind, self.name = kind, kind.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._kind.convert(value, param, ctx)
        except click.BadParameter:
            cause = _("{value} will not do for {name}.").format(
                value=quoted(value), name=_name(param)
            )
            raise click.UsageError(f"{cause} {self._advice(str(value))}", ctx) from None

    def _advice(self, typed: str) -> str:
        match self._kind:
            case click.Choice(choices=choices):
                return suggestion(typed, map(str, choices))
            case click.IntRange(min=int(least), max=int(most)):
                return _("Give a whole number from {least} to {most}.").format(
                    least=least, most=most
                )
            case click.IntRange(min=int(least)):
                return _("Give a whole number, {least} or more.").format(least=least)
            case _:
                return _("Give a whole number.")

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> Any:
        return self._kind.get_metavar(param, ctx)

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        return self._kind.shell_complete(ctx, param, incomplete)


class TranslatedGroup(click.Group):
    """Gives itself and its commands help and usage errors in the user's language."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.subcommand_metavar = _("[COMMAND] [ARGS]...")
        _translate(self)

    def add_command(self, cmd: click.Command, name: str | None = None) -> None:
        _translate(cmd)
        cmd.allow_extra_args, cmd.callback = True, partial(_refuse_extra_arguments, cmd.callback)
        super().add_command(cmd, name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not ctx.resilient_parsing:
            cause = _("No such command: {name}.").format(name=quoted(args[0]))
            raise click.UsageError(f"{cause} {suggestion(args[0], names)}", ctx)
        return super().resolve_command(ctx, args)


def _translate(command: click.Command) -> None:
    command.context_class, command.options_metavar = _Context, _("[OPTIONS]")
    click.help_option("-h", "--help", help=_("Show this message and exit."))(command)
    for param in command.params:
        if isinstance(param.type, click.Choice | click.types.IntParamType):
            param.type = _TranslatedType(param.type)


def _refuse_extra_arguments(callback: Any, /, **values: Any) -> Any:
    context = click.get_current_context()
    if context.args:
        cause = _("This is more than the command takes: {words}.")
        raise click.UsageError(cause.format(words=quoted(" ".join(context.args))), context)
    return callback(**values)


def _name(param: click.Parameter | None) -> str:
    if isinstance(param, click.Option):
        return max(param.opts, key=len)
    return param.human_readable_name.strip("[.]") if param else ""


def usage_error_text(error: click.UsageError) -> str:
    match error:
        case click.MissingParameter(param=param):
            return _("{name} is missing.").format(name=_name(param))
        case click.NoSuchOption(option_name=name, possibilities=near):
            cause = _("No such option: {name}.").format(name=quoted(name))
            return f"{cause} {suggestion(name, near or ())}"
        case click.BadOptionUsage(option_name=name):
            params = error.ctx.command.params if error.ctx else ()
            flags = [p for p in params if isinstance(p, click.Option) and p.is_flag]
            if any(name in flag.opts + flag.secondary_opts for flag in flags):
                return _("{name} takes no value.").format(name=name)
            return _("{name} needs a value.").format(name=name)
        case _:
            return error.format_message()
