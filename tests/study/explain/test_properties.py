"""On random small games, everything that an explanation says is checked against the deal-by-deal oracle."""

import json
import re
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from halfstreet.study.explain import explain
from halfstreet.study.explain.steps import Balance, Dominance, Reduction, Value
from halfstreet.views import pages
from halfstreet.views.media.blocks import Equation
from tests import oracle
from tests.engines.exact.dominance.test_trees import matrices, matrix

conventions = st.sampled_from(["net", "share", "ex-showdown"])
betting_games = st.booleans().flatmap(lambda biased: oracle.games(biased=biased, most_actions=24))


def step(explanation, kind):
    return next((each for each in explanation.steps if isinstance(each, kind)), None)


def evaluate(text, values):
    """An expression as it is printed, by Python's own arithmetic."""
    text = text.translate(str.maketrans("·−₀₁₂₃₄₅₆₇₈₉", "*-0123456789"))
    return eval(re.sub(r"(?<![a-z\d])\d+(\.\d+)?", r"F('\g<0>')", text), {"F": Fraction, **values})


def check_equations(explanation):
    """Every equation holds, both in the JSON and on the page. Returns how many there are."""
    balance = step(explanation, Balance)
    values = {each.name: each.value for each in balance.unknowns}
    for each in balance.unknowns:
        assert balance.another or each.address is None or explanation.solution.strategy[each.address] == each.value
    [data] = [each for each in json.loads(json.dumps(explanation.to_json()))["steps"] if each["step"] == "balance"]
    stated = data["relations"] + [e for each in data["indifferences"] for e in (each["equation"], *each["follows"])]
    stated += [e for each in data.get("locks", ()) for e in (each["equation"], *each["follows"])]
    printed = "\n".join(block.text for block in pages.page(explanation) if isinstance(block, Equation))
    printed = [line for line in re.sub(r"\n(?=[=≈+−] )", " ", printed).splitlines() if "≈" not in line]
    for equation in stated + printed:
        left, right = equation.split(" = ")
        assert evaluate(left, values) == evaluate(right, values), equation
    return len(stated)


@given(betting_games, conventions)
def test_every_equation_of_a_betting_game_is_true(spec, ev):
    check_equations(explain(oracle.load(spec), ev=ev))


@settings(max_examples=25)
@given(oracle.games(most_actions=24), conventions)
def test_a_side_of_an_equation_is_the_actions_value_times_the_opponents_reach(spec, ev):
    explanation = explain(oracle.load(spec), ev=ev)
    balance, solution = step(explanation, Balance), explanation.solution
    values = {each.name: each.value for each in balance.unknowns}
    for entry in balance.indifferences:
        hand, line = entry.addresses[0].split(":")
        player, labels = entry.player - 1, line.split(",")
        actors = {path: who for who, path in oracle.actions(oracle.tree(spec))}
        before = [path for k in range(1, len(labels)) if actors[path := ",".join(labels[:k])] != player]
        met = total = 0
        for hands, chance, _ in oracle.deals(spec):
            if hands[player] == hand:
                total += chance
                for path in before:
                    chance *= solution.strategy[f"{hands[1 - player]}:{path}"]
                met += chance
        played = next(address for address in entry.addresses if address in solution.action_values)
        assert entry.equation.left.value(values) == solution.action_values[played] * met / total


def plans(node, line, player, hand, removed):
    """Each pure plan of one hand from a node on, as the set of lines that it takes."""
    kind, who, moves = node
    if kind != "turn":
        return [frozenset()]
    paths = {label: ",".join(filter(None, (line, label))) for label in moves}
    if who != player:
        parts = [plans(child, paths[label], player, hand, removed) for label, child in moves.items()]
        return [frozenset().union(*choice) for choice in product(*parts)]
    return [
        plan | {paths[label]}
        for label, child in moves.items()
        if f"{hand}:{paths[label]}" not in removed
        for plan in plans(child, paths[label], player, hand, removed)
    ]


def outcome(spec, node, player, deal, taken):
    """What the player feels in one deal, and the lines that the play passes."""
    (hands, _, showdown), line, felt, passed = deal, "", 0, set()
    while node[0] == "turn":
        _, who, moves = node
        label, line = next((k, path) for k in moves if (path := ",".join(filter(None, (line, k)))) in taken[who])
        node, felt, passed = moves[label], felt + oracle.bias(spec, player, who, line, hands), passed | {line}
    kind, who, stake = node
    return felt + stake * ((-1 if who == player else 1) if kind == "fold" else (1 - 2 * player) * showdown), passed


def check_dominated(spec, address, removed, strict=None):
    """Each plan that takes the action loses to one that differs only from that decision on."""
    root, (hand, line) = oracle.tree(spec), address.split(":")
    player = {path: who for who, path in oracle.actions(root)}[line]
    spot = line.rpartition(",")[0]
    own = plans(root, "", player, hand, removed)
    faced = [
        (deal, plans(root, "", 1 - player, deal[0][1 - player], removed))
        for deal in oracle.deals(spec)
        if deal[0][player] == hand
    ]

    def play(plan, deal, reply):
        return outcome(spec, root, player, deal, (plan, reply) if player == 0 else (reply, plan))

    def elsewhere(plan):
        return {path for path in plan if spot and not path.startswith(f"{spot},")}

    def beats(better, worse):
        leads = [
            [(d[1] * (play(better, d, r)[0] - (w := play(worse, d, r))[0]), line in w[1]) for r in replies]
            for d, replies in faced
        ]
        least, most = (sum(pick(lead for lead, _ in each) for each in leads) for pick in (min, max))
        can_tie_here = least == 0 and any((min(each)[0], True) in each for each in leads)
        return least >= 0 and most > 0 and not (strict and can_tie_here)

    takers = [plan for plan in own if line in plan]
    assert takers
    for worse in takers[:8]:
        assert any(beats(plan, worse) for plan in own if line not in plan and elsewhere(plan) == elsewhere(worse))


@given(st.booleans().flatmap(lambda biased: oracle.games(biased=biased, most_actions=14)))
def test_every_action_removed_is_dominated_at_its_round(spec):
    explanation, removed = explain(oracle.load(spec)), set()
    for each in step(explanation, Dominance).rounds:
        strict = {reason.address: reason.strict for reason in each.reasons}
        for address in each.removed:
            check_dominated(spec, address, removed, strict.get(address))
        removed |= set(each.removed)
    assert removed == set(explanation.removed)
    assert not any(explanation.solution.strategy[address] for address in removed)


@settings(max_examples=25)
@given(betting_games)
def test_a_reasons_figures_show_what_it_claims(spec):
    for each in step(explain(oracle.load(spec)), Dominance).rounds:
        for reason in each.reasons:
            assert any(case.instead[1] > case.earns[0] for case in reason.cases)
            if reason.strict:
                assert any(case.instead[0] > case.earns[1] for case in reason.cases)


@settings(max_examples=25)
@given(oracle.games(most_actions=14))
def test_the_matrix_that_is_left_has_the_value_of_the_game(spec):
    explanation = explain(oracle.load(spec))
    if table := explanation.matrix:
        cells = [[str(payoff) for payoff in row.values()] for row in table.values()]
        assert explain(matrix(cells)).solution.values[0] == explanation.solution.values[0]


@settings(max_examples=25)
@given(oracle.games(most_actions=24))
def test_the_reasons_given_account_for_the_gap_to_minimum_defence(spec):
    explanation = explain(oracle.load(spec))
    for price in step(explanation, Value).prices:
        if bluffer := price.bluffer:
            tree = explanation.solution.game.tree
            pot = Fraction(str(tree.rules.pot + sum(tree.find(price.line).parent.put)))
            risk = pot / price.minimum_defence - pot
            earned = (1 - bluffer.defence) * pot + bluffer.defence * (bluffer.recovered - risk)
            assert earned == bluffer.instead + bluffer.surplus


@given(matrices())
def test_a_matrix_games_equations_are_true_and_its_cycle_is_of_best_responses(cells):
    explanation = explain(matrix(cells))
    check_equations(explanation)
    assert not any(explanation.solution.strategy[address] for address in explanation.removed)
    left = step(explanation, Reduction)
    assert bool(left.stable) != bool(left.cycle)
    for turn, (given_, reply) in enumerate(zip(left.cycle, left.cycle[1:])):
        replier = 1 - turn % 2
        pays = {
            name: cells[int(given_[3:])][int(name[3:])][1] if replier else cells[int(name[3:])][int(given_[3:])][0]
            for name in left.strategies[replier]
        }
        assert pays[reply] == max(pays.values())
