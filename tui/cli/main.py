"""Starts the command: picks the language, and turns every failure into one message."""

import gc
import io
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

import click

from moviola.core.errors import InputError
from moviola.core.language import _
from moviola.replays.formats.reading import cause_of
from moviola.replays.locale.catalogue import LANGUAGES, speak, system_language
from moviola.tui.cli import click_words
from moviola.tui.cli.output import UNREADABLE, warn
from moviola.tui.settings import load_settings

INTERRUPTED = 130


def _language(arguments: Sequence[str]) -> str:
    """Found before the command line is parsed, so that its help and errors are in it too."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [value for flag, value in pairwise(words) if flag == "--lang"]
    choices = [*reversed(asked), load_settings().language, system_language()]
    return next(choice.lower() for choice in choices if choice.lower() in LANGUAGES)


def run(arguments: Sequence[str]) -> int:
    speak(_language(arguments))
    click_words.install()
    from moviola.tui.cli.commands import moviola  # its help is translated as it is imported

    try:
        return int(moviola.main(arguments, "moviola", standalone_mode=False) or 0)
    except click.ClickException as error:
        warn(error.format_message())
        if isinstance(error, click.UsageError) and error.ctx:
            warn(click_words.help_hint(error.ctx.command_path))
    except InputError as error:
        warn(str(error))
    except OSError as error:
        warn(f"{error.filename or 'moviola'}: {cause_of(error)}")
    except MemoryError:
        warn(_("There is not enough memory for this."))
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    return UNREADABLE


def main() -> NoReturn:
    gc.set_threshold(20_000)  # at the default, a tenth of start-up goes on finding no garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))
