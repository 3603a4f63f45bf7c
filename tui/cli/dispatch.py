"""Runs one command line: picks the language, and turns every failure into one message."""

import os
from collections.abc import Sequence
from itertools import pairwise

import click

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.formats.text_files import describe_os_error
from moviola.replays.locale.catalogue import LANGUAGES, set_language, system_language
from moviola.tui.cli import click_text
from moviola.tui.cli.output import EXIT_BAD_INPUT, EXIT_OK, warn
from moviola.tui.cli.terminal import COMPLETION_VARIABLE
from moviola.tui.settings import load_settings, read_settings

INTERRUPTED, BROKEN_PIPE = 130, 141  # as a shell reports SIGINT and SIGPIPE


def _language(arguments: Sequence[str]) -> str:
    """Chosen before Click parses the arguments, so that help and usage errors are translated."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [value for flag, value in pairwise(words) if flag == "--lang"]
    choices = [*reversed(asked), load_settings().language, system_language()]
    return next(choice.lower() for choice in choices if choice.lower() in LANGUAGES)


def run(arguments: Sequence[str]) -> int:
    set_language(_language(arguments))
    from moviola.tui.cli.group import moviola  # its help is translated as it is imported

    try:
        if instruction := os.environ.get(COMPLETION_VARIABLE):
            from click.shell_completion import shell_complete

            return shell_complete(moviola, {}, "moviola", COMPLETION_VARIABLE, instruction)
        for fault in read_settings()[1]:
            warn(fault)
        with moviola.make_context("moviola", list(arguments)) as context:
            return int(moviola.invoke(context) or EXIT_OK)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.UsageError as error:
        warn(click_text.usage_error_text(error).strip())
        command = error.ctx.command_path if error.ctx else "moviola"
        warn(_("Try `{command} --help`.").format(command=command))
    except InputError as error:
        warn(str(error))
    except BrokenPipeError:
        return BROKEN_PIPE
    except OSError as error:
        warn(f"{error.filename or 'moviola'}: {describe_os_error(error)}")
    except MemoryError:
        warn(_("There is not enough memory for this."))
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    return EXIT_BAD_INPUT
