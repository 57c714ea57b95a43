"""The opponent: what was seen of them, the bias that would explain it, the exploits, and their risk."""

from halfstreet.games.matrix import MatrixGame
from halfstreet.study.opponents.exploit import exploit
from halfstreet.study.opponents.infer import infer
from halfstreet.study.opponents.observations import observations
from halfstreet.study.opponents.stances import Exploit
from halfstreet.views.media.blocks import Heading, Page
from halfstreet.web.parts.chart import Axis, Series, chart
from halfstreet.web.parts.sights import sights
from halfstreet.web.state import State
from halfstreet.web.templating import render


def view(state: State) -> str:
    solution, seen = state.solution, state.section("seen")
    game, them = solution.game, int(state.choice("them", ("2", "1"))) - 1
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
        groups=sights(solution, them, seen),
        suspects={name: name or "nothing" for name in suspects},
        suspect=suspect,
        inferred=inferred and _folded(inferred._page()),
        found=safe or found,
        frontier=found and _frontier(found, safe),
    )


def _folded(page: Page) -> dict[str, object]:
    """The findings, and apart from them the solution that they lead up to."""
    start = next(index for index, block in enumerate(page) if isinstance(block, Heading))
    return {"findings": page[: start - 1], "solution": page[start:]}


def _frontier(found: Exploit, safe: Exploit | None) -> str:
    if len(found.frontier or ()) < 2:
        return ""
    base = found.equilibrium.value
    corners = [(float(corner.risk), float(corner.value - base)) for corner in found.frontier or ()]
    marks = [("maximal exploit", corners[-1])]
    if safe and safe.safe and safe.risk is not None:
        marks.append(("your risk", (min(float(safe.risk), corners[-1][0]), float(safe.safe.value - base))))
    return chart(Axis("risk: chips that a counter wins back"), Axis("Gain a hand"), [Series("gain", corners)], marks)
