import click
import pytest

from moviola.replays.locale.catalogue import set_language
from moviola.tui.cli.click_text import TranslatedGroup


@pytest.mark.parametrize(
    ("line", "english", "italian"),
    [
        ("shwo", 'No such command: "shwo". Did you mean "show"?', "Comando inesistente"),
        ("show", "FILE is missing.", "Manca FILE."),
        ("share a", "--output is missing.", "Manca --output."),
        ("show a b", 'This is more than the command takes: "b".', "di troppo"),
        ("show a --stpe", 'No such option: "--stpe". Did you mean "--step"?', "inesistente"),
        ("show a --step", "--step needs a value.", "vuole un valore"),
        ("show a --json=1", "--json takes no value.", "non vuole un valore"),
        ("show a --step x", '"x" will not do for --step. Give a whole number.', "numero intero"),
        (
            "simulate gosu --games 0",
            '"0" will not do for --games. Give a whole number, 1 or more.',
            "da 1 in su",
        ),
        ("completion csh", '"csh" will not do for SHELL. Did you mean "zsh"?', "non va bene"),
    ],
)
def test_a_wrong_command_line_is_explained_in_either_language(moviola, line, english, italian):
    status, _output, errors = moviola(*line.split())
    assert (status, errors.splitlines()[0]) == (2, english)
    assert italian in moviola("--lang", "it", *line.split())[2]


def test_help_is_in_italian_and_other_programs_keep_clicks_own_words():
    set_language("it")
    group = TranslatedGroup("moviola", params=[click.Option(["--to"], required=True)])
    group.add_command(click.Command("show"))
    ours = group.get_help(group.context_class(group, info_name="moviola"))
    assert ours.startswith("Uso: moviola [OPZIONI] [COMANDO]")
    assert not any(word in ours for word in ("Options", "Commands", "required", "Show this"))
    other = click.Command("other")
    assert other.get_help(click.Context(other)).startswith("Usage:")


def test_tab_completes_commands_and_choices(moviola, monkeypatch):
    monkeypatch.setenv("_MOVIOLA_COMPLETE", "bash_complete")
    for words, offered in (("moviola sim", "simulate"), ("moviola completion z", "zsh")):
        monkeypatch.setenv("COMP_WORDS", words)
        monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
        assert moviola()[1].split() == [f"plain,{offered}"]
