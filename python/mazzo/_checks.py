"""Arguments that several functions share, checked once."""

import contextlib
import json
import math
import numbers
import operator
import reprlib
import secrets
from collections.abc import Mapping
from typing import Any

from mazzo._core import GAMES

MAX_LIMIT = 10_000
MAX_SEED = 2**64 - 1


def whole(name: str, value: Any, low: int, high: int) -> int:
    """Any kind of integer in a range, NumPy's included. A float such as 1e6 counts if it is exact."""
    exact = int(value) if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53 else value
    error: type[Exception] = TypeError
    if not isinstance(exact, bool) and getattr(exact, "ndim", 0) == 0:
        with contextlib.suppress(TypeError):
            if low <= (integer := operator.index(exact)) <= high:
                return integer
            error = ValueError
    raise error(f"{name} must be a whole number from {low:,} to {high:,}, not {reprlib.repr(value)}")


def number(name: str, value: object, low: float, high: float) -> float:
    expected = f"{name} must be a number from {low:g} to {high:g}, not {reprlib.repr(value)}"
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(expected)
    if value < low or not value <= high:
        raise ValueError(expected)
    return float(value)


def pair(name: str, value: Any) -> tuple[Any, Any]:
    if not isinstance(value, (list, tuple)) or len(value) != 2:
        raise TypeError(f"{name} must be a list or tuple of two, not {reprlib.repr(value)}")
    return value[0], value[1]


def to_json(data: object) -> str:
    """Any kind of mapping counts as a dict, and NumPy's values count as Python's."""

    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return dict(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        raise TypeError(f"{reprlib.repr(value)} is no part of a record, a view or a summary")

    if isinstance(data, Mapping):
        # A row from pandas has NaN for a gap.
        data = {key: None if isinstance(value, float) and math.isnan(value) else value for key, value in data.items()}
    return json.dumps(data, default=plain)


def seed(value: object) -> int:
    """A fresh seed has at most 15 digits, which every JSON reader and spreadsheet holds exactly."""
    if type(value) is int and 0 <= value <= MAX_SEED:  # A search checks thousands of seeds for one move.
        return value
    return secrets.randbelow(10**15) if value is None else whole("seed", value, 0, MAX_SEED)


def game(name: object) -> str:
    if not isinstance(name, str) or name.lower() not in GAMES:
        raise ValueError(f"the game must be {' or '.join(map(repr, GAMES))}, not {reprlib.repr(name)}")
    return name.lower()


def rules(game: str, limit: object, free_discard: object) -> dict[str, Any]:
    """The rules as records and summaries write them."""
    if free_discard not in (True, False):
        raise TypeError(f"free_discard must be True or False, not {reprlib.repr(free_discard)}")
    if game == "cactus":
        return {
            "limit": None if limit is None else whole("limit", limit, 1, MAX_LIMIT),
            "free_discard": bool(free_discard),
        }
    if limit is not None or free_discard:
        raise ValueError("limit and free_discard are rules of Cactus, not of Briscola")
    return {}
