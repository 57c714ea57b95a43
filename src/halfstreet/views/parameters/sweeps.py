"""The page and the plot for either kind of sweep. Matplotlib loads only for a plot."""

from typing import TYPE_CHECKING

from halfstreet.study.parameters.boards import BoardSweep
from halfstreet.study.parameters.sweep import Sweep
from halfstreet.views.media.blocks import Page
from halfstreet.views.parameters import boards, sweep

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def page(result: Sweep | BoardSweep) -> Page:
    return sweep.page(result) if isinstance(result, Sweep) else boards.page(result)


def draw(result: Sweep | BoardSweep) -> "Figure":
    from halfstreet.views.parameters import boards_plot, plot

    return plot.draw_sweep(result) if isinstance(result, Sweep) else boards_plot.draw(result)
