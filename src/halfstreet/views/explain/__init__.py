"""An explanation as an article: each step under a numbered heading."""

from halfstreet.analysis.explain.explanation import Explanation
from halfstreet.analysis.explain.steps import Balance, Dominance, Proof, Reduction, Setup, Step, Value
from halfstreet.views.blocks import Heading, Page
from halfstreet.views.explain import balance, dominance, reduction, setup, value
from halfstreet.views.explain.words import Voice


def page(explanation: Explanation) -> Page:
    voice = Voice(explanation.solution, set(explanation.removed))
    blocks: Page = [explanation.solution.game._page()[0]]
    sections = (section for step in explanation.steps if (section := _section(voice, step))[1])
    for number, (title, body) in enumerate(sections, 1):
        blocks += [Heading(f"{number}. {title}"), *body]
    return blocks


def _section(voice: Voice, step: Step) -> tuple[str, Page]:
    match step:
        case Setup():
            return "The game", setup.blocks(voice, step)
        case Dominance():
            return "Dominated actions", dominance.blocks(voice, step)
        case Reduction():
            return "What is left", reduction.blocks(voice, step)
        case Balance():
            return balance.title(step), balance.blocks(voice, step)
        case Value():
            return "The value", value.blocks(voice, step)
        case Proof():
            return "The proof", value.proof(voice, step)
