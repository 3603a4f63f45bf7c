"""Score sheets of the kinds of dispute that a referee is asked to settle."""

RUBICON = 'game = "piquet"\nrules = "rubicon"\nplayers = ["Ada", "Bruno"]\ndealer = "Bruno"\n'

# Ada has a quint (15), three aces (3), nine leads and the cards (10): 37. Her point adds 5, which
# takes her to 30 in play, for a pique: 72. Bruno has 5 in play, and 6 more if he has the point.
POINT_FORGOTTEN = f"""{RUBICON}
[[deal]]
elder = "AH KH QH JH TH AS KS 8S QD 7D AC 9C"
play = "AH ??, KH ??, QH ??, JH ??, TH ??, AS ??, KS ??, AC ??, 8S QS ..."
tricks = {{ Ada = 8, Bruno = 4 }}
claimed = {{ Ada = 42, Bruno = 5 }}
"""

# Ada has 6 + 15, the cards, and 10 to 13 in play. She has counted a pique as well.
THIRTEEN_CARDS = f"""{RUBICON}
[[deal]]
irregular = true
younger_discards = "?? ??"
younger_draws = 3
elder_calls = {{ point = "six cards", sequence = "quint to a queen", set = "three queens" }}
answers = {{ point = "good", sequence = "good", set = "not good" }}
younger_calls = {{ set = "four aces" }}
tricks = {{ Ada = 8, Bruno = 4 }}
last = "Ada"
claimed = {{ Ada = 72, Bruno = 0 }}
"""

NOTHING_REMEMBERED = f'{RUBICON}[[deal]]\nplay = "..."\nclaimed = {{ Ada = 170, Bruno = 170 }}\n'


def pad(*deals):
    lines = (f"[[deal]]\nscored = {{ Ada = {ada}, Bruno = {bruno} }}\n" for ada, bruno in deals)
    return RUBICON + "".join(lines)


PAD = pad((30, 10), (8, 25), (45, 3), (11, 20), (28, 9), (13, 22))

# Ada has 2 + 2 + 3 face up, 3 from Underdog as she is behind, and 1 from Bannerman for one clan.
TRAPPED = """
game = "gosu"
players = ["Ada", "Bruno"]
advantage = "Bruno"
claimed = { Ada = 12, Bruno = 11 }
seat.Ada = { rows = [["Underdog", "Grunt", "Scribe"], ["Bannerman"], []], trapped = ["I.3"] }
seat.Bruno = { rows = [["Ghoul", "Husk", "Ember", "Sprocket"], ["Graverobber"], []], battles = 1 }
"""
