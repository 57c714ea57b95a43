import csv
from fractions import Fraction as F
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halfstreet as hs
from tests import oracle


@pytest.fixture(scope="module")
def akq():
    return hs.solve(hs.load("akq"))


def test_facing_a_bet_a_fold_is_worth_nothing(akq):
    spot = akq.at("bet")
    assert (spot.player, spot.pot, spot.reach, spot.pot_odds) == (2, 3, F(4, 9), F(1, 4))
    assert (spot.actions, spot.frequencies["call"], spot.equity) == (["fold", "call"], F(7, 24), (F(3, 4), F(1, 4)))
    assert [spot.action_values[a] for a in ("K:bet,fold", "K:bet,call", "A:bet,call")] == [0, 0, 3]
    assert akq.at("bet", ev="net").action_values["K:bet,fold"] == -1


def test_once_the_hand_is_over_nobody_acts(akq):
    spot = akq.at(" Bet, CALL ")
    assert (spot.line, spot.player, spot.actions, spot.strategy, spot.pot) == ("bet,call", None, [], {}, 4)
    assert "showdown for 2" in str(spot)


def test_a_spot_has_an_attribute_for_each_json_key(akq):
    assert all(hasattr(akq.at(), key) for key in akq.at().to_json())


@given(oracle.games(most_actions=25), st.randoms(use_true_random=True))
@settings(max_examples=20)
def test_each_line_comes_up_as_often_as_its_deals_take_it(spec, random):
    game = oracle.load(spec)
    solution = hs.check(game, strategy := oracle.random_strategy(random, game))
    owners = {line: player for player, line in oracle.actions(oracle.tree(spec))}
    for line in owners:
        steps = [",".join(line.split(",")[: count + 1]) for count in range(line.count(",") + 1)]
        reach = 0
        for hands, chance, _ in oracle.deals(spec):
            for step in steps:
                chance *= strategy[f"{hands[owners[step]]}:{step}"]
            reach += chance
        before, _, action = line.rpartition(",")
        assert solution.at(line).reach == reach
        assert not reach or solution.at(before).frequencies[action] * solution.at(before).reach == reach


def test_a_matrix_and_a_tree_have_spots_too():
    spot = hs.solve(hs.load("rock-paper-scissors")).at("2")
    assert (spot.player, spot.reach, set(spot.frequencies.values())) == (2, 1, {F(1, 3)})
    assert hs.solve(hs.load("sealed-bid")).at("1.2").reach == F(1, 2)


@pytest.mark.parametrize(
    ("game", "typed", "spelled"),
    [
        ("akq", " k : Bet, call", "K:bet,call"),
        ("akq", "Ｋ：bet，call", "K:bet,call"),
        ("river", "jhqs:CHECK", "QsJh:check"),
        ("von-neumann", "0..0.1:bet", "0..1/10:bet"),
        ("von-neumann", "0.8..90%:bet", "7/10..1:bet"),
        ("prisoners-dilemma", "1: Confess", "1:confess"),
    ],
)
def test_the_strategy_takes_every_spelling_of_an_address(game, typed, spelled):
    strategy = hs.solve(hs.load(game)).strategy
    assert strategy[typed] == dict(strategy)[spelled]


@pytest.mark.parametrize(
    ("game", "address"), [("akq", "J:bet"), ("akq", "bet"), ("von-neumann", "0..1:bet"), ("akq", 3)]
)
def test_what_has_no_one_probability_is_no_key(game, address):
    assert address not in hs.solve(hs.load(game)).strategy


def test_the_strategy_combines_like_a_dict(akq):
    assert (akq.strategy | {"Q:bet": 1})["Q:bet"] == 1
    assert {"Q:bet": 1} | akq.strategy == akq.strategy.copy() == akq.strategy


@pytest.mark.parametrize(
    ("line", "words"), [("check,raise", 'no "raise" after "check". Use "check" or "bet"'), ("bet,call,bet", "is over")]
)
def test_a_line_that_does_not_exist_offers_those_that_do(halfstreet, line, words):
    assert words in halfstreet(f"look kuhn {line}").refusal


def test_a_spot_that_never_comes_up_says_so(halfstreet):
    line = "look akq bet --lock bet=0"
    assert "never comes up" in halfstreet(line).out
    assert halfstreet(f"{line} --json").json["frequencies"] is None


def test_a_file_of_another_name_is_said_to_be_json(halfstreet):
    assert "written as JSON" in halfstreet("solve akq -o out.txt").err
    assert not halfstreet("solve akq -o out.json").err


@pytest.mark.parametrize(("command", "rows", "ev"), [("solve akq", 15, "-1"), ("look akq bet", 6, "0")])
def test_a_csv_file_has_a_row_for_each_choice(halfstreet, command, rows, ev):
    assert halfstreet(f"{command} -o out.CSV").code == 0
    header, *table = csv.reader(Path("out.CSV").read_text(encoding="utf-8-sig").splitlines())
    assert (header, len(table)) == (["line", "hand", "action", "probability", "EV"], rows)
    assert ["bet", "K", "call", "0.333333333333333", ev] in table
