"""The rules of Piquet in words, in the order in which verdicts prefer them."""

from moviola.core.piquet.text import irregularity_laws
from moviola.core.rulebook import Rule, table_rules
from moviola.core.translation import N_

PRIMER = N_(
    "Two players hold twelve cards each, from a pack that runs from 7 up to ace. A deal has "
    "three parts.\n\n"
    "1. Exchange. Swap your worst cards for unseen ones from the talon. Keep your longest suit, "
    "cards in a row, and aces and kings.\n\n"
    "2. Declarations. The longest suit scores, and so does the best run of three or more. The "
    "referee compares the hands for you.\n\n"
    "3. Play. Twelve tricks: follow suit if you can, the higher card wins, and there are no "
    "trumps. Each lead scores 1, and taking most of the tricks scores 10.\n\n"
    "The pique. A player who counts up to 30 in the play jumps to 60, which often decides the "
    "game. So good declarations are worth more than they seem, and so is keeping the lead. In "
    "classic and Rubicon, only while the opponent has scored nothing.\n\n"
    "Deal follows deal until one player reaches the target or the partie is played out."
)

RULE_BOOK = (
    Rule(
        "piquet.pack",
        N_("The pack"),
        N_("There are 32 cards: 7 8 9 10 J Q K A in each suit. The ace is high; nothing is trump."),
        N_("The source leaves the queen out of its list, but deals all 32 cards."),
    ),
    Rule(
        "piquet.cut",
        N_("The cut"),
        N_("Each player cuts a card, and whoever has the lower one deals."),
        N_(
            "Cards of one rank mean a new cut. After the first deal the players take turns. In a "
            "partie, a score sheet may show that the higher card chose to deal."
        ),
        sources=N_(
            "The Italian source makes the lower card deal, and so do Cavendish's laws of piquet au "
            "cent. His Rubicon laws (Law 4) and Hoffmann give the higher card the choice of deal."
        ),
    ),
    Rule(
        "piquet.deal",
        N_("The deal"),
        N_(
            "Each player gets 12 cards, and the other 8 lie face down as the talon. The dealer is "
            "called younger and the opponent elder."
        ),
        sources=N_(
            "By Cavendish (Laws 11, 12, 39 to 43 and 75), if a hand is dealt 11 or 13 cards, elder "
            "may ask for a new deal until drawing; if it stands, the discards put the count right. "
            "Two cards wrong, a talon of nine or a faulty pack mean a new deal."
        ),
    ),
    Rule(
        "piquet.exchange",
        N_("The exchange"),
        N_(
            "Elder may swap up to 5 cards for cards from the talon. Younger may then swap as many "
            "as are left there."
        ),
        N_(
            "You discard before you draw, and draw from the top without looking. The opponent "
            "learns how many cards you changed, but not which."
        ),
        ("elder_min", "younger_min", "peek"),
        sources=N_(
            "Younger must change at least one card in Cavendish's Rubicon laws (Law 22) and in "
            "Hoffmann, but need not in Cavendish's laws of piquet au cent or in Chambers's "
            "Encyclopaedia. All of them make elder change one; the Italian source does not."
        ),
    ),
    Rule(
        "piquet.point",
        N_("The point"),
        N_(
            "Elder says how long the longest suit is. Younger answers buono (good) with a shorter "
            "one, non vale (not good) with a longer one, or uguale (equal), and then the pips "
            "decide. The better suit scores 1 a card."
        ),
        N_(
            "An ace has 11 pips, a court card 10, and the rest their number. Of two suits of one "
            "length the richer is called. If the pips are equal too, nobody scores."
        ),
        ("sinking", "blind_lead"),
        remedy=irregularity_laws.OVERCALL,
        sources=N_(
            "Cavendish (Law 62) scores 1 for every card. The Encyclopedia Americana scores one "
            "less when the pips come to 34, 44, 54 or 64, which Cavendish allows only by agreement "
            "at piquet au cent."
        ),
    ),
    Rule(
        "piquet.sequence",
        N_("The sequence"),
        N_(
            "Elder names the best run of at least three cards in a suit, and younger answers as "
            "for the point. The longer run wins, and then the higher one. A run of 3 or 4 scores "
            "its length; one of 5 to 8 scores 10 more than its length."
        ),
        N_(
            "The source has no score for a run of 7; we give it 17. Only the winner's best run "
            "scores, unless lesser_sequences is on. Equal runs score nothing, and younger's run "
            "scores if elder has none."
        ),
        ("lesser_sequences", "sinking", "blind_lead"),
        remedy=irregularity_laws.OVERCALL,
    ),
    Rule(
        "piquet.hand",
        N_("The cards in hand"),
        N_("A player can play only a card that is in their hand."),
    ),
    Rule(
        "piquet.follow",
        N_("Following suit"),
        N_("Elder leads to the first trick. The second player must play a card of the suit led."),
        N_("A player who has none may play any card in hand."),
        remedy=irregularity_laws.REVOKE,
    ),
    Rule(
        "piquet.trick",
        N_("The trick"),
        N_("A trick goes to the higher card of the suit led. Its winner leads to the next."),
        remedy=irregularity_laws.OUT_OF_TURN,
    ),
    Rule(
        "piquet.lead",
        N_("The lead"),
        N_("Leading a card scores 1, whether or not it wins the trick."),
    ),
    Rule(
        "piquet.pique",
        N_("The pique"),
        N_(
            "A player whom a point in play takes from 29 to 30 jumps to 60. With pique=unanswered "
            "this needs an opponent who has not scored in the deal."
        ),
        N_(
            "Only this deal's points count, and not those for the cards or capot. With pique=open "
            "either player can jump, whatever the other has."
        ),
        ("pique",),
        switch="pique",
        sources=N_(
            "Cavendish (Law 69) and Parlett give the pique to elder alone, and only before younger "
            "has scored; the Italian source sets neither condition."
        ),
    ),
    Rule(
        "piquet.cards",
        N_("The cards"),
        N_("Taking seven to eleven tricks scores 10. Six each scores nothing."),
        N_("The source says nothing of eleven tricks; we count them as ten."),
    ),
    Rule(
        "piquet.capot",
        N_("Capot"),
        N_("Taking every trick scores 40, in place of the 10 for the cards."),
    ),
    Rule(
        "piquet.game",
        N_("The game"),
        N_(
            "Whoever first reaches the target wins: in Picchetto 150, or by agreement 221. To "
            "reach a target of 100 before the opponent has 50 is a double game."
        ),
        N_(
            "The game stops that instant, even in mid-deal. Points are reckoned in the order carte "
            "blanche, point, sequences, sets, play, cards, and the winning point brings its jump "
            "with it."
        ),
        ("target",),
        switch="target",
        sources=N_(
            "Cavendish plays piquet au cent to 100. Hoffmann records that 101 became usual, and "
            "the Italian source plays to 150 or 221."
        ),
    ),
    Rule(
        "piquet.blanche",
        N_("Carte blanche"),
        N_("A player who is dealt no jack, queen or king shows the hand and scores 10."),
        options=("carte_blanche",),
        switch="carte_blanche",
    ),
    Rule(
        "piquet.set",
        N_("Sets"),
        N_(
            "Three tens, jacks, queens, kings or aces are a trio and score 3; four are a quatorze "
            "and score 14. A quatorze beats a trio, and otherwise the higher rank wins. The winner "
            "scores all sets in the hand."
        ),
        options=("sets", "sinking", "blind_lead"),
        switch="sets",
        remedy=irregularity_laws.OVERCALL,
    ),
    Rule(
        "piquet.capture",
        N_("The capture"),
        N_("Winning a trick that the opponent led scores 1."),
        options=("capture",),
        switch="capture",
    ),
    Rule(
        "piquet.last",
        N_("The last trick"),
        N_("The twelfth trick scores 1 more for its winner. It counts towards a pique."),
        options=("last_trick",),
        switch="last_trick",
        sources=N_(
            "Cavendish (Law 65), Hoffmann and Parlett all score the extra point. The Italian "
            "source has none."
        ),
    ),
    Rule(
        "piquet.repique",
        N_("The repique"),
        N_(
            "Making 30 by declarations alone scores 60 more. With repique=in-order the 30 must "
            "come before anything of the opponent's, in the order carte blanche, point, sequences, "
            "sets. With repique=shutout the opponent must score no declaration at all. An equal "
            "call stops neither a repique nor a pique, and nobody scores both."
        ),
        options=("repique",),
        switch="repique",
        sources=N_(
            "Cavendish (Law 68) and Parlett count in order, so sets that come after the 30 do not "
            "stop it. An older account, quoted in Wikipedia, asks that the opponent reckon "
            "nothing: that is the shutout."
        ),
    ),
    Rule(
        "piquet.sinking",
        N_("Sinking"),
        N_(
            "Players make their own calls, and may hide strength by calling less than they hold. "
            "What is not called does not score, and nobody may call more than they hold."
        ),
        options=("sinking",),
        switch="sinking",
    ),
    Rule(
        "piquet.partie",
        N_("The partie"),
        N_(
            "The higher total after the last deal wins. A tie means two more deals, and a second "
            "tie a draw. The settlement is 100 and the difference between the totals; or 100 and "
            "their sum, if the loser is rubiconed by falling short of 100."
        ),
        options=("deals",),
        switch="deals",
    ),
    Rule(
        "piquet.claim",
        N_("A claimed count"),
        N_("What the players counted for a deal must match the rulings, as far as the sheet goes."),
        remedy=irregularity_laws.MISCOUNT,
    ),
    *irregularity_laws.LAW_BOOK,
    *table_rules("piquet"),
)
