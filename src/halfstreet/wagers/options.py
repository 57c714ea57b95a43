"""The house rules and amounts that users give."""

from collections.abc import Sequence

from halfstreet.errors import InputError, at, unknown
from halfstreet.numbers.expressions import Written, share
from halfstreet.numbers.rationals import Number


def choice(option: str, word: str, known: Sequence[str]) -> str:
    if (chosen := word.strip().lower()) not in known:
        raise unknown(f"{option} rule", word, known)
    return chosen


def amount(option: str, written: Written) -> Number:
    with at(option):
        if (value := share(written)) < 0:
            raise InputError(f"must be 0 or more, not {value}.")
    return value
