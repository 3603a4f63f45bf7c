"""Games with one mistake that the rules make plain."""

# With Colossus, Ada wins the last battle by 12 to 7. She passes instead, and loses by 5 to 7.
LAST_BATTLE = """
game = "gosu"
players = ["Ada", "Bruno"]
advantage = "Ada"
moves = ["pass"]

[seat.Ada]
rows = [["Scout"], ["Forager"], []]
hand = ["Colossus", "Lich"]
tokens = 0
battles = 2

[seat.Bruno]
rows = [["Sexton", "Husk"], ["Shade"], []]
hand = ["Inferno"]
battles = 2
passed = true
"""

# The last deal of example XVII in Cavendish's chapter on playing the cards. Ada can have a pique,
# and 130 in settlement; or lead the queen of hearts, divide the cards and rubicon Bruno for 291.
FORGO_THE_PIQUE = """
game = "piquet"
rules = "rubicon"
players = ["Ada", "Bruno"]
scores = { Ada = 70, Bruno = 82 }
deals_played = 5

[[deal]]
dealer = "Bruno"
elder = "AS KS JS AH QH JH TH JC 8C 7C TD 8D"
younger = "QS TS 9S 8S 7H AC KC QC QD JD 9D 7D"
talon = "7S 9H 8H AD KD KH TC 9C"
elder_discards = "JC 8C 7C TD 8D"
younger_discards = "8S 9D 7D"
play = "AH 7H, QH KH"
"""

# Ada leads the ace of hearts, which she needs to get the lead back once her spades are good.
ACE_TOO_SOON = """
game = "piquet"
rules = "rubicon"
players = ["Ada", "Bruno"]
scores = { Ada = 43, Bruno = 95 }
deals_played = 3

[[deal]]
dealer = "Bruno"
elder = "KS QS JS TS 8S 7S QH 8H AC JC TC 8D"
younger = "AS 9S TH 7H QC 9C 8C 7C AD KD TD 7D"
talon = "9H QD JD AH KC JH KH 9D"
elder_discards = "QH 8H JC TC 8D"
younger_discards = "9S 7H 7C"
play = "AH JH"
"""
