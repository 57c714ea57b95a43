"""The opponent: what was seen of them, the bias that would explain it, the exploits, and their risk."""

from halfstreet.study.opponents.exploit import exploit
from halfstreet.study.opponents.infer import infer
from halfstreet.study.opponents.observations import observations
from halfstreet.study.opponents.stances import Exploit
from halfstreet.views.media.blocks import Heading, Page
from halfstreet.views.pages import page
from halfstreet.web.parts.chart import Axis, Series, chart
from halfstreet.web.parts.frequency_fields import frequency_fields
from halfstreet.web.state import State
from halfstreet.web.templating import render


def view(state: State) -> str:
    solution, seen = state.solution, state.section("seen")
    game, them = state.game, int(state.choice("them", ("2", "1"))) - 1
    # A bias or altruism is what a parameter can stand for here; other parameters are known to both players.
    feels = game.biases or not game.has_cards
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
        groups=frequency_fields(solution, them, seen),
        suspects={name: name or "nothing" for name in suspects},
        suspect=suspect,
        inferred=inferred and _folded(page(inferred)),
        found=safe or found,
        frontier=found and _frontier(found, safe),
    )


def _folded(blocks: Page) -> dict[str, object]:
    """The findings, and apart from them the solution that they lead up to."""
    start = next(index for index, block in enumerate(blocks) if isinstance(block, Heading))
    return {"findings": blocks[: start - 1], "solution": blocks[start:]}


def _frontier(found: Exploit, safe: Exploit | None) -> str:
    if len(found.frontier or ()) < 2:
        return ""
    base = found.equilibrium.value
    corners = [(float(corner.risk), float(corner.value - base)) for corner in found.frontier or ()]
    marks = [("maximal exploit", corners[-1])]
    if safe and safe.safe and safe.risk is not None:
        marks.append(("your risk", (min(float(safe.risk), corners[-1][0]), float(safe.safe.value - base))))
    return chart(Axis("risk: chips that a counter wins back"), Axis("Gain a hand"), [Series("gain", corners)], marks)
