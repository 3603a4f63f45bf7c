"""Gosu's rule book. If a move breaks several rules, a verdict names the earliest one here."""

from moviola.core.rulebook import Rule, table_rules
from moviola.core.translation import N_, _

PRIMER = N_(
    "Each player builds an army of goblins, three rows high, and the first to win three great "
    "battles wins the game.\n\n"
    "1. Build. On your turn, play one card in the row of its level. Stay with the clans that you "
    "already show: a new clan in row I costs two cards, and the upper rows need their clan "
    "below them.\n\n"
    "2. Mind your hand. Nobody draws between rounds. Your two tokens draw cards or activate "
    "powers, and come back after each battle.\n\n"
    "3. Pass. When everyone has passed, the strongest army wins the battle. Armies stay on the "
    "table, and many cards are stronger for a player who is behind, so a lost battle can be a "
    "good bargain."
)

RULE_SET_NOTES = {
    "gosu": N_("For 2 to 4. The goblins are ours, not the publisher's."),
    "published": N_("With two more rules, from the boxed game."),
}
OPTION_NOTES = {
    "redraw": N_("an opening hand with no card of level I may be drawn again"),
    "mutated_first": N_("a mutated card's power is resolved before the new card enters play"),
}
_WITHOUT = {
    "redraw": N_("an opening hand is always kept"),
    "mutated_first": N_("the new card enters play before a mutated card's power is resolved"),
}


def option_words(name: str, value: object) -> str:
    return _((OPTION_NOTES if value else _WITHOUT)[name])


RULE_BOOK = (
    Rule(
        "gosu.deck",
        N_("The cards"),
        N_(
            "There are five clans: Ancient (white), Alpha (green), Dark (black), Meka (blue) and "
            "Fire (red). A standard set has 100 cards, and each clan has 20 of them: five designs "
            "of level I, twice each, seven of level II and three of level III. In battle the "
            "levels are worth 2, 3 and 5."
        ),
        N_(
            "The source describes only three cards, which we call Sprocket, Lorekeeper and "
            "Triarch, and names Garsh, Fact and Ideo. All else in the built-in set is our own "
            "design, not the publisher's."
        ),
    ),
    Rule(
        "gosu.setup",
        N_("Setting up"),
        N_(
            "Two to four people play. Everyone begins with seven cards and two activation tokens. "
            "Chance decides who gets the advantage token, and that player goes first."
        ),
        N_(
            "Whoever holds the token starts each later round too, and play goes round in seat "
            "order. A set too small for seven cards each is dealt evenly, as far as it goes."
        ),
    ),
    Rule(
        "gosu.redraw",
        N_("A new opening hand"),
        N_(
            "A player who is dealt no card of level I may show the hand, shuffle it into the deck "
            "and draw as many cards again."
        ),
        N_(
            "It is done once at most, at the start of that player's first turn, which it does not "
            "use up. So a player who would rather keep the hand gives nothing away."
        ),
        options=("redraw",),
        sources=N_("Our source is silent. Two reviews of the boxed game give this rule."),
        switch="redraw",
    ),
    Rule(
        "gosu.turn",
        N_("A turn"),
        N_("On your turn you either play a card from your hand or pass."),
        N_(
            "A mutation, an activation or a draw uses up the turn as well. So that every game "
            "ends, a round stops after 400 turns and fired powers, counted together, and its "
            "battle is fought."
        ),
    ),
    Rule(
        "gosu.pass",
        N_("Passing"),
        N_(
            "Once you pass, you sit out the rest of the round. The others keep taking turns, even "
            "if only one is left. Nobody passes automatically, not even with nothing else to do."
        ),
    ),
    Rule(
        "gosu.row",
        N_("The rows"),
        N_(
            "An army has a row for each level, with room for five cards in each. A card joins the "
            "row of its level, at the first empty place from the left. II.3 names the third "
            "place of row II."
        ),
    ),
    Rule(
        "gosu.cost",
        N_("The cost of a card"),
        N_(
            "To bring a new clan into row I, discard two other cards from your hand. The first "
            "card of an empty row I costs nothing. Nor does a card whose clan is face up there, "
            "or any card of a higher level."
        ),
    ),
    Rule(
        "gosu.height",
        N_("Height"),
        N_("No row may hold more cards than the row below it."),
    ),
    Rule(
        "gosu.clan",
        N_("Clans"),
        N_(
            "To play a card of level II or III, you must have a goblin of its clan face up in "
            "each row below it."
        ),
    ),
    Rule(
        "gosu.free",
        N_("Free cards"),
        N_("The last card of a row is free, unless another card lies above it."),
        N_(
            "Being trapped makes no difference to this. A card that leaves an army without being "
            "replaced must be free, so no row ever has a gap."
        ),
    ),
    Rule(
        "gosu.trap",
        N_("Trapped cards"),
        N_(
            "A trapped goblin is turned face down where it stands. It adds nothing in battle, and "
            "its clan does not count."
        ),
        N_(
            "Its powers sleep, and it can be neither mutated nor activated. Which card it is "
            "remains common knowledge."
        ),
    ),
    Rule(
        "gosu.mutation",
        N_("Mutation"),
        N_(
            "A goblin with a mutation cost can become another. Discard that many cards, and put a "
            "card of the same level from your hand in its place, whatever the clan. The newcomer "
            "enters play, and its power fires."
        ),
        N_(
            "Any such goblin can mutate, free or not. It goes to the discard pile without "
            "counting as destroyed, and a token that lay on it is not given back."
        ),
        options=("mutated_first",),
        sources=N_(
            "Our source does not say when the old card's power is resolved. On Board Game Arena it "
            "is before the new card enters play. Under that reading the old card keeps its place "
            "until then, and no power can choose it."
        ),
    ),
    Rule(
        "gosu.zombie",
        N_("Zombie mutation"),
        N_("A Dark goblin can mutate into a card from the discard pile, which is open to all."),
        N_(
            "It can still mutate from the hand. A card that reaches the pile in the same move, as "
            "payment, cannot be the one it becomes."
        ),
    ),
    Rule(
        "gosu.draw",
        N_("Drawing"),
        N_("Spend one token to draw one card, or both at once to draw three."),
        N_(
            "When the deck runs out, the discards are shuffled into a new one. With no cards in "
            "either, the draw falls short."
        ),
    ),
    Rule(
        "gosu.activate",
        N_("Activating"),
        N_("Some powers fire when their owner spends a token on the card."),
        N_(
            "The token stays there for the round and blocks a second activation, until a power "
            "takes it back or the card mutates. A power that takes a token back takes one from "
            "a card if it can."
        ),
    ),
    Rule(
        "gosu.behind",
        N_("Being behind"),
        N_("What a power has in brackets counts only while its owner is behind."),
        N_("You are behind if any opponent still in the game has won more great battles than you."),
    ),
    Rule(
        "gosu.power",
        N_("Powers"),
        N_(
            "A power may fire as its card enters play, when something else happens, or for a "
            "token. Others are in force for as long as the card is face up."
        ),
        N_(
            "An effect that cannot be done in full is done in part. In a mutation the old card's "
            "power fires first and the new card's second. The rest follow army by army from the "
            "acting player, from row I up and from left to right. Each power finishes before the "
            "next begins, and at most 30 fire in one turn."
        ),
    ),
    Rule(
        "gosu.by_hand",
        N_("Powers carried out by hand"),
        N_(
            "A card set may give a power only as text. When it fires, its owner carries it out "
            "with ordinary effects, one at a time. A text that always holds can be taken up in "
            "the same way on its owner's turn, without using the turn."
        ),
        N_(
            "The referee checks that each effect is possible, and leaves it to the players to say "
            "whether the text allows it. Bots treat such a power as blank."
        ),
    ),
    Rule(
        "gosu.battle",
        N_("The great battle"),
        N_("Once everyone has passed, the armies are counted, and the strongest scores a point."),
    ),
    Rule(
        "gosu.tie",
        N_("A tied battle"),
        N_(
            "If the strongest armies are level, the advantage token wins the battle for its "
            "holder. If its holder is not one of them, each of them scores."
        ),
    ),
    Rule(
        "gosu.round",
        N_("A new round"),
        N_(
            "After a battle, everyone gets both tokens back and turns trapped goblins face up. "
            "Only a power moves the advantage token."
        ),
        N_(
            "A token that was moved stays moved. Players keep their armies and their hands, and "
            "draw nothing. A goblin that turns face up does not enter play again."
        ),
    ),
    Rule(
        "gosu.victory",
        N_("Victory"),
        N_("The game goes to the first player to win three great battles."),
        N_("If several win their third in the same battle, they all win."),
    ),
    Rule(
        "gosu.special",
        N_("Victory by a card"),
        N_("Some cards name another way to win. It ends the game at once, at any score."),
        N_(
            "The card must be face up, and so must any cards that it names, all in one army. The "
            "card says whose: its owner's, or anyone's."
        ),
    ),
    Rule(
        "gosu.claim",
        N_("The players' count"),
        N_(
            "A score sheet may give the players' own count of its last battle, or of the armies "
            "as they stand. It must agree with the referee's."
        ),
    ),
    *table_rules("gosu"),
)
