"""The page of a game: a frame that needs no solve, and inside it the answer of the chosen view."""

from functools import cache
from pkgutil import resolve_name

from halfstreet.games.game import FiniteGame
from halfstreet.games.matrix import MatrixGame
from halfstreet.games.tree import TreeGame
from halfstreet.study.catalog import games
from halfstreet.views.solutions import solution as solution_view
from halfstreet.web.parts.matrix_editor import editor
from halfstreet.web.parts.sliders import sliders
from halfstreet.web.state import FORMATS, Source, State, read
from halfstreet.web.templating import render

# By name: the tab's title, and `module:function` in this package.
VIEWS = {
    "strategy": ("Strategy", "strategy:view"),
    "why": ("Why", "derivation:why"),
    "formula": ("Formula", "derivation:formula"),
    "try": ("Try my strategy", "trial:view"),
    "opponent": ("Opponent", "opponent:view"),
    "tables": ("Tables", "game:tables"),
    "rules": ("Rules", "game:rules"),
}


def frame(state: State) -> str:
    source, game = Source("", "", FORMATS[0]), None
    with state.field("game"):
        source = state.source
        with state.field("text"):
            game = read(source)
    return render(
        "parts/game",
        state=state,
        shelves=shelves(),
        source=source,
        formats=FORMATS,
        game=game,
        finite=isinstance(game, FiniteGame),
        sliders=sliders(state, game) if game else [],
        editor=editor(source, game),
        views={name: title for name, (title, _) in VIEWS.items()},
        view=state.choice("view", list(VIEWS)),
    )


def answer(state: State) -> str:
    _, function = VIEWS[state.choice("view", list(VIEWS))]
    return str(resolve_name(f"{__package__}.{function}")(state))


def tables(state: State) -> str:
    return render("parts/page", page=solution_view.page(state.solution, details=True))


def rules(state: State) -> str:
    return render("parts/page", page=state.game._page())


@cache
def shelves() -> dict[str, list[tuple[str, str]]]:
    """The catalog's names and titles, by kind of game."""
    found: dict[str, list[tuple[str, str]]] = {
        "Poker": [],
        "Poker with hands from 0 to 1": [],
        "Matrices and trees": [],
    }
    poker, continuous, others = found.values()
    for game in games().games:
        shelf = others if isinstance(game, MatrixGame | TreeGame) else poker
        (shelf if isinstance(game, FiniteGame) else continuous).append((game.name, game.title or game.name))
    return found
