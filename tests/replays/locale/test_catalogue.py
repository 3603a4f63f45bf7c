"""Everything is said in Italian too, and the language never reaches a game's files."""

import re
import subprocess
import sys
from importlib import import_module
from string import Formatter

import polib
import pytest

from moviola.replays.locale.catalogue import LANGUAGES, set_language
from moviola.tui.cli.group import COMMAND_NAMES
from scripts.messages import CATALOGUES, source_messages
from tests.games import FIXTURES, TABLES, as_text, play_on, recorded, sit_down

SHEET = FIXTURES / "piquet" / "deal.toml"
DISPUTE = FIXTURES / "published" / "disputed-repique.toml"
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

# The help keeps the language in which it is first imported, and other tests read it in English.
for name in COMMAND_NAMES:
    import_module(f"moviola.tui.cli.commands.{name}")


@pytest.fixture(scope="module", params=sorted(LANGUAGES.keys() - {"en"}))
def catalogue(request):
    entries = polib.pofile(str(CATALOGUES / f"{request.param}.po"))
    return [entry for entry in entries if not entry.obsolete]


@pytest.fixture(params=["flag", "locale"])
def italian(request, moviola, monkeypatch):
    """The command, asked for Italian in each of the two ways."""
    if request.param == "flag":
        return lambda *arguments: moviola("--lang", "it", *arguments)
    set_locale(monkeypatch, LANG="it_IT.UTF-8")
    return moviola


def set_locale(monkeypatch, **variables):
    for name in LOCALE_VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))


def saved(table, folder):
    (path := folder / f"{table}.jsonl").write_text(recorded(table), encoding="utf-8")
    return path


def messages(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def placeholders(text):
    """Each field with its format spec and conversion, however often it is used."""
    return {tuple(field) for _literal, *field in Formatter().parse(text) if field[0] is not None}


def lacking(text, *phrases):
    flowing = " ".join(text.split())
    return [phrase for phrase in phrases if phrase not in flowing]


def test_the_catalogue_has_exactly_the_messages_of_the_source(catalogue):
    source, listed = messages(source_messages()), messages(catalogue)
    assert source - listed == set(), "missing: run scripts/messages.py"
    assert listed - source == set(), "no longer in the source: run scripts/messages.py"
    assert len(listed) == len(catalogue)


def test_every_message_is_translated(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_a_translation_has_the_placeholders_of_its_original(catalogue):
    pairs = []
    for entry in catalogue:
        if entry.msgid_plural:
            forms = (entry.msgstr_plural[form] for form in sorted(entry.msgstr_plural))
            pairs += zip((entry.msgid, entry.msgid_plural), forms, strict=True)
        else:
            pairs.append((entry.msgid, entry.msgstr))
    assert [pair for pair in pairs if placeholders(pair[0]) != placeholders(pair[1])] == []


def test_piquet_is_told_in_the_terms_of_its_source(italian, tmp_path):
    status, table, _errors = italian("show", SHEET)
    assert status == 0
    assert lacking(table, "mazziere", "primo di mano", "vince la presa 1", "per il punto") == []
    _status, text, _errors = italian(
        "share", saved("classic", tmp_path), "-o", "-", "--format", "text"
    )
    assert lacking(text, "dichiara", "una sequenza di", ": buono", ": non vale", ": uguale") == []
    _status, book, _errors = italian("rules", "piquet")
    assert lacking(book, "mazzetto", "Dichiarazioni", "La sequenza [piquet.sequence]") == []


def test_the_answers_of_picchetto_need_no_gloss(italian, tmp_path):
    _status, text, _errors = italian(
        "share", saved("picchetto", tmp_path), "-o", "-", "--format", "text"
    )
    assert lacking(text, ": buono", ": non vale") == []
    assert "buono (" not in text
    assert "non vale (" not in text


def test_gosu_is_told_in_the_terms_of_its_source(italian, tmp_path):
    status, table, _errors = italian("show", saved("gosu2", tmp_path))
    assert status == 0
    assert lacking(table, "vince la grande battaglia", "gettone vantaggio", "fila I") == []
    _status, book, _errors = italian("rules", "gosu")
    terms = ("armata", "gettoni attivazione", "Carte libere", "intrappolate", "mutazione zombie")
    assert lacking(book, *terms, "Antichi", "Alpha", "Oscuri", "Meka", "Fuoco") == []


def test_card_text_agrees_in_number(italian):
    status, cards, _errors = italian("cards", "--json")
    assert status == 0
    texts = (
        "Quando entra in gioco: prendi il gettone vantaggio.",
        "Attivazione: pesca 2 carte (3 se sei in svantaggio)",
        "distruggi 1 nemico libero di livello I",
        "distruggi 2 nemici liberi",
        "prendi dagli scarti 1 carta del clan Fuoco",
        "Chiunque abbia Garsh, Fact e Ideo vince.",
    )
    assert lacking(cards, *texts) == []


def test_verdicts_are_in_italian(italian, tmp_path):
    (revoke := tmp_path / "revoke.toml").write_text(SHEET.read_text().replace("KS TS", "KS 8C"))
    status, out, _errors = italian("verify", revoke, DISPUTE)
    assert status == 1
    assert lacking(out, "piquet.follow", "deve rispondere al seme", "+60 per il ripicco") == []


def test_errors_are_in_italian(italian, tmp_path):
    for arguments, message in [
        (("show", tmp_path / "lost.toml"), "Il file o la cartella non esiste."),
        (("show", SHEET, "--seat", "Adda"), 'non è tra i giocatori. Forse intendevi "Ada"?'),
        (("show", SHEET, "--set", "target=molto"), "Valore atteso: un numero intero."),
        (("show",), "Manca FILE."),
    ]:
        status, out, errors = italian(*arguments)
        assert (status, out, lacking(errors, message)) == (2, "", [])


def test_the_web_page_is_in_italian(italian, tmp_path):
    assert italian("share", SHEET, "-o", tmp_path / "game.html")[0] == 0
    page = (tmp_path / "game.html").read_text(encoding="utf-8")
    assert lacking(page, '<html lang="it"', "Come si gioca", "mazziere", "vince la presa 1") == []


def test_the_help_is_in_italian():
    # The help is translated when the commands are imported, so it takes a process of its own.
    main = "from moviola.tui.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", main, "--lang", "it", "--help"], capture_output=True, check=True
    )
    assert lacking(done.stdout.decode(), "Uso: moviola", "Comandi:", "arbitro") == []


@pytest.mark.parametrize("variable", LOCALE_VARIABLES)
def test_any_variable_of_the_locale_asks_for_italian_unless_the_flag_says_otherwise(
    variable, moviola, monkeypatch
):
    set_locale(monkeypatch, **{variable: "it_CH.UTF-8"})
    assert "mazziere" in moviola("show", SHEET)[1]
    assert "mazziere" not in moviola("--lang", "en", "show", SHEET)[1]


@pytest.mark.parametrize("table", TABLES)
def test_a_game_is_recorded_in_the_same_bytes_in_either_language(table):
    records = set()
    for language in LANGUAGES:
        set_language(language)
        text = as_text(play_on(sit_down(table)).replay)
        records.add(re.sub(r"[\d-]{10}T[\d:]{8}Z", "when it began", text, count=1))
    assert len(records) == 1


@pytest.mark.parametrize("suffix", [".jsonl", ".toml"])
@pytest.mark.parametrize("table", ["picchetto", "sinking", "gosu3"])
def test_replays_and_sheets_are_shared_in_the_same_bytes_in_either_language(
    table, suffix, moviola, tmp_path
):
    game, copies = saved(table, tmp_path), set()
    for language in LANGUAGES:
        copy = tmp_path / f"{language}{suffix}"
        assert moviola("--lang", language, "share", game, "-o", copy)[0] == 0
        copies.add(copy.read_bytes())
    assert len(copies) == 1
