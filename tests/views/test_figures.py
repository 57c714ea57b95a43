"""Money keeps the notation that it was typed in."""

import json
import re
from fractions import Fraction

import pytest

import halfstreet as hs
from halfstreet.formats.games import loads
from halfstreet.study.look import look
from halfstreet.trainer.play import play
from halfstreet.views.figures import amount
from halfstreet.web.answers import answer

FRACTION = re.compile(r"\d/\d")
CENTS = """
pot = 22.75
stack = 253.90
deck = ["Q", "K", "A"]
parameters = { B = 7, a = 0 }
p1.bet = "B"
bias = [{ player = 2, on = "K:bet,call", add = "a" }]
"""
INTERVAL = 'pot = 2.5\nhands = "uniform"\np1.bet = 1'
STUDIES = {
    "show": lambda game: game,
    "solve": hs.solve,
    "look": lambda game: look(game, "bet"),
    "spot": lambda game: hs.solve(game).at("bet"),
    "explain": hs.explain,
    "exploit": lambda game: hs.exploit(game, {"bet,call": "60%"}),
    "simulate": lambda game: hs.simulate(game, rounds=100),
    "prompt": lambda game: play(game, seed=1).prompt,
    "feedback": lambda game: play(game, seed=1).answer("bet"),
}


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize("text", [CENTS, INTERVAL])
def test_a_game_in_decimals_shows_no_fraction(text, study):
    result = STUDIES[study](loads(text, "game.toml"))
    assert not FRACTION.search(str(result))
    assert not FRACTION.search(result._repr_html_())


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: loads(CENTS, "game.toml"), "pot 22.75 · bet 7 · stack 253.90"),
        (lambda: hs.load({"pot": "$1,000.125", "deck": 3, "p1": {"bet": "2.5e-5"}}), "pot 1000.125 · bet 0.000025"),
        (lambda: hs.load({"board": "Kd 9h 5h 2c 7s", "pot": 3, "p1": {"bet": "50%"}}), "1.5 to call"),
        (lambda: hs.solve(hs.load("akq", B=0.5)), "wins 0.05 a hand"),
        (lambda: hs.solve(hs.load({"payoffs": [["58%", 1], [1, 0]]})), "0.58"),
        (lambda: hs.solve(loads(";L;R\nU;0,05;1\nD;1;0", "game.csv", ".csv")), "0.05"),
        (lambda: hs.solve(loads('NFG 1 R "" { "a" "b" } { 1 1 } 0.25 3', "game.nfg", ".nfg")), "gets 0.25"),
        (lambda: hs.solve(loads('EFG 2 R "" { "a" "b" } t "" 1 "" { 0.25 3 }', "game.efg", ".efg")), "gets 0.25"),
        (lambda: hs.exploit(hs.load("akq"), {"K:bet,call": "60%"}, risk=0.0125), "at most 0.0125"),
        (lambda: hs.infer(loads(CENTS, "game.toml"), {"K:bet,call": "90%"}, "a"), "pot 22.75"),
        (lambda: hs.sweep(hs.load("akq"), "B", "0.25", 1, steps=2), "0.25"),
        (lambda: hs.in_between("2 K", bankroll="253.90"), "68.43 of your 253.90"),
        (lambda: hs.in_between(bankroll=253.9), "0.48"),
        (lambda: hs.hi_lo("5", bankroll="10.25"), "of your 10.25"),
        (lambda: hs.kelly("0.55:1.5 0.45:-1"), "0.55 pays +1.5"),
    ],
)
def test_any_amount_in_decimals_is_shown_whole_among_decimals(make, words):
    assert words in (text := str(make()))
    assert not FRACTION.search(text)


def test_a_typed_fraction_is_not_rounded_away():
    assert "pot 2.5 · bet 1/3" in str(hs.load("akq", P=2.5, B="1/3"))
    assert "pot 12345/1001" in str(hs.load("akq", P="12345/1001"))


def test_json_stays_exact():
    assert hs.solve(hs.load("akq", B=0.5)).to_json()["values"] == ["1/20", "-1/20"]


def test_one_notation_does_not_leak_into_the_next_result():
    toy, cents = hs.solve(hs.load("akq")), hs.solve(loads(CENTS, "game.toml"))
    assert ["1/18" in str(toy), bool(FRACTION.search(str(cents))), "1/18" in str(toy)] == [True, False, True]


@pytest.mark.parametrize("view", ["strategy", "why", "try", "tables", "rules"])
def test_the_lab_shows_each_game_in_its_own_notation(view):
    def shown(**state):
        return re.sub("<[^>]*>", " ", json.loads(answer("answer", {"view": view, **state}))["html"])

    assert not FRACTION.search(shown(text=CENTS))
    assert FRACTION.search(shown(game="akq", **{"p.B": "1/2"}))


def test_a_headline_has_no_long_fraction():
    assert amount(Fraction(271230140, 24016813)) == "11.293"
    assert amount(Fraction(-1, 18)) == "−1/18 (−0.056)"
