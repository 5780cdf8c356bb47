"""A game as arrays: the layout of its observations, and the numbers of its moves."""

import itertools
import json
from collections.abc import Callable
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mazzo import _bots, _checks, _core

Bits: TypeAlias = NDArray[np.int8]
Policy: TypeAlias = Callable[[Bits, Bits], SupportsIndex]


class Encoding:
    def __init__(self, game: str) -> None:
        self.game = game
        self.moves = tuple(_core.actions(game))
        self.actions = {move: action for action, move in enumerate(self.moves)}
        parts = dict(_core.layout(game))
        bounds = itertools.pairwise(itertools.accumulate(parts.values(), initial=0))
        self.layout = {name: slice(*bound) for name, bound in zip(parts, bounds, strict=True)}
        self.size = sum(parts.values())

    def move(self, action: object) -> str:
        if isinstance(action, float):
            raise TypeError(f"an action must be an integer, not {action!r}")
        try:
            return self.moves[_checks.whole("an action", action, 0, len(self.moves) - 1)]
        except ValueError as error:
            raise _core.IllegalMove(*error.args) from None


class Agent:
    """A bot that shows a policy what the environments would have shown it."""

    def __init__(self, encoding: Encoding, policy: Policy) -> None:
        if not callable(policy):
            raise TypeError(f"a policy must be a function of an observation and a mask, not {type(policy).__name__}")
        self._mazzo_game = encoding.game
        self.__name__ = _bots.name_of(policy)
        self._encoding = encoding
        self._policy = policy

    def __call__(self, turn: _bots.Turn) -> str:
        observation = _core.observe(self._encoding.game, json.dumps(turn.rules), json.dumps(turn.view))
        mask = np.zeros(len(self._encoding.moves), np.int8)
        mask[[self._encoding.actions[move] for move in turn.legal]] = 1
        return self._encoding.move(self._policy(np.frombuffer(observation, np.int8), mask))
