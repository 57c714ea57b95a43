"""A solution as a file holds it. It travels with its game until an engine makes it a `Solution` again."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from halfstreet.result import Json

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Saved(NamedTuple):
    facts: Json
    arrays: Mapping[str, "NDArray[Any]"]  # mapped from the disk
