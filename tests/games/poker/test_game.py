from hypothesis import given

import halfstreet as hs
from halfstreet.numbers.rationals import fraction
from tests import forms, oracle


@given(oracle.games())
def test_the_tree_has_the_lines_that_the_rules_allow(spec):
    built = [(node.actor, node.line) for node in oracle.load(spec).tree.nodes[1:]]
    assert built == list(oracle.actions(oracle.tree(spec)))


@given(oracle.games())
def test_each_deal_has_its_probability(spec):
    deal = oracle.load(spec).cards
    for (one, two), chance, _ in oracle.deals(spec):
        assert fraction(deal.ways(*deal.find(0, one, {}), *deal.find(1, two, {})) / deal.mass) == chance


def test_sizes_that_come_to_the_same_amount_are_one_action():
    game = oracle.load({"pot": 2, "stack": 2, "deck": 3, "p1": {"bet": ["50%", 1, 5, "allin"]}})
    assert [action.label for action in game.tree.root.children] == ["check", "bet 50%", "bet 5"]


def test_payoffs_grow_with_the_hands_and_not_with_their_square():
    def nonzeros(cards):
        payoff = forms.form(hs.load("kuhn-n", n=cards)).money[0]
        return sum(map(len, [*payoff.rows, *payoff.sums]))

    assert nonzeros(400) < 4.2 * nonzeros(100)


def test_biases_that_cancel_keep_a_game_zero_sum():
    assert hs.load("calling-station").kind.zero_sum
    assert not hs.load("maniac").kind.zero_sum
    assert hs.load("maniac", b=0).kind.zero_sum
