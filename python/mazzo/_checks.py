"""Arguments that several functions share, checked once."""

import contextlib
import json
import math
import numbers
import operator
import reprlib
import secrets
from collections.abc import Mapping
from typing import Any, TypedDict

from mazzo import _core
from mazzo._core import GAMES

RULES = json.loads(_core.rules())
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


class Rules(TypedDict, total=False):
    """The keywords for what players agree on. Each is off if left out."""

    limit: int | None
    """In Cactus, play matches to this total in place of single rounds."""
    free_discard: bool
    """In Cactus, the house rule that lets a drawn card be thrown away."""


def rules(game: str, given: Mapping[str, object]) -> dict[str, Any]:
    """The rules that a game declares, as records and summaries write them."""
    own = {rule["name"]: _setting(rule, given) for rule in RULES[game]}
    for name in given.keys() - own.keys():
        owner, rule = next(((it, rule) for it in RULES for rule in RULES[it] if rule["name"] == name), ("", None))
        if not rule:
            raise TypeError(f"got an unexpected keyword argument {name!r}")
        if _setting(rule, given):
            raise ValueError(f"{name} is among the rules of {owner.title()}, not of {game.title()}")
    return own


def _setting(rule: Mapping[str, Any], given: Mapping[str, object]) -> int | None:
    name = rule["name"]
    if numbers := rule["numbers"]:
        value = given.get(name)
        return None if value is None else whole(name, value, numbers["range"]["start"], numbers["range"]["end"])
    if given.get(name, False) not in (True, False):
        raise TypeError(f"{name} must be True or False, not {reprlib.repr(given[name])}")
    return bool(given.get(name))
