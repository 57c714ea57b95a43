from fractions import Fraction
from pathlib import Path

import pytest

import halfstreet as hs

AKQ = 'pot = 2\ndeck = ["Q", "K", "A"]\n'


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + (AKQ + "p1.bet = 1\n").replace("\n", "\r\n"),
        'Pot = 2.0\nDECK = ["Q", "K", "A"]\n[P1]\nBet = "50 %"\nRange = ["a", "k", "q"]',
        AKQ + 'stack = 1\np1.bet = "All-in"',
        AKQ + 'parameters = { x = "1/2", max = "2*x" }\np1.bet = "max"',
        "pot = 2\ndeck = [2, 3, 10]\np1.bet = [1]",
    ],
)
def test_a_game_reads_the_same_however_it_is_typed(halfstreet, text):
    Path("game.toml").write_bytes(text.encode())
    assert hs.solve(hs.load("game.toml")).values[0] == Fraction(1, 18)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (AKQ + "stak = 5", 'unknown key "stak". Did you mean "stack"?'),
        (AKQ + "p2.rase = 1", 'p2: unknown key "rase". Did you mean "raise"?'),
        (AKQ + "p2.check = false", 'p2: unknown key "check"'),
        ("deck = 3", "pot: is missing"),
        ("pot = 2", "Give one of deck, hands or board"),
        (AKQ + "hands = 3", "has deck and hands"),
        (AKQ + "p1.bet = -1", "p1.bet: the size"),
        (AKQ + "p1.bet = 1/2", "line 3"),
        (AKQ + 'p1.bet = "2x"', "only a raise"),
        (AKQ + 'p1.raise = "1x"', "raises nothing"),
        (AKQ + 'p1.bet = "allin"', "needs a stack"),
        (AKQ + 'parameters.Bet = 1\np1.bet = "Bt"', 'Did you mean "Bet"?'),
        (AKQ + "p1.check = false", "Add p1.bet"),
        (AKQ + "fold = 3", "fold: must be true or false"),
        (AKQ + "streets = 0", "streets: must be a whole number from 1 up"),
        (AKQ + 'p1.range = ["J"]', 'p1.range: unknown hand "J"'),
        (AKQ + "p1.range = { A = 0 }", "holds no hand"),
        (AKQ + "p1.range = { A = -1 }", "negative"),
        (AKQ + 'p1.range = ["A"]\np2.range = ["A"]', "can never meet"),
        (AKQ + 'p1.bet = 1\nbias = [{ player = 3, on = "bet", add = 1 }]', "bias 1: player must be 1 or 2"),
        (AKQ + 'p1.bet = 1\nbias = [{ player = 1, on = "Q:bett", add = 1 }]', 'Did you mean "Q:bet"?'),
        (AKQ + "streets = 9\np1 = { bet = [1, 2, 3], raise = [4, 5] }\np2.raise = [4, 5]", "limit"),
        ("pot = 2\ndeck = 1000000000", "limit"),
        ("pot = " + "[" * 5000 + "]" * 5000, "limit"),
        ("pot = " + "9" * 5000, "limit"),
    ],
)
def test_a_faulty_game_gets_one_message_that_names_the_cause(halfstreet, text, words):
    Path("game.toml").write_text(text)
    message = halfstreet("solve game.toml").refusal
    assert message.startswith("game.toml: ")
    assert words in message
    assert message.count("\n") == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve khun", 'Did you mean "kuhn"?'),
        ("solve mine.toml", "no such file"),
        ("solve .", "cannot be read"),
        ("solve akq -p b=2", 'Did you mean "B"?'),
        ("solve akq -p B", "needs a name and a value"),
        ("solve akq -p B=1 -p B=2", "given twice"),
        ("solve akq --ev shar", 'Did you mean "share"?'),
        ("solve akq -o missing/out.json", "no folder"),
    ],
)
def test_a_faulty_command_line_is_named(halfstreet, line, words):
    assert words in halfstreet(line).refusal


def test_a_file_in_another_encoding_says_how_to_save_it(halfstreet):
    Path("game.toml").write_text(AKQ, encoding="utf-16")
    assert "UTF-8" in halfstreet("solve game.toml").refusal
