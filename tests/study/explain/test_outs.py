"""What an explanation says of the cards to come, against a walk through every deal."""

from fractions import Fraction as F
from random import Random

import pytest
from phevaluator.evaluator import evaluate_cards

import halfstreet as hs
from halfstreet.formats.games import loads
from halfstreet.games.game import Game
from halfstreet.study.explain.steps import Balance, Outs
from tests import oracle, oracle_cards
from tests.study.explain.test_properties import check_equations, step

LEDUC = {
    "pot": 2,
    "deck": ["J", "J", "Q", "Q", "K", "K"],
    "street": [{"bet": [2], "raise": [2]}, {"deal": 1, "bet": [4], "raise": [4]}],
}
TURN = {
    "board": "Ks 7s 2d 3c",
    "pot": 100,
    "stack": 150,
    "bet": ["50%"],
    "p1": {"range": dict.fromkeys(["AsQs", "7h7d", "6s5s", "JhTh", "5h4h"], 1)},
    "p2": {"range": dict.fromkeys(["KdQd", "9s8s", "8h8d"], 1)},
}


def drawing_game(random):
    """Two streets, a card that lifts one hand to the top, and ranges that differ."""
    hands = ["a", "b", "c", "d"]
    lifted = random.choice(hands[:2])
    hit = {"chance": F(random.randint(1, 3), 8), "order": [*(h for h in hands if h != lifted), lifted]}
    held = ({hand: random.randint(1, 3) for hand in random.sample(hands, random.randint(2, 4))} for _ in range(2))
    streets = [{"bet": [random.randint(1, 3)]}, {"bet": [random.randint(2, 9)], "cards": {"x": hit, "z": {}}}]
    return {"pot": 2, "hands": hands, "street": streets} | {p: {"range": r} for p, r in zip(("p1", "p2"), held)}


class Deals:
    """Those that get to a line, each with its weight, as one player sees them."""

    def __init__(self, spec, strategy, player, line, hand=None):
        self.spec, self.strategy, self.player = spec, strategy, player
        self.node, self.line, self.out = oracle.tree(oracle_cards.betting(spec)), (), 0
        self.held = [deal for deal in oracle_cards.deals(spec) if hand in (None, deal[0][player])]
        self.free = hand is not None  # One hand may be asked about a line that it never takes.
        for label in filter(None, line.split(",")):
            vars(self).update(vars(self.after(label)))

    @property
    def deals_a_card(self):
        return self.node[0] != "fold" and self.out < oracle_cards.due(self.spec, oracle_cards.street(self.line))

    def after(self, label, as_played=False):
        then = object.__new__(Deals)
        vars(then).update(vars(self), line=(*self.line, label))
        if self.deals_a_card:
            then.held, then.out = [deal for deal in self.held if deal[1][self.out] == label], self.out + 1
            return then
        who, then.node = self.node[1], self.node[2][label]
        if as_played or not self.free or who != self.player:
            line = ",".join(then.line)
            then.held = [(h, c, w * F(self.strategy[f"{h[who]}:{line}"]), s) for h, c, w, s in self.held if w]
        return then

    @property
    def cards(self):
        return {deal[1][self.out] for deal in self.held if deal[2]}

    @property
    def weight(self):
        return sum(deal[2] for deal in self.held)

    @property
    def equity(self):
        return (1 + (1 - 2 * self.player) * sum(deal[2] * deal[3] for deal in self.held) / self.weight) / 2

    @property
    def is_behind_now(self):
        def strength(hand):
            if "board" in self.spec:
                return -evaluate_cards(*self.spec["board"].split(), hand[:2], hand[2:])
            return (self.spec.get("deck") or self.spec["hands"]).index(hand)

        pairs = ((strength(h[self.player]), strength(h[1 - self.player]), w) for h, _, w, _ in self.held)
        return sum(w * ((own > other) - (own < other)) for own, other, w in pairs) < 0

    def won(self):
        """Net money, times `weight`."""
        kind, who, rest = self.node
        if kind == "fold":
            return self.weight * (-rest if who == self.player else rest)
        if not self.weight or kind != "turn":
            return self.weight and self.weight * (2 * self.equity - 1) * rest
        return sum(self.after(label, as_played=True).won() for label in (self.cards if self.deals_a_card else rest))


def check_bluffs(spec, solution, found, same):
    *path, wager = found.line.split(",")
    at = solution.game.find(",".join(path))
    sunk = F(spec["pot"], 2) + F(str(at.put[found.player - 1]))
    for bluff in [*found.draws, *filter(None, [found.air])]:
        before = Deals(spec, oracle_cards.ThroughSpots(solution), found.player - 1, at.line, bluff.hand)
        bet = before.after(wager)
        fold, call = bet.after("fold"), bet.after("call")
        assert at.dealt or (bet.is_behind_now and call.is_behind_now)
        outs = {card for card in call.cards if call.after(card).equity > F(1, 2) + F(1, 10**6)}
        assert set(bluff.outs) == outs and bool(outs) == (bluff is not found.air)
        assert bluff.chance == same(sum(call.after(card).weight for card in outs) / call.weight)
        assert bluff.frequency == same(before.after(wager, as_played=True).weight / before.weight)
        assert (bluff.equity, bluff.folds) == same((call.equity, fold.weight / bet.weight))
        assert bluff.from_folds == same((fold.won() + sunk * fold.weight) / bet.weight)
        assert (bluff.earns, bluff.from_folds + bluff.when_met) == same((bet.won() / bet.weight + sunk,) * 2)
        assert not found.instead or bluff.instead == same(before.after(found.instead).won() / before.weight + sunk)


def check_call(spec, solution, call, sign, same):
    deals = Deals(spec, oracle_cards.ThroughSpots(solution), call.player - 1, call.line, call.hand)
    sunk = call.pot / 2 - call.price
    assert sunk == Deals(spec, deals.strategy, 0, call.line.removesuffix("call") + "fold").node[2]
    assert (call.equity, call.pot_odds) == same((deals.equity, call.price / call.pot))
    assert call.checked_down == same(deals.equity * call.pot - call.price)
    assert (call.earns, call.checked_down + call.later) == same((deals.won() / deals.weight + sunk,) * 2)
    assert sign * call.later > 0 < sign * (call.pot_odds - call.equity)


def check_swings(spec, solution, swings, same):
    before = Deals(spec, oracle_cards.ThroughSpots(solution), 0, swings.line)
    assert set(swings.overall.cards) == before.cards
    for row in (*swings.cards, swings.overall):
        cards = list(map(before.after, row.cards))
        weight = sum(card.weight for card in cards)
        assert row.chance == same(weight / before.weight)
        assert row.equity == same(sum(card.equity * card.weight for card in cards) / weight)
        for player in swings.first - 1, 2 - swings.first:
            if cards[0].node[:2] == ("turn", player):
                bets = [label for label in cards[0].node[2] if label.startswith("bet")]
                if row.bets[player] is not None:
                    betting = sum(card.after(bet).weight for card in cards for bet in bets)
                    assert row.bets[player] == same(betting / sum(card.weight for card in cards))
                if "check" not in cards[0].node[2]:
                    break
                cards = [card.after("check") for card in cards]


def checked(spec, same=lambda figures: figures, **options):
    explanation = hs.explain(oracle.load(spec), **options)
    assert str(explanation) and explanation.to_latex()
    if outs := step(explanation, Outs):
        if outs.semi_bluffs:
            check_bluffs(spec, explanation.solution, outs.semi_bluffs, same)
        for call, sign in (outs.implied, 1), (outs.reverse, -1):
            if call:
                check_call(spec, explanation.solution, call, sign, same)
        if outs.swings:
            check_swings(spec, explanation.solution, outs.swings, same)
    return explanation


def test_leduc_has_every_part():
    outs = step(checked(LEDUC), Outs)
    assert [(draw.hand, draw.outs) for draw in outs.semi_bluffs.draws] == [("J", ["J"])]
    assert (outs.implied.hand, outs.reverse.hand, outs.swings.line) == ("J", "Q", "bet,call")


@pytest.mark.parametrize("seed", range(40))
def test_every_figure_and_equation_of_a_random_game_is_true(seed):
    spec = (drawing_game if seed % 2 else oracle_cards.game)(random := Random(seed))
    check_equations(checked(spec, ev=random.choice(["net", "share", "ex-showdown"])))


def test_a_turn_is_true_within_rounding_and_groups_its_cards():
    outs = step(checked(TURN, lambda figures: pytest.approx(figures, abs=2e-3), accuracy="1%"), Outs)
    assert outs.semi_bluffs and (outs.implied or outs.reverse)
    assert any(len(row.cards) > 1 for row in outs.swings.cards)
    for row in outs.swings.cards:
        assert 1 in (len({card[0] for card in row.cards}), len({card[1] for card in row.cards}))


def test_a_flop_is_explained_without_listing_its_lines_even_under_a_lock():
    text = "board = 'Qh 9h 4c'\npot = 10\nstack = 40\nbet = '50%'\nmax_raises = 0\n"
    game = loads(text + "p1.range = 'AhKh, 9s9d, 6s5s'\np2.range = 'QsJd, 8s8d'", "x.toml")
    explanation = hs.explain(game, locks={"bet": "1/2"}, accuracy="5%")
    assert "What the card changes" in str(explanation) and explanation.to_json()
    assert "nodes" not in vars(explanation.solution.game.tree)


@pytest.mark.parametrize("seed", range(10))
def test_the_way_to_a_sequence_is_the_same_without_listing_the_decisions(seed):
    game = oracle.load(oracle_cards.game(random := Random(seed)))
    for player in 0, 1:
        some = [s for decision in game.decisions[player] for s in decision.sequences if random.random() < 0.2]
        assert game.leading_to(player, some) == Game.leading_to(game, player, some)


@pytest.mark.parametrize("ev", ["net", "share", "ex-showdown"])
def test_the_semi_bluff_is_derived_and_its_draw_outearns_air(ev):
    explanation = hs.explain(hs.load("semi-bluff"), ev=ev)
    assert check_equations(explanation) >= 8 and not step(explanation, Balance).open
    [data] = [each for each in explanation.to_json()["steps"] if each["step"] == "outs"]
    [draw], air = data["semi_bluffs"]["draws"], data["semi_bluffs"]["air"]
    keys = "hand", "outs", "chance", "from_folds", "when_met", "earns", "instead"
    assert [draw[key] for key in keys] == ["draw", ["hit"], "1/5", "6/7", "-9/35", "3/5", "3/5"]
    assert [air[key] for key in keys] == ["air", [], "0", "6/7", "-6/7", "0", "0"]
    assert (data["reverse"]["equity"], data["reverse"]["later"]) == ("5/9", "-4/3") and "implied" not in data
    assert "would win 4/3. The later betting costs 4/3, so the call earns 0." in " ".join(str(explanation).split())


def test_a_part_that_the_game_lacks_is_left_out():
    assert "The semi-bluff." not in str(hs.explain(hs.load("semi-bluff", outs=0)))
    assert not step(hs.explain(hs.load("kuhn")), Outs)
    all_in = step(checked(LEDUC | {"stack": 2}), Outs)
    assert not (all_in and (all_in.implied or all_in.reverse))
