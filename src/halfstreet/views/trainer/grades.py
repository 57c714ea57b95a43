"""What every sitting says alike: a grade, a score, and how to have the same sitting again."""

from halfstreet.trainer.sitting import Feedback
from halfstreet.views.figures import counted
from halfstreet.views.media.blocks import Text, Tone

_MARKS: dict[str, tuple[str, Tone]] = {
    "right": ("✓ Right.", "good"),
    "close": ("≈ Close.", "strong"),
    "wrong": ("✗ Wrong.", "bad"),
}


def verdict(feedback: Feedback, words: str) -> Text:
    mark, tone = _MARKS[feedback.grade]
    return Text(f"{mark} {words}", tone)


def score(right: int, asked: int, noun: str, plural: str = "") -> str:
    return f"{right:,} of {counted(asked, noun, plural)} right"


def again(seed: int, same: str) -> Text:
    return Text(f"Seed {seed} {same} again.", "faint")
