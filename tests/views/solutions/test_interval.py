from itertools import groupby

import halfstreet as hs
from tests.interval_games import game


def bars(text):
    return [line[2:-2] for line in text.splitlines() if line.startswith("0 ") and line.endswith(" 1")]


def test_each_decision_has_a_bar_drawn_to_scale():
    first, second = bars(str(hs.solve(hs.load("von-neumann"))))
    assert (len(first), first.index("░"), first.rindex("░"), second.index("▒")) == (60, 6, 41, 24)


def test_every_region_shows_however_narrow_it_is():
    text = str(hs.solve(hs.load("von-neumann", B=10**6)))
    assert [glyph for glyph, _ in groupby(bars(text)[0]) if glyph in "█░"] == list("█░░█")
    assert len(bars(text)[0]) == 60


def test_hands_that_never_get_to_a_decision_are_blank():
    last = bars(str(hs.solve(hs.load("uniform-full-street"))))[-1]
    assert (last[:7], last[40:]) == (" " * 7, " " * 20)


def test_details_list_the_thresholds(halfstreet):
    words = " ".join(halfstreet("solve von-neumann --details").out.split())
    assert "Player 2 bet,fold bet,call 2/5 0.4000 −1" in words


def test_show_names_the_ranges_and_biases():
    bias = {"player": 2, "on": "bet,fold", "against": "1/4..1/2", "add": -1}
    words = " ".join(str(game(p1={"bet": 1, "range": "1/4..1"}, bias=[bias])).split())
    assert "Player 1 holds a number drawn evenly from 1/4..1." in words
    assert "Player 2 bet,fold any hand 1/4..1/2 −1" in words


def test_a_bar_keeps_its_length_however_many_spans_a_strategy_has():
    strategy = {f"{n}/100..{n + 1}/100:bet": n % 2 for n in range(100)} | {"0..1:bet,call": 1}
    assert [len(bar) for bar in bars(str(hs.check(hs.load("von-neumann"), strategy)))] == [60, 60]
