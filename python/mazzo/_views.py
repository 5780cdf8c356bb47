"""What can be done with a view alone."""

import json
import reprlib
from collections.abc import Mapping
from typing import Any, SupportsIndex, TypeAlias, Unpack

from mazzo import _checks, _core

View: TypeAlias = Mapping[str, Any] | str
"""A view in the form of the bot protocol, as a dict or as JSON."""


def worlds_of(game: str, view: View, rules: _checks.Rules) -> _core.Worlds:
    name = _checks.game(game)
    if not isinstance(view, Mapping | str):
        raise TypeError(f"a view is a dict or its JSON, not {reprlib.repr(view)}")
    text = view if isinstance(view, str) else _checks.to_json(view)
    return _core.Worlds(name, json.dumps(_checks.rules(name, rules)), text)


def advise(
    game: str,
    view: View,
    *,
    samples: int | None = None,
    seed: SupportsIndex | None = None,
    **rules: Unpack[_checks.Rules],
) -> dict[str, Any]:
    """Every legal move of a view with its chance and its cost, the best first: what `advise --json` prints.

    Args:
        samples: The worlds in which each move is tried. If left out, as many as take well under a second.
        seed: The seed of those worlds, 1 if left out.
    """
    count = None if samples is None else _checks.whole("samples", samples, 1, _core.MAX_SAMPLES)
    worlds = worlds_of(game, view, rules)
    advice: dict[str, Any] = json.loads(worlds.advise(count, 1 if seed is None else _checks.seed(seed)))
    return advice
