"""The form for one deal of a Piquet sheet. Its rows follow the order of the deal."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from msgspec.structs import replace
from textual.content import Content

from moviola.core.findings import Question
from moviola.core.piquet.accounts.validation import CardKey
from moviola.core.piquet.model.cards import TALON_SIZE
from moviola.core.piquet.model.declarations import KIND_OF, CallKind, call_kinds
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.text.terms import COUNT_HEADINGS
from moviola.core.translation import _
from moviola.core.user_text import seat_of
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.piquet.account_conversion import ROLES, account_of
from moviola.replays.sheets.piquet.keys import Answers, Calls, DealSheet, PiquetSheet
from moviola.replays.story.story import Story
from moviola.tui.forms import sheet_rows
from moviola.tui.forms.sheet_rows import FormPage, Row, spliced
from moviola.tui.piquet import call_fields
from moviola.tui.piquet.card_fields import CardsField


def dealers(sheet: PiquetSheet, players: tuple[str, ...]) -> list[int]:
    """The dealer of each deal, and of the next. They alternate unless the sheet says otherwise."""
    named = [(0, sheet.dealer), *enumerate(deal.dealer for deal in sheet.deal)]
    due = next((seat_of(name, players) + at for at, name in named if name), 0) % 2
    found = []
    for deal in sheet.deal:
        found.append(seat_of(deal.dealer, players) if deal.dealer else due)
        due = found[-1] if deal.redealt else 1 - found[-1]
    return [*found, due]


def after_each_deal(replay: Replay) -> list[State]:
    """The state after each deal of the sheet that the referee reached, void deals included."""
    states = cast(list[State], replay.timeline.states)
    return [states[span.steps[-1]] for span in Story(replay).long_spans()]


def first_dealer(label: str, sheet: PiquetSheet, players: tuple[str, ...]) -> Row[PiquetSheet]:
    def other(name: str | None) -> str | None:
        return name and players[1 - seat_of(name, players)]

    deals = tuple(replace(deal, dealer=other(deal.dealer)) for deal in sheet.deal)
    turned = replace(sheet, dealer=other(sheet.dealer), deal=deals)
    return Row(label, players[dealers(sheet, players)[0]], sheet_rows.NextAnswer(turned))


@dataclass
class _DealForm:
    at: int
    sheet: PiquetSheet
    replay: Replay

    def __post_init__(self) -> None:
        options = self.replay.header.options
        assert isinstance(options, Options)
        self.options, self.players = options, self.replay.players
        self.keys = self.sheet.deal[self.at]
        ruled = [state.deal.dealer for state in after_each_deal(self.replay)[self.at :]]
        self.dealer = ruled[0] if ruled else dealers(self.sheet, self.players)[self.at]
        self.names = {"elder": self.players[1 - self.dealer], "younger": self.players[self.dealer]}

    def put(self, **changes: Any) -> PiquetSheet:
        return self.with_deal(replace(self.keys, **changes))

    def with_deal(self, deal: DealSheet) -> PiquetSheet:
        # If something later is filled in, blank discards are forgotten, not still to come.
        if deal.talon and (deal.play or deal.younger_discards is not None):
            skipped = ("elder_discards", "younger_discards")[: 2 if deal.play else 1]
            deal = replace(deal, **{key: "..." for key in skipped if getattr(deal, key) is None})
        return replace(self.sheet, deal=spliced(self.sheet.deal, self.at, deal))

    def page(self, found: list[Row[PiquetSheet]], *titles: str) -> FormPage[PiquetSheet]:
        number = _("Deal {number}").format(number=self.sheet.deals_played + self.at + 1)
        return FormPage(" · ".join((number, *titles)), found, self.at)

    def field(self, key: CardKey) -> CardsField:
        told = partial(account_of, dealer=self.dealer, players=self.players)
        return CardsField(key, self.keys, told, self.options, self.players)

    def cards(self, key: CardKey, label: str, hint: str) -> Row[PiquetSheet]:
        field = self.field(key)
        return Row(
            label,
            field.shown(),
            sheet_rows.Field(
                hint,
                field.text(),
                lambda text: self.with_deal(field.read(text)),
                field.choice_groups,
            ),
        )

    def said(
        self, key: str, kind: CallKind, blank: Calls | Answers
    ) -> Callable[[str], PiquetSheet]:
        def read(text: str) -> PiquetSheet:
            words = replace(getattr(self.keys, key) or blank, **{kind: text or None})
            return self.put(**{key: None if words == blank else words})

        return read

    def call(self, key: str, kind: CallKind) -> sheet_rows.Field[PiquetSheet]:
        """The field for a call or, with the key `answers`, for younger's answer."""
        written = getattr(getattr(self.keys, key), kind, None)
        if key == "answers":
            return call_fields.answer(written, self.said(key, kind, Answers()))
        return call_fields.call(kind, written, self.options, self.said(key, kind, Calls()))

    def play(self) -> Row[PiquetSheet]:
        hint = _("The cards in the order played: each lead, then its reply.")
        return self.cards("play", _("The play"), hint)

    def tricks(self) -> Row[PiquetSheet]:
        return sheet_rows.by_player(
            _("Tricks won"),
            _("If the play is not remembered."),
            self.keys.tricks,
            self.players,
            lambda tricks: self.put(tricks=tricks or None),
        )

    def flag(self, key: str, label: str) -> Row[PiquetSheet]:
        return sheet_rows.yes_or_no(
            label, getattr(self.keys, key), lambda on: self.put(**{key: on})
        )


def deal_page(at: int, sheet: PiquetSheet, replay: Replay) -> FormPage[PiquetSheet]:
    deal = _DealForm(at, sheet, replay)
    keys, players = deal.keys, deal.players
    hint = _("The cards remembered, after the exchange; but as dealt if you give the talon.")
    dealer = sheet_rows.one_of(
        _("Dealer"), players[deal.dealer], players, lambda who: deal.put(dealer=who)
    )
    found = [
        dealer if at else first_dealer(_("Dealer"), sheet, players),
        deal.cards("elder", _("Elder hand: {name}").format(name=deal.names["elder"]), hint),
        deal.cards("younger", _("Younger hand: {name}").format(name=deal.names["younger"]), hint),
        _summary_row(partial(_exchange, at), _("The exchange"), sheet, replay),
        _summary_row(partial(_calls, at), _("The calls"), sheet, replay),
        deal.play(),
        deal.tricks(),
        sheet_rows.one_of(
            _("Last trick"), keys.last, (*players, None), lambda who: deal.put(last=who)
        ),
        sheet_rows.by_player(
            _("The players' count"),
            _("What they made it for this deal."),
            keys.claimed,
            players,
            lambda claimed: deal.put(claimed=claimed),
        ),
        *_played_out(deal),
        sheet_rows.yes_or_no(
            _("Irregular: apply the laws"),
            keys.irregular,
            lambda on: deal.put(irregular=on, waived=False, redealt=False),
        ),
    ]
    if keys.irregular:
        found += deal.flag("waived", _("Penalty waived")), deal.flag("redealt", _("Dealt again"))
    return deal.page(found)


def answer_field(
    question: Question, sheet: PiquetSheet, replay: Replay
) -> sheet_rows.Field[PiquetSheet] | None:
    deal = _DealForm(len(Story(replay).long_spans(question.step)) - 1, sheet, replay)
    key, *kind = question.topic
    if kind:
        return deal.call(key, KIND_OF[f"piquet.{kind[0]}"])
    field = (deal.tricks() if key == "tricks" else deal.play()).action
    assert isinstance(field, sheet_rows.Field)
    return field


def _played_out(deal: _DealForm) -> Iterator[Row[PiquetSheet]]:
    """The "Played to the end" row, unless the rest of the sheet already answers that."""
    play, keys = deal.field("play"), deal.keys
    is_settled = keys.tricks or keys.last or deal.sheet.deal[deal.at + 1 :]
    if not is_settled and play.ending(True) != play.ending(False):
        label = _("Played to the end")
        yield sheet_rows.yes_or_no(
            label, play.is_played_out, lambda on: deal.put(play=play.ending(on))
        )


def _summary_row(
    layout: sheet_rows.PageBuilder[PiquetSheet], label: str, sheet: PiquetSheet, replay: Replay
) -> Row[PiquetSheet]:
    """A row that opens another page of the form, and shows that page's values."""
    values = (Content.assemble(row.value) for row in layout(sheet, replay).rows if row.value)
    return Row(label, Content(" · ").join(values), sheet_rows.GoToPage(layout))


def _exchange(at: int, sheet: PiquetSheet, replay: Replay) -> FormPage[PiquetSheet]:
    def draws(role: str) -> Row[PiquetSheet]:
        return sheet_rows.number(
            _("Cards taken by {name}").format(name=deal.names[role]),
            _("Only if the discards are forgotten, or were not as many."),
            getattr(deal.keys, f"{role}_draws"),
            range(TALON_SIZE + 1),
            lambda count: deal.put(**{f"{role}_draws": count}),
        )

    deal = _DealForm(at, sheet, replay)
    discards = _("Discards of {name}")
    hint = _("Those that are remembered, with ?? for the others.")
    found = [
        deal.cards("talon", _("Talon"), _("From the top, with ?? for a card that is forgotten.")),
        deal.cards("elder_discards", discards.format(name=deal.names["elder"]), hint),
        deal.cards("younger_discards", discards.format(name=deal.names["younger"]), hint),
        *map(draws, ROLES),
    ]
    if deal.options.carte_blanche or deal.keys.blanche:
        anyone = (*deal.players, None)
        found.append(
            sheet_rows.one_of(
                _("Carte blanche"), deal.keys.blanche, anyone, lambda who: deal.put(blanche=who)
            )
        )
    return deal.page(found, _("The exchange"))


def _calls(at: int, sheet: PiquetSheet, replay: Replay) -> FormPage[PiquetSheet]:
    def call(role: str, kind: CallKind) -> Row[PiquetSheet]:
        field = deal.call(f"{role}_calls", kind)
        label = _("{name} calls").format(name=deal.names[role])
        return Row(f"  {label}", field.text, field)

    deal, found = _DealForm(at, sheet, replay), list[Row[PiquetSheet]]()
    for kind in call_kinds(deal.options):
        answer = deal.call("answers", kind)
        found += (
            Row(_(COUNT_HEADINGS[f"piquet.{kind}"]), ""),
            call("elder", kind),
            Row("  " + _("{name} answers").format(name=deal.names["younger"]), answer.text, answer),
            call("younger", kind),
        )
    return deal.page(found, _("The calls"))
