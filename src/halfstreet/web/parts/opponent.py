"""The opponent: what was seen of them, the bias that would explain it, the exploits, and their risk."""

from collections.abc import Iterator
from typing import NamedTuple

from halfstreet.analysis.exploit import exploit
from halfstreet.analysis.infer import infer
from halfstreet.analysis.observations import observations
from halfstreet.analysis.solution import Solution
from halfstreet.analysis.stances import Exploit
from halfstreet.model.matrix import MatrixGame
from halfstreet.model.numbers import Player
from halfstreet.views.figures import percent
from halfstreet.web.parts import bars, spots
from halfstreet.web.parts.chart import Axis, Series, chart
from halfstreet.web.state import State
from halfstreet.web.templating import render

_FEW_HANDS = 4  # With more, only the whole range has a field.


class Sight(NamedTuple):
    """Something that can be seen."""

    address: str
    words: str
    usual: str  # how often the equilibrium does it


def view(state: State) -> str:
    solution, seen = state.solution, state.section("seen")
    game, them = solution.game, int(state.choice("them", ("2", "1"))) - 1
    groups = dict(sights_of(solution, them))
    offered = {sight.address for sights in groups.values() for sight in sights}
    if others := [Sight(address, address, "") for address in seen if address not in offered]:
        groups["Also seen"] = others
    # A bias or altruism is what a parameter can stand for here; other parameters are known to both players.
    feels = isinstance(game, MatrixGame) or bool(getattr(game, "biases", ()))
    suspects = [*game.arguments, ""] if feels else ["", *game.arguments]
    suspect = state.choice("for", suspects)
    for address, written in seen.items():
        with state.field(f"seen.{address}"):
            observations(game, {address: written})
    found = safe = inferred = None
    if seen and not state.errors:
        with state.field("seen"):
            found = exploit(game, seen)
            with state.field("risk"):
                safe = exploit(game, seen, risk=state["risk"]) if state.filled("risk") else None
        with state.field("for"):
            inferred = infer(game, seen, suspect) if suspect else None
    return render(
        "parts/opponent",
        state=state,
        game=game,
        them=them,
        groups=groups,
        suspects={name: name or "nothing" for name in suspects},
        suspect=suspect,
        inferred=inferred,
        found=safe or found,
        frontier=found and _frontier(found, safe),
    )


def sights_of(solution: Solution, player: Player) -> Iterator[tuple[str, list[Sight]]]:
    play = solution._play
    for spot in spots.spots(solution, player):
        sights = []
        if play and len(spot.rows[0].prefixes) + len(spot.rows) > 2:
            node = play.game.tree.find(spot.line[:-1]) if spot.line else play.game.tree.root
            usual = {action: percent(chance) for action, chance in bars.range_mix(play, node)}
            sights += [Sight(spot.line + a.label, f"{a.label}, any hand", usual.get(a, "")) for a in spot.actions[1:]]
        if sum(len(row.prefixes) for row in spot.rows) <= _FEW_HANDS and not spot.rows[0].span:
            sights += [
                Sight(row.prefixes[0] + a.label, f"{a.label} with {row.name}" if play else a.label, percent(chance))
                for row in spot.rows
                for a, chance in row.mix[bool(play) :]
            ]
        yield spot.title, sights


def _frontier(found: Exploit, safe: Exploit | None) -> str:
    if len(found.frontier or ()) < 2:
        return ""
    base = found.equilibrium.value
    corners = [(float(corner.risk), float(corner.value - base)) for corner in found.frontier or ()]
    marks = [("maximal exploit", corners[-1])]
    if safe and safe.safe and safe.risk is not None:
        marks.append(("your risk", (min(float(safe.risk), corners[-1][0]), float(safe.safe.value - base))))
    return chart(Axis("risk: chips that a counter wins back"), Axis("Gain a hand"), [Series("gain", corners)], marks)
