"""Files to save: the game, its solution, its tree for Gambit, and pictures. All are text."""

import json
import re
import tempfile
from pathlib import Path, PurePath

from halfstreet.model.game import Game
from halfstreet.views.export import export
from halfstreet.web.state import State


def file(state: State) -> dict[str, str]:
    source = state.source
    stem = re.sub(r"[^\w.-]+", "-", PurePath(source.name).stem)
    match state.choice("kind", ("game", "solution", "efg", "tree", "picture")):
        case "game":
            ending, text = f".{source.format}", source.text
        case "solution":
            ending, text = ".json", json.dumps(state.solution.to_json(), indent=2, ensure_ascii=False) + "\n"
        case "efg":
            ending, text = ".efg", _exported(state.game, "game.efg")
        case "tree":
            ending, text = "-tree.svg", _exported(state.game, "game.svg")
        case _:
            from halfstreet.views import plots, strategy_plot

            ending, text = ".svg", plots.svg(strategy_plot.draw(state.solution))
    return {"name": stem + ending, "text": text}


def _exported(game: Game, name: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        export(game, path := Path(folder, name))
        return path.read_text("utf-8")
