"""A sitting without a memory on the server: the state holds its seed and answers, and each request replays them."""

from typing import Any, NamedTuple

from halfstreet.errors import InputError
from halfstreet.trainer.sitting import Feedback, Prompt, Sitting
from halfstreet.web.state import State


class Exchange(NamedTuple):
    prompt: Prompt[Any] | None
    feedback: Feedback


def replayed(sitting: Sitting[Any], state: State) -> Exchange | None:
    """Bring a sitting that saves nothing up to date. Returns its last exchange."""
    if not (answers := _answers(state)):
        return None
    try:
        sitting.replay(answers[:-1])
        return Exchange(sitting.prompt, sitting.answer(answers[-1]))
    except InputError as error:
        raise InputError(f"The answers in this link do not fit its game. Start again. ({error})") from None


def given(sitting: Sitting[Any], state: State) -> dict[str, dict[str, str]]:
    """Save the answer in `give`. Returns the change to the state."""
    sitting.replay(answers := _answers(state))
    sitting.answer(text := " ".join(state.get("give", "").split()))
    return {"changes": {"answers": "\n".join([*answers, text])}}


def _answers(state: State) -> list[str]:
    return state.get("answers", "").splitlines()
