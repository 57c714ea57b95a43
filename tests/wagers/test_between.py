from collections import Counter, defaultdict
from fractions import Fraction as F
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from halfstreet.wagers.between import in_between


def counted_out(first, second, rest, ace, post, ranks):
    """The gap and the chances, card by card, under the better of the ace's values."""

    def under(value):
        low, high, *thirds = (value if card == 1 else card for card in [first, second, *rest])
        low, high = sorted((low, high))
        found = Counter("win" if low < card < high else "post" if card in (low, high) else "lose" for card in thirds)
        win, hit, lose = (F(found[kind], len(rest)) for kind in ("win", "post", "lose"))
        return win - post * hit - lose, high - low - 1, win, hit, lose

    return max(map(under, {"low": [1], "high": [ranks + 1], "best": [1, ranks + 1]}[ace]))


@given(
    st.permutations(list(range(1, 8)) * 2),
    st.integers(0, 11),
    st.sampled_from(["best", "low", "high"]),
    st.integers(0, 3),
)
def test_odds_agree_with_counting_every_card(order, gone, ace, post):
    seen, (first, second, *rest) = order[:gone], order[gone:]
    bet = in_between(first, second, seen=seen, ranks=7, suits=2, ace=ace, post=post)
    assert bet.skipped == (first == second)
    if not bet.skipped:
        assert (bet.ev, bet.gap, bet.win, bet.post, bet.lose) == counted_out(first, second, rest, ace, post, 7)
    assert 0 <= bet.kelly <= 1 and not bet.ruin
    assert str(bet.explain()).startswith(str(bet))


@given(st.permutations(list(range(1, 6)) * 2), st.integers(0, 7), st.sampled_from(["best", "low", "high"]))
def test_the_table_averages_every_deal(order, gone, ace):
    deals = defaultdict(list)
    for places in permutations(range(gone, 10), 2):
        first, second = (order[place] for place in places)
        if first != second:
            rest = [order[place] for place in range(gone, 10) if place not in places]
            ev, gap, *_ = counted_out(first, second, rest, ace, 2, 5)
            deals[gap].append(ev)
    table = in_between(seen=order[:gone], ranks=5, suits=2, ace=ace)
    assert {gap: row.ev for gap, row in table.gaps.items()} == {gap: sum(evs) / len(evs) for gap, evs in deals.items()}
    assert table.dealt == {gap: F(len(evs), (10 - gone) * (9 - gone)) for gap, evs in deals.items()}
    assert table.pair + sum(table.dealt.values()) == 1
    assert str(table.explain()).startswith(str(table))


def test_a_fresh_deck_has_the_known_table(halfstreet):
    gaps = halfstreet("in-between --json").json["gaps"]
    assert [F(gaps[str(gap)]["ev"]) for gap in range(12)] == [F(8 * gap - 56, 50) for gap in range(12)]
    assert [(gaps[str(gap)]["kelly"], round(gaps[str(gap)]["growth"], 6)) for gap in range(7, 12)] == [
        ("0", 0),
        ("(21 - sqrt(241))/50", 0.009007),
        ("1/5", 0.034269),
        ("(29 - sqrt(241))/50", 0.072854),
        ("8/25", 0.121718),
    ]


@pytest.mark.parametrize(
    ("cards", "ace", "gap"), [("A 3", "best", 10), ("3,a", "LOW", 1), ("A K", "high", 0), ("A Q", "best", 10)]
)
def test_the_house_rules_the_ace(cards, ace, gap):
    assert in_between(cards, ace=ace).gap == gap


@pytest.mark.parametrize(
    ("purse", "stake"),
    [
        ({}, F(1, 5)),
        ({"bankroll": 1000, "fraction": "1/2"}, 100),
        ({"bankroll": 1000, "pot": 30}, 30),
        ({"bankroll": 1000, "pot": 5000}, 200),
        ({"bankroll": 1000, "fraction": 9}, 1000),
    ],
)
def test_the_stake_is_a_share_of_the_bankroll_that_the_pot_caps(purse, stake):
    assert in_between("2", "Q", **purse).stake == stake


def test_a_stake_from_an_irrational_kelly_is_not_called_exact():
    assert isinstance(in_between("3", "Q", bankroll=100).stake, float)
    assert in_between("3", "Q", bankroll=100, pot=5).to_json()["stake"] == "5"


def test_overbetting_warns_of_ruin(halfstreet):
    assert "risks ruin" in halfstreet("in-between A 2 --fraction 2").out


def test_a_pair_is_skipped_and_says_so(halfstreet):
    assert "pair is skipped" in halfstreet("in-between a A").out
    assert halfstreet("in-between 9 9 --bankroll 50 --json").json["stake"] == "0"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("2 K --seen K,K --seen K,K", "K is named 5 times"),
        ("2 Z", 'unknown card "Z"'),
        ("2", "two cards face up, not 1"),
        ("A 2 --ranks 2 --suits 1", "shoe is empty"),
        ("--ranks 2 --suits 1", "only 2 of the 3 cards"),
        ("2 K --pot 30", "bankroll too"),
        ("2 K --bankroll 0", "bankroll: must be more than 0"),
        ("2 K --post -1", "post: must be 0 or more"),
        ("2 K --ace hihg", 'Did you mean "high"'),
    ],
)
def test_bad_input_is_named(halfstreet, line, words):
    assert words in halfstreet(f"in-between {line}").refusal
