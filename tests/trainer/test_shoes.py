import math
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

import halfstreet as hs
from halfstreet.errors import InputError
from halfstreet.trainer.shoes import Guess, play_hi_lo, play_in_between


def advice(prompt, wager, **rules):
    """What the calculator says of the cards that the player has been shown."""
    turn = prompt._turn
    seen = [turn.shoe.name(card.rank) for card in turn.shoe.seen]
    return wager(*map(turn.shoe.name, turn.up), seen=seen, **rules)


def stake_with_an_edge():
    sitting = play_in_between(seed=0)
    while not 0 < (kelly := advice(sitting.prompt, hs.in_between).kelly) < 0.3:
        sitting.answer("pass")
    return sitting, float(kelly)


@pytest.mark.parametrize("rules", [{}, {"ace": "low", "post": 3}, {"ace": "high", "decks": 2, "ranks": 7}])
def test_the_calculators_stake_is_always_right_and_grows_as_kelly_does(rules):
    sitting = play_in_between(rounds=80, seed=1, **rules)
    while prompt := sitting.prompt:
        bet = advice(prompt, hs.in_between, **rules)
        assert prompt._offer.wager == bet._wager
        assert "Right" in str(sitting.answer(str(float(bet.kelly))))
    done = sitting.report()
    assert (done.rounds, done.right_stakes) == (80, 80)
    assert (done.growth, done.log_bankroll) == pytest.approx((done.best_growth, done.kelly_log_bankroll))


def test_a_third_card_pays_by_where_it_falls():
    sitting, paid = play_in_between(rounds=150, seed=2), set()
    while prompt := sitting.prompt:
        (low, high), third = prompt._turn.up, prompt._turn.hidden
        assert prompt._offer.pays == (-2 if third in (low, high) else 1 if low < third < (high or 13) else -1)
        paid.add(int(prompt._offer.pays))
        sitting.answer("0")
    assert paid == {1, -1, -2}


@pytest.mark.parametrize(
    ("of_kelly", "grade"), [(1, "right"), (0.8, "right"), (0.5, "close"), (0, "wrong"), (2, "wrong")]
)
def test_a_stake_is_graded_by_the_growth_that_it_keeps(of_kelly, grade):
    sitting, kelly = stake_with_an_edge()
    assert sitting.answer(str(kelly * of_kelly)).grade == grade


def test_any_stake_without_an_edge_is_wrong_even_when_it_wins():
    sitting, lucky = play_in_between(rounds=60, seed=0), []
    while prompt := sitting.prompt:
        feedback = sitting.answer("1%")
        lucky += [feedback.grade] * (prompt._offer.wager.ev <= 0 < prompt._offer.pays)
    assert set(lucky) == {"wrong"}


def test_ruin_is_reported_and_play_goes_on_with_a_new_bankroll():
    sitting = play_in_between(rounds=10, seed=0)
    pages = [str(sitting.answer("100%")) for _ in range(10)]
    done = sitting.report()
    assert done.ruins == sum("You are ruined" in page for page in pages) > 0
    assert math.isfinite(done.log_bankroll + done.growth)
    assert "risked ruin" in str(done)


@pytest.mark.parametrize("tie", ["push", "lose"])
def test_a_guess_loses_what_the_calculator_says(tie):
    sitting = play_hi_lo(tie=tie, rounds=60, seed=3)
    while prompt := sitting.prompt:
        if isinstance(prompt, Guess):
            bet = advice(prompt, hs.hi_lo, tie=tie)
            higher = bet.higher - bet.lower - bet.tie * (tie == "lose")
            assert sitting.answer("h").ev_lost == max(bet.ev, 0) - higher
        else:
            sitting.answer("5%")
    assert (sitting.report().guesses, sitting.report().stakes) == (60, 60)


def test_a_pass_through_the_shoe_shows_every_card_once_and_then_shuffles():
    sitting = play_hi_lo(seed=0)
    turns = [sitting.answer("skip")._turn for _ in range(52)]
    assert Counter([turns[0].up[0], *(turn.hidden for turn in turns[:51])]) == dict.fromkeys(range(13), 4)
    assert all(later.up == (earlier.hidden,) for earlier, later in pairwise(turns[:51]))
    assert [turn.shuffled for turn in turns] == [False] * 51 + [True]
    assert sitting.report().ev_lost > Fraction(20)


def test_a_prompt_gives_away_neither_the_next_card_nor_for_a_blind_player_the_shoe():
    def shown(blind):
        return {str(p) for seed in range(150) if (p := play_hi_lo(seed=seed, blind=blind).prompt)._turn.up == (0,)}

    [open_page], [blind_page] = shown(False), shown(True)
    assert (len(blind_page.splitlines()), open_page.splitlines()[-1].split()[:3]) == (1, ["left", "3", "4"])


@pytest.mark.parametrize("start", [play_hi_lo, play_in_between])
def test_the_smallest_shoes_play_on(start):
    sitting = start(ranks=2, suits=2, rounds=20, seed=0)
    while prompt := sitting.prompt:
        assert str(prompt) and str(sitting.answer("1"))
    assert sitting.report().rounds == 20


def test_a_shoe_too_small_for_a_round_is_refused():
    with pytest.raises(InputError, match="too few for a round"):
        play_in_between(ranks=2, suits=1)
