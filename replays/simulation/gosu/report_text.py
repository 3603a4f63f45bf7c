"""The card set statistics as tables and sentences."""

from collections.abc import Sequence

from moviola.core.gosu.model.cards import NUMERALS
from moviola.core.gosu.text.noun_phrases import clan_name
from moviola.core.translation import N_, _, decimal, listing, pgettext
from moviola.replays.simulation.gosu.game_counts import Measure
from moviola.replays.simulation.gosu.json_report import (
    Balance,
    CardChange,
    CardFigures,
    Changes,
    ClanFigures,
    Flag,
    Gain,
    Interval,
)
from moviola.replays.simulation.statistics_plugin import Section

_FLAGS: dict[Flag, tuple[str, str]] = {
    "strong": ("▲", N_("Clearly strong for their level: {cards}.")),
    "weak": ("▼", N_("Clearly weak for their level: {cards}.")),
    "idle": ("○", N_("Never gained anything, in many chances: {cards}.")),
}
_MEASURES: dict[Measure, tuple[str, str]] = {
    "starter_won": (N_("starter won %"), ".1f"),
    "comebacks": (N_("won after losing battle 1 %"), ".1f"),
    "by_card": (N_("ended by a card %"), ".1f"),
    "rounds": (N_("mean rounds"), ".2f"),
}


def _figure(number: float | None, spec: str) -> str:
    return "–".rjust(len(format(0, spec))) if number is None else decimal(number, spec)


def _span(interval: Interval, spec: str) -> str:
    return " … ".join(decimal(bound, spec) for bound in interval)


def by_card(cards: Sequence[CardFigures]) -> Section:
    headings = _("name"), _("level"), _("effect"), _("95% interval"), *_gain_names()
    rows = [
        (
            f"{card.name} {_FLAGS[card.flag][0]}" if card.flag else card.name,
            NUMERALS[card.level],
            _figure(card.effect, "+5.1f"),
            _span(card.interval, "+5.1f"),
            *(decimal(amount, "+4.1f") if amount else "" for amount in _amounts(card.gain)),
        )
        for card in cards
    ]
    remarks = [
        _(
            "Effect: the points of winning chance that drawing the card adds, beside drawing "
            "another of its level. The last three columns are what a firing gains."
        )
    ]
    for flag, (mark, sentence) in _FLAGS.items():
        if names := [card.name for card in cards if card.flag == flag]:
            remarks.append(f"{mark} {_(sentence).format(cards=listing(names))}")
    if not any(card.flag for card in cards):
        remarks.append(_("No card stands out clearly in these games: the order may be luck."))
    if victors := [f"{card.name} {card.victories}" for card in cards if card.victories]:
        remarks.append(_("Victories by a card: {cards}.").format(cards=", ".join(victors)))
    return Section(_("By card"), remarks, headings, rows)


def _gain_names() -> tuple[str, str, str]:
    return _("cards"), _("strength"), _("tokens")


def _amounts(gain: Gain | None) -> list[float]:
    amounts = (gain.cards, gain.strength, gain.tokens) if gain else (0, 0, 0)
    return [round(amount, 1) + 0 for amount in amounts]


def by_clan(clans: Sequence[ClanFigures]) -> Section:
    rows = [
        (
            clan_name(clan.clan),
            f"{clan.armies:6}",
            _figure(clan.won, "5.1f"),
            _span(clan.interval, "5.1f") if clan.interval else "",
        )
        for clan in clans
    ]
    remark = _("An army counts for the clan, or clans, of which it fielded the most goblins.")
    headings = _("clan"), _("armies"), _("won %"), _("95% interval")
    return Section(_("By clan"), [remark], headings, rows)


def balance(figures: Balance) -> Section:
    rows = [
        (
            _(label),
            decimal(getattr(figures, measure), f"5{spec}"),
            _span(figures.intervals[measure], f"5{spec}"),
        )
        for measure, (label, spec) in _MEASURES.items()
    ]
    rows.append((_("met a limit"), f"{figures.stopped:5}", ""))
    return Section(_("Balance"), (), ("", "", _("95% interval")), rows)


def changes(figures: Changes) -> list[Section]:
    sections = [Section(_title(card), _card_remarks(card)) for card in figures.cards]
    if not sections:
        sections = [Section(_("The two sets have the same cards."))]
    rows, remarks = [], []
    for measure, (label, spec) in _MEASURES.items():
        change = figures.balance[measure]
        mark = " ▲" if change.new > change.old else " ▼"
        values = (decimal(value, f"5{spec}") for value in (change.old, change.new))
        rows.append((_(label) + mark * change.clear, *values, _span(change.interval, f"+5{spec}")))
    if any(change.clear for change in figures.balance.values()):
        remarks.append(_("▲ and ▼ mark the changes that are clear."))
    if any(card.copies[0] != card.copies[1] for card in figures.cards):
        remarks.append(
            _("The packs differ. All the cards that they share were still shuffled alike.")
        )
    remark = _("On the same deals, {share}% of the games had another winner.")
    remarks.append(remark.format(share=decimal(figures.other_winner, ".1f")))
    if any(card.verdict for card in figures.cards):
        remarks.append(
            _(
                "Points are of winning chance, for whoever draws the card rather than another "
                "of its level. Brackets hold 95% intervals. The games needed are for an "
                "effect of 3 points, or as little as 1 if it seems smaller."
            )
        )
    headings = "", _("old set"), _("new set"), _("change, 95% interval")
    return [*sections, Section(_("Balance"), remarks, headings, rows)]


def _title(card: CardChange) -> str:
    notes = []
    if card.change in ("added", "removed"):
        notes.append(_("added") if card.change == "added" else pgettext("a card", "removed"))
    else:
        if card.old_name != card.name:
            notes.append(_("was {name}").format(name=card.old_name))
        for what, (old, new) in (_("level"), card.levels), (_("copies"), card.copies):
            if old != new:
                notes.append(f"{what} {old} → {new}")
    return f"{card.name} ({', '.join(notes)})" if notes else card.name


def _card_remarks(card: CardChange) -> list[str]:
    if card.change == "renamed":
        return [_("Only its name has changed.")]
    old, new = card.gains
    sides = (old, new) if card.change == "changed" else (new or old,)
    gains = [
        f"{good} {' → '.join(decimal(amount, '+.1f') for amount in dict.fromkeys(amounts))}"
        for good, *amounts in zip(_gain_names(), *map(_amounts, sides), strict=True)
        if any(amounts)
    ]
    firing = _("A firing gains: {gains}.").format(gains="; ".join(gains))
    return [_verdict(card), firing] if gains else [_verdict(card)]


def _verdict(card: CardChange) -> str:
    changed = card.change == "changed"
    match card.verdict:
        case None:
            return _("No game shows its effect: it was not drawn, or is alone in its level.")
        case "stronger":
            text = _("Stronger than before") if changed else _("Strong for its level")
        case "weaker":
            text = _("Weaker than before") if changed else _("Weak for its level")
        case "same":
            text = _("No difference that matters")
        case "unclear":
            text = _("Too few games to tell; about {games} would").format(games=card.games_needed)
    effect, low, high = (_figure(number, "+.1f") for number in (card.effect, *card.interval))
    figures = _("{effect} points ({low} to {high}).").format(effect=effect, low=low, high=high)
    return f"{figures} {text}."
