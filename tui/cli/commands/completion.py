"""`moviola completion`: prints the script that completes commands in a shell."""

import click
from click.shell_completion import get_completion_class

from moviola.core.translation import _
from moviola.tui.cli.output import EXIT_OK
from moviola.tui.cli.terminal import COMPLETION_VARIABLE

# Click's script needs zsh's completion system, which zsh does not start by default.
_COMPINIT = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }"


@click.command(help=_("Print the script that completes commands in your shell."))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> int:
    completer = get_completion_class(shell)
    assert completer is not None
    script = completer(context.find_root().command, {}, "moviola", COMPLETION_VARIABLE).source()
    click.echo(script.replace("\n", f"\n{_COMPINIT}\n", 1) if shell == "zsh" else script)
    return EXIT_OK
