"""Each idea where it applies, and in a position just like it where it does not."""

from random import Random

from moviola.core.ai import COSTS
from moviola.core.gosu.game import GAME
from tests.core.gosu.table import ADA, BRUNO, PLAYERS, Table, built_in, goblin, side

COACH = GAME.ai.coach_for(Table().state)
IDOL = goblin("Idol", "always", {"do": "win", "cards": ["Idol", "Fire2"]})
AXE = goblin("Axe", "activate", {"do": "destroy", "level": 3}, {"do": "draw", "amount": 3})


def compared(table, move, rival):
    pair = [table.narrator.parse(table.state, text) for text in (move, rival)]
    sampler = COACH.sampler(table.view(ADA), Random(1))
    for _sample in range(8):
        sampler.sample(pair)
    return sampler.idea(*pair), sampler.reasons(*pair)


def said(table, move, rival):
    """The id and the words of the idea for one move over another."""
    idea, _reasons = compared(table, move, rival)
    return (idea.id, COACH.explain(idea, PLAYERS)) if idea else (None, "")


def test_go_for_victory():
    def told(card):
        table = Table(side("Idol Fire1", hand=card, tokens=0), side("Stump"), cards=[IDOL])
        return said(table, f"play {card}", "pass")

    assert told("Fire2") == (
        "go-for-victory",
        "This meets the condition of Idol, and wins the game at once.",
    )
    assert told("Alpha2")[0] != "go-for-victory"


def test_a_victory_that_takes_more_moves_names_them():
    idol = goblin("Idol", "always", {"do": "win", "cards": ["Idol", "Fire2", "Fire3"]})
    ada = side("Idol Fire1", hand="Fire2 Fire3", tokens=0)

    found, text = said(Table(ada, side("Stump", passed=True), cards=[idol]), "play Fire2", "pass")

    assert (found, text) == (
        "go-for-victory",
        "Go for the victory of Idol: your army lacks only Fire2 and Fire3. After this move, play "
        "Fire3.",
    )


def test_a_trapped_victory_card_that_is_destroyed_is_named():
    hoard = goblin("Hoard", "always", {"do": "win", "count": "hand", "at_least": 2})
    bolt = goblin("Bolt", "activate", {"do": "destroy", "whose": "enemy"})
    bruno = side("Hoard", hand="Dark3 Dark3", trapped="I.1", passed=True)

    _found, text = said(Table(side("Bolt"), bruno, cards=[hoard, bolt]), "activate I.1", "pass")

    assert text.startswith("Stop the victory of Hoard by depriving Bruno of Hoard.")
    assert text.endswith(" The threat is that the battle releases Hoard.")


def test_stop_victory():
    hoard = goblin("Hoard", "always", {"do": "win", "count": "hand", "at_least": 6})
    bolt = goblin("Bolt", "activate", "destroy")

    def told(hand):
        bruno = side("Hoard", hand=hand)
        return said(Table(side("Bolt"), bruno, cards=[hoard, bolt]), "activate I.1", "pass")

    found, text = told("Dark3 Dark3 Dark3 Dark3 Dark3")

    assert found == "stop-victory"
    assert text.startswith("Stop the victory of Hoard by depriving Bruno of Hoard. Otherwise Bruno")
    assert text.endswith(" The threat is to draw with tokens.")
    assert told("")[0] != "stop-victory"


def test_concede_a_battle_only_if_it_is_lost():
    def told(army):
        ada = side("Fire1", hand="Dark1 Fire2 Fire3", tokens=0)
        table = Table(ada, side(army, passed=True))
        return said(table, "pass", "play Dark1 paying Fire2, Fire3")

    assert told("Dark1 Dark1 Dark2") == (
        "concede-battle",
        "Let this battle go, and keep 3 cards for the next round. The other move leaves you 0 "
        "cards, and still behind at 4 to 7.",
    )
    assert told("") == (
        "win-cheaply",
        "Nobody else can play, so passing wins the battle 2 to 0. You keep 3 cards for the next "
        "round, instead of 0 cards.",
    )


def test_a_battle_that_is_too_dear_is_not_called_lost():
    ada = side("Fire1", hand="Dark1 Fire2 Fire3", tokens=0)
    table = Table(ada, side("Dark1", hand="Dark1 Dark1 Dark2 Dark2", tokens=0))

    idea, _reasons = compared(table, "pass", "play Dark1 paying Fire2, Fire3")

    assert COACH.warn(idea, PLAYERS) == (
        "That reaches 4 to 2, but leaves you 0 cards while Bruno holds 4 cards, and no new hand "
        "is dealt between battles."
    )


def test_win_cheaply_only_if_it_does_win():
    def told(advantage):
        ada = side("Fire1 Fire1", hand="Dark1 Fire2 Meka1", tokens=0)
        table = Table(ada, side("Dark1 Dark1", passed=True), advantage=advantage)
        return said(table, "pass", "play Dark1 paying Fire2, Meka1")

    assert told(ADA) == (
        "win-cheaply",
        "Spend no more than the battle needs: your advantage token wins a tie at 4, and you hold "
        "3 cards instead of 0 cards.",
    )
    assert told(BRUNO)[0] != "win-cheaply"


def test_fight_for_a_battle_only_if_it_can_be_won():
    def told(army):
        table = Table(side("Fire1", hand="Fire2", tokens=0), side(army, passed=True))
        return said(table, "play Fire2", "pass")

    assert told("Dark1 Dark1") == (
        "win-battle",
        "Do not pass at 2 to 4: this makes it 5 to 4, and can win the battle.",
    )
    assert told("Dark1 Dark1 Dark2")[0] != "win-battle"


def test_a_plan_for_a_battle_ends_with_the_move_that_takes_the_lead():
    def told(army):
        ada = side("Fire1", hand="Fire2 Fire3 Fire1", tokens=0)
        return said(Table(ada, side(army, passed=True)), "play Fire2", "pass")[1]

    # Fire2 makes it 5, and then Fire3 10, and Fire1 12.
    assert told("Dark1 Dark1 Dark2").endswith("by playing on. After this move, play Fire3.")
    assert told("Dark1 Dark1 Dark1 Dark1 Dark2").endswith(", play Fire3, then play Fire1.")


def test_a_move_that_stays_behind_is_not_said_to_fight_for_the_battle():
    def told(army):
        table = Table(side("Fire1", hand="Meka1 Fire2 Fire3", tokens=0), side(army, passed=True))
        return said(table, "play Fire2", "mutate I.1 into Meka1 paying Fire3")[0]

    assert told("Dark1 Dark1") == "win-battle"
    assert told("Dark1 Dark1 Dark2") != "win-battle"


def test_use_tokens_before_passing():
    table = Table(side("Fire1 Fire2"), side("Dark1", passed=True))

    assert said(table, "draw 3", "pass")[0] == "use-tokens"
    assert said(table, "draw 3", "draw 1")[0] != "use-tokens"
    assert said(table, "pass", "draw 3")[0] is None


def test_remove_the_goblin_that_matters():
    def told(army):
        table = Table(side("Axe Fire1", tokens=1), side(army), cards=[axe])
        return said(table, "activate I.1", "draw 1")

    axe = goblin("Axe", "activate", {"do": "destroy", "level": 3})

    assert told("Dark1 Dark2 Dark3") == (
        "remove-card",
        "Deprive Bruno of Dark3. That leaves Bruno a strength of 5, where the other move "
        "leaves 10.",
    )
    assert told("Dark1 Dark2")[0] is None


def test_protect_a_goblin_only_from_a_reply_that_can_take_it():
    def told(tokens):
        ada = side("Fire1 Fire1 Fire2", hand="Fire2 Fire3", tokens=0)
        table = Table(ada, side("Axe", tokens=tokens), cards=[AXE])
        return said(table, "play Fire2", "play Fire3")

    assert told(1) == (
        "protect-card",
        "Hold Fire3 back: if you play it now, the reply can take or trap it.",
    )
    assert told(0)[0] != "protect-card"


def test_a_reply_in_the_next_round_is_not_blamed_on_the_move():
    ada, bruno = side("Fire1 Fire2 Fire3", tokens=1), side("Axe", passed=True)
    _idea, reasons = compared(Table(ada, bruno, cards=[AXE]), "pass", "draw 1")
    assert "exposes" not in [reason.kind for reason in reasons]


def test_keep_the_card_that_is_played_next():
    def told(kept):
        table = Table(side("Fire1", hand=f"Dark1 {kept} Meka3 Alpha3", tokens=0), side("Stump"))
        return said(table, "play Dark1 paying Meka3, Alpha3", f"play Dark1 paying {kept}, Meka3")

    assert told("Dark2") == (
        "keep-card",
        "Keep Dark2 in hand, to play it next. The other move throws it away.",
    )
    assert told("Dark3")[0] != "keep-card"


def test_cards_are_saved_only_if_the_other_move_pays_them():
    table = Table(side("Fire1", hand="Fire1 Dark1 Fire2 Fire3"), side("Stump", hand="Dark2"))

    assert said(table, "play Fire1", "play Dark1 paying Fire2, Fire3") == (
        "save-cards",
        "Do not pay with Fire2 and Fire3 while a cheaper move will do: no new hand is dealt "
        "between battles.",
    )
    assert said(table, "draw 3", "play Fire1")[0] != "save-cards"
    # After a draw, the next hint may well be to pay for that very card.
    assert said(table, "draw 3", "play Dark1 paying Fire2, Fire3")[0] == "draw-first"


def test_draw_first_only_if_the_other_move_can_wait():
    table = Table(side(hand="Fire1 Dark2 Meka2"), side(hand="Dark1 Dark2 Dark3"))

    assert said(table, "draw 3", "play Fire1") == (
        "draw-first",
        "Draw first: you can still play Fire1 afterwards, and you then choose from 6 cards.",
    )
    assert said(table, "draw 3", "draw 1")[0] != "draw-first"


def test_keep_a_goblin_that_takes_back_a_token_until_one_is_spent():
    def told(tokens):
        ada = side(hand="Winder Dark2 Meka2", tokens=tokens)
        table = Table(ada, side(hand="Dark1 Dark2 Dark3"), cards=built_in("Winder"))
        return said(table, "draw 3" if tokens == 2 else "draw 1", "play Winder")[1]

    assert told(2) == "Keep Winder until you have spent a token for it to take back."
    assert "token" not in told(1)


def test_a_card_that_only_the_playout_chose_is_not_blamed_on_the_move():
    ada, cards = side(hand="Recruiter Winder Meka2"), built_in("Recruiter", "Winder")
    table = Table(ada, side(hand="Dark1 Dark2 Dark3"), cards=cards)
    assert "Winder" not in said(table, "draw 3", "play Recruiter")[1]


def test_build_the_army_only_with_a_goblin_that_adds_to_it():
    def told(move):
        ada = side("Fire1 Fire2", hand="Fire3 Dark2 Meka3", tokens=0)
        return said(Table(ada, side(passed=True)), move, "pass")

    assert told("play Fire3") == (
        "build-army",
        "Bring Fire3 into your army: your strength is then 10 instead of 5, and goblins stay for "
        "the later battles.",
    )
    assert told("mutate II.1 into Dark2 paying Meka3")[0] != "build-army"


def test_a_move_that_destroys_its_owners_goblin_says_so():
    def costs(whose):
        bomb = goblin("Bomb", "activate", {"do": "destroy", "level": 2, "whose": whose})
        table = Table(side("Bomb Fire2"), side("Dark1 Dark2"), cards=[bomb])
        reasons = compared(table, "activate I.1", "pass")[1]
        return [COACH.explain(reason, PLAYERS) for reason in reasons if reason.kind == COSTS]

    assert costs("own") == ["The move costs you your own Fire2."]
    assert costs("enemy") == []
