"""The conventions for counting what a hand or an action earns."""

from typing import Literal, TypeAlias, get_args

from halfstreet.errors import at, unknown

Convention: TypeAlias = Literal["net", "share", "ex-showdown"]


def convention(name: str) -> Convention:
    known: tuple[Convention, ...] = get_args(Convention)
    for candidate in known:
        if name.lower() == candidate:
            return candidate
    with at("ev"):
        raise unknown("convention", name, known)
