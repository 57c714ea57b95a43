from math import sqrt

import pytest

import halfstreet as hs
from halfstreet.limits import Limit
from tests import oracle

CASES = [
    ("calling-station", {"K:bet,call": "55%"}, "a", {"end": 120}),
    ("calling-station", {"K:bet,call": "240 of 400"}, "a", {"end": 120}),
    ("akq", {"bet,call": "7/24"}, "B", {"start": "1/2"}),
    ("akq", {"Q:bet": "0"}, "B", {"start": "1/2"}),
    ("akq", {"Q:bet": "1/4", "K:bet,call": "1/2"}, "B", {"end": "3/2"}),
    ("borel", {"bet": "7/10"}, "B", {}),
    ("von-neumann", {"0..1/2:bet": "1/10"}, "B", {"start": 2}),
]
LARGE = {
    "pot": 2,
    "deck": 150,
    "parameters": {"a": 0},
    "p1": {"bet": 2},
    "bias": [{"player": 2, "on": "bet,call", "add": "a"}],
}


def lower(monkeypatch, *names):
    for name in "QUICK_INFER_SEQUENCES", "QUICK_INFER_NODES", *names:
        monkeypatch.setattr(f"halfstreet.limits.{name}", Limit(0, "choices", ""))


def ends(inference):
    return [float(end) for fits in inference.fits.values() for fit in fits for end in fit]


@pytest.mark.parametrize(("name", "seen", "parameter", "options"), CASES)
def test_a_walk_within_the_scan_s_brackets_finds_the_same_exact_fits(monkeypatch, name, seen, parameter, options):
    whole = hs.infer(hs.load(name), seen, parameter, **options)
    lower(monkeypatch)
    found = hs.infer(hs.load(name), seen, parameter, **options)
    assert (found.to_json()["fits"], found.interval, found.biased) == (
        whole.to_json()["fits"],
        whole.interval,
        whole.biased,
    )
    assert "scan" in found.solution.notes[-1]


@pytest.mark.parametrize(("name", "seen", "parameter", "options"), CASES)
def test_the_scan_alone_comes_near_the_exact_fits(monkeypatch, name, seen, parameter, options):
    whole = hs.infer(hs.load(name), seen, parameter, **options)
    lower(monkeypatch, "INFER_SEQUENCES")
    found = hs.infer(hs.load(name), seen, parameter, **options)
    assert ends(found) == pytest.approx(ends(whole), rel=0.02)
    assert all(isinstance(end, float) or end == "oo" for fit in found.to_json()["fits"][parameter] for end in fit)
    if whole.interval:
        assert found.interval[parameter] == pytest.approx(whole.interval[parameter], rel=0.05)
    assert found.biased == whole.biased


def test_where_the_equilibrium_jumps_the_mixture_has_what_was_seen_and_its_true_gains(monkeypatch):
    lower(monkeypatch, "INFER_SEQUENCES")
    spec = {"rows": ["a", "b"], "columns": ["x"], "payoffs": [["t^2"], [2]], "parameters": {"t": 1}}
    found = hs.infer(oracle.load(spec), {"1:a": "1/3"}, "t")
    solution, square = found.solution, float(found.solution.parameters["t"]) ** 2
    assert ends(found) == pytest.approx([sqrt(2)] * 2, abs=1e-3)
    assert (solution.exact, solution.strategy["1:a"]) == (False, pytest.approx(1 / 3))
    assert solution.gains == pytest.approx((max(square, 2) - (square + 4) / 3, 0))


def test_a_large_game_s_bias_is_one_at_which_an_exact_solve_shows_what_was_seen():
    solution = hs.infer(oracle.load(LARGE), {"bet,call": "45.5%"}, "a", end=1).solution
    assert solution.lines["bet"].defence == pytest.approx(0.455, abs=1e-3)
    exactly = hs.solve(oracle.load(LARGE, a=solution.parameters["a"]))
    assert exactly.lines["bet"].defence == pytest.approx(0.455, abs=0.005)


def test_a_river_s_pot_follows_from_how_often_it_is_checked(halfstreet):
    found = halfstreet("infer river --seen check=60% --for P --json").json
    ((low, high),) = found["fits"]["P"]
    assert 300 < low <= high < 400
    assert (found["exact"], found["lines"]["check"]["reach"]) == (False, pytest.approx(0.6, abs=1e-3))
    assert "Other values may fit" in found["notes"][-1]


def test_a_middling_game_s_fit_is_exact():
    found = hs.infer(hs.load("kuhn-n", n=20), {"bet,call": "50%"}, "B")
    assert found.to_json()["fits"] == {"B": [["(15 + sqrt(2945))/40"] * 2]}


def test_what_the_scan_cannot_explain_gets_the_range_that_it_met():
    with pytest.raises(hs.InputError, match=r'values that were tried, "bet,call" runs from 0\.4\d+ to 0\.4\d+'):
        hs.infer(oracle.load(LARGE), {"bet,call": "10%"}, "a", end=1)


def test_a_count_is_refused_in_a_large_game_too():
    with pytest.raises(hs.InputError, match="sweep"):
        hs.infer(hs.load("kuhn-n", n=100), {"bet": "1/3"}, "n")


def test_a_game_that_is_invalid_all_along_says_why():
    with pytest.raises(hs.InputError, match="negative"):
        hs.infer(hs.load("kuhn-n", n=100), {"bet": "1/3"}, "B", start=-2, end=-1)


@pytest.mark.parametrize("lowered", [None, (), ("INFER_SEQUENCES",)])
def test_an_address_fits_only_where_the_tree_has_it(monkeypatch, lowered):
    if lowered is not None:
        lower(monkeypatch, *lowered)
    spec = {"pot": 2, "stack": 2, "deck": 3, "p1": {"bet": "B"}, "p2": {"raise": "allin"}, "parameters": {"B": 1}}
    found = hs.infer(oracle.load(spec), {"3:bet,raise,call": "100%"}, "B")
    assert 1 <= ends(found)[-1] <= 2
    assert found.solution.parameters["B"] == 1
