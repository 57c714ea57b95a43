"""Any result in any medium: the `Views` of `display`. A command imports its own view instead, and starts sooner."""

from functools import singledispatch
from pathlib import Path

from halfstreet.games.game import Game
from halfstreet.strategy.solution import Solution
from halfstreet.strategy.spot import Spot
from halfstreet.study.catalog import Catalog
from halfstreet.study.explain.explanation import Explanation
from halfstreet.study.look import Look
from halfstreet.study.opponents.infer import Inference
from halfstreet.study.opponents.stances import Exploit
from halfstreet.study.parameters.formula import Formula
from halfstreet.study.parameters.sweep import Sweep
from halfstreet.study.simulation.simulate import Simulation
from halfstreet.views import explain
from halfstreet.views.games import export, outline
from halfstreet.views.games import pages as games
from halfstreet.views.games.export import Export
from halfstreet.views.media import html, latex, markdown, terminal
from halfstreet.views.media.blocks import Page
from halfstreet.views.opponents import exploit, inference
from halfstreet.views.parameters import formula, sweep
from halfstreet.views.simulation import report
from halfstreet.views.solutions import solution, spot
from halfstreet.views.trainer import pages as trainer
from halfstreet.views.wagers import pages as wagers
from halfstreet.wagers.results import Advice, Derivation


@singledispatch
def page(result: object) -> Page:
    return trainer.page(result)


page.register(Game, games.page)
page.register(Solution, solution.page)
page.register(Spot, spot.page)
page.register(Catalog, outline.catalog)
page.register(Explanation, explain.page)
page.register(Look, spot.look_page)
page.register(Inference, inference.page)
page.register(Exploit, exploit.page)
page.register(Formula, formula.page)
page.register(Sweep, sweep.page)
page.register(Simulation, report.page)
page.register(Export, export.page)
page.register(Advice, wagers.page)
page.register(Derivation, wagers.page)


def as_text(result: object) -> str:
    return terminal.text(page(result))


def as_html(result: object) -> str:
    return html.notebook(page(result))


def as_markdown(result: object) -> str:
    return markdown.markdown(page(result))


def as_latex(result: object) -> str:
    return formula.latex(result) if isinstance(result, Formula) else latex.document(page(result))


def as_blocks(result: object) -> object:
    return page(result)


def save_plot(result: object, path: Path) -> None:
    from halfstreet.views.simulation import plot

    assert isinstance(result, Simulation), "no other result draws itself"
    plot.save(result, path)
