"""A sweep over boards as a picture: what player 1 wins and the first decision, by board and by texture."""

from collections.abc import Sequence

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from halfstreet.study.parameters.boards import BoardSweep, Mean
from halfstreet.study.parameters.report import BoardSample
from halfstreet.views.media import plots
from halfstreet.views.parameters.boards import by_value

_MOST_LABELS = 30


def draw(sweep: BoardSweep) -> Figure:
    points, name = by_value(sweep.points), sweep.game.players[0]
    textures = [(place, *group) for place, way in enumerate(sweep.textures.values()) for group in way.items()]
    places = [index + way / 2 for index, (way, _, _) in enumerate(textures)]
    with plots.canvas(11, 6.5) as figure:
        left, right = figure.subplots(2, 2, sharex="col", sharey="row").T
        figure.suptitle(sweep.game.title or sweep.game.name, x=0.01, ha="left")
        _bars(sweep, left, range(len(points)), points)
        _bars(sweep, right, places, [mean for _, _, mean in textures])
        labelled = range(0, len(points), -(-len(points) // _MOST_LABELS))
        left[1].set_xticks(labelled, [points[place].at for place in labelled], rotation=90, fontsize="small")
        right[1].set_xticks(places, [texture for _, texture, _ in textures], rotation=90, fontsize="small")
        left[0].set(title=f"By board, the best for {name} first", ylabel=f"{name} wins")
        right[0].set(title="By texture, weighted")
        left[1].set(ylabel="first decision", ylim=(0, 1))
        left[1].yaxis.set_major_formatter(PercentFormatter(1))
        for panel, bars in (right[0], right[0].lines[:1]), (right[1], right[1].containers):
            panel.legend(bars, [str(bar.get_label()) for bar in bars], loc="upper left", bbox_to_anchor=(1, 1))
        return figure


def _bars(sweep: BoardSweep, panels: Sequence[Axes], places: Sequence[float], of: Sequence[BoardSample | Mean]) -> None:
    money, decision = panels
    width = 0.8 if len(places) <= 2 * _MOST_LABELS else 1
    money.bar(places, [float(each.values[0]) for each in of], width, color="0.55", linewidth=0)
    money.axhline(sweep.mean.values[0], color="0.1", ls="--", linewidth=1, label="weighted mean")
    floor = [0.0] * len(of)
    for index, action in enumerate(sweep.actions):
        shares = [float(each.frequencies.get(action, 0)) for each in of]
        heat = colormaps["OrRd"](0.2 + 0.75 * (index + 1) / len(sweep.actions))  # The larger the bet, the darker.
        colour = plots.COLOURS[0] if action == "check" else heat
        decision.bar(places, shares, width, bottom=floor, color=colour, linewidth=0, label=action)
        floor = [low + share for low, share in zip(floor, shares)]
