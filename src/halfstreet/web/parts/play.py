"""Playing a game or a shoe against the solver."""

from typing import Any

from halfstreet.numbers.expressions import probability
from halfstreet.trainer.bets import Guess, Stake
from halfstreet.trainer.play import Decide, GameSitting, play
from halfstreet.trainer.shoes import play_hi_lo, play_in_between
from halfstreet.trainer.sitting import Sitting
from halfstreet.trainer.store import Store
from halfstreet.views.pages import page
from halfstreet.web.parts import sittings
from halfstreet.web.parts.frequency_fields import frequency_fields
from halfstreet.web.parts.shelves import shelves
from halfstreet.web.parts.sliders import sliders
from halfstreet.web.parts.wagers import HI_LO, IN_BETWEEN
from halfstreet.web.state import State, read
from halfstreet.web.templating import render

_SHOES = {table.name: table.title for table in (IN_BETWEEN, HI_LO)}


def frame(state: State) -> dict[str, object]:
    chosen, game, sitting, last = state.get("game", ""), None, None, None
    if chosen not in _SHOES:
        with state.field("game"):
            chosen, game = state.source.name, read(state.source)
    dials = sliders(state, game) if game else []
    solvable = game and not state.errors
    for address, written in state.section("lock").items():
        with state.field(f"lock.{address}"):
            probability(written)
    if not state.errors:
        with state.field("sitting"):
            started = _sitting(state, None)
            last, sitting = sittings.replayed(started, state), started
    seat = sitting.seat if isinstance(sitting, GameSitting) else int(state.choice("seat", ("1", "2"))) - 1
    html = render(
        "parts/play",
        state=state,
        shelves=shelves() | {"Wagers": list(_SHOES.items())},
        chosen=chosen,
        game=game,
        sliders=dials,
        seat=seat,
        habits=frequency_fields(state.solution, 1 - seat, state.section("lock")) if solvable else {},
        sitting=sitting,
        last=last,
        quick=not isinstance(sitting, GameSitting) or sitting.table.balanced.exact,
        cards=_cards(sitting) if sitting else [],
    )
    settled = {"seed": str(sitting.seed)} if sitting else {}
    return {"html": html, "changes": settled | ({"seat": str(seat + 1)} if state.section("lock") else {})}


def answer(state: State) -> dict[str, dict[str, str]]:
    return sittings.given(_sitting(state, Store()), state)


def report(state: State) -> str:
    sittings.replayed(sitting := _sitting(state, None), state)
    return render("parts/report", page=page(sitting.report()))


def _sitting(state: State, store: Store | None) -> Sitting[Any]:
    seed, blind = state.get("seed"), state.get("left") == "hidden"
    match state.get("game"):
        case IN_BETWEEN.name:
            rules: dict[str, Any] = state.filled("decks", "ace", "post")
            return play_in_between(**rules, blind=blind, seed=seed, store=store)
        case HI_LO.name:
            rules = state.filled("decks", "tie")
            return play_hi_lo(**rules, blind=blind, seed=seed, store=store)
    return play(state.game, seat=state.get("seat"), locks=state.section("lock"), seed=seed, store=store)


def _cards(sitting: Sitting[Any]) -> list[tuple[str, list[str]]]:
    """What lies on the table, in groups with a label."""
    if isinstance(prompt := sitting.prompt, Guess | Stake):
        return [("Face up", list(map(prompt._turn.shoe.name, prompt._turn.up)))]
    if not (isinstance(sitting, GameSitting) and isinstance(prompt, Decide) and sitting.game.has_cards):
        return []
    holding = prompt._situation.holding
    board = [*sitting.game.cards.board, *prompt._situation.spot.positions[0].dealt]
    hand = [holding[:2], holding[2:]] if sitting.game.cards.board else [holding]
    return [("Your hand", hand), *[("The board", board)] * bool(board)]
