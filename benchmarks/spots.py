"""The hold'em spots that are timed, as the texts of their files."""

THREE_SIZES = 'bet = ["50%", "100%", "allin"]\nraise = ["3x", "allin"]'
SIX_SIZES = 'bet = ["25%", "50%", "75%", "100%", "150%", "allin"]\nraise = ["2.5x", "4x", "allin"]'
WIDE = "22+, A2+, K2s+, K7o+, Q4s+, Q8o+, J6s+, J8o+, T6s+, T8o+, 96s+, 98o, 85s+, 75s+, 64s+, 54s"


def spot(board: str, pot: int, stack: int, sizes: str, first: str = "random", second: str = "random") -> str:
    return f'board = "{board}"\npot = {pot}\nstack = {stack}\n{sizes}\np1.range = "{first}"\np2.range = "{second}"\n'


RIVER_RANGES = spot(
    "Qd Qc 9d 5s 3d",
    1000,
    2000,
    'bet = ["50%", "allin"]\nraise = "allin"',
    "22+, A2s+, KTs+, QJs, JTs, T9s:0.5, AJo+, KQo:0.25",
    "JJ-44, AQs-A8s, K9s+, QTs+, JTs, 87s, 76s, AQo-ATo, KJo+",
)
RIVER_FULL = spot("Ks Th 7d 4c 2s", 1000, 5000, THREE_SIZES)
RIVER_DEEP = spot("Ah 8h 5h Jc 3d", 1000, 10000, SIX_SIZES)
# Suited hands and four suits on the board: none are alike.
RIVER_UNMERGED = spot("Ks Th 7d 4c 2s", 1000, 5000, THREE_SIZES, WIDE, WIDE)
TURN_RANGES = spot(
    "Js 8d 4d 2c",
    200,
    900,
    'bet = ["33%", "75%", "allin"]\nraise = ["3x", "allin"]',
    "TT-22, AJs-A2s, KJs-K5s, Q8s+, J7s+, T7s+, 96s+, 86s+, 75s+, 64s+, 54s, AJo-A8o, KTo+, QTo+, JTo, T9o",
    "22+, A2s+, K5s+, Q8s+, J8s+, T8s+, 97s+, 86s+, 76s, 65s, 54s, A8o+, KTo+, QTo+, JTo",
)
FLOP_3BET = spot(
    "Qs 9h 4h",
    200,
    900,
    """raise = "allin"
    flop.bet = "33%"
    turn.bet = "66%"
    river.bet = ["66%", "allin"]""",
    "88+, ATs+, A5s, A4s, KTs+, QTs+, JTs, T9s:0.5, AQo+, KQo:0.5",
    "JJ-44, AQs-A9s, A5s:0.5, KTs+, QTs+, JTs, T9s, 98s, 87s, 76s, 65s, AQo, KQo:0.5",
)
FLOP_WIDE = spot(
    "Kd 8c 3s",
    55,
    975,
    """donk = []
    flop = { p2.bet = "33%", raise = "60%" }
    turn = { bet = "75%", raise = "allin" }
    river = { bet = ["75%", "allin"], raise = "allin" }""",
    "TT-22, AJs-A2s, KJs-K2s, Q2s+, J4s+, T6s+, 96s+, 85s+, 74s+, 64s+, 53s+, 43s, "
    "AJo-A4o, K8o+, Q9o+, J9o+, T8o+, 98o, 87o",
    "22+, A2s+, K2s+, Q3s+, J5s+, T6s+, 96s+, 85s+, 75s+, 64s+, 54s, A4o+, K9o+, Q9o+, J9o+, T9o",
)
