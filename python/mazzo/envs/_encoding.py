"""A game as arrays: the layout of its observations, and the numbers of its moves."""

import itertools
import json
from collections.abc import Callable
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazzo import _bots, _checks, _core

Bits: TypeAlias = NDArray[np.int8]
Policy: TypeAlias = Callable[[Bits, Bits], SupportsIndex | ArrayLike]

MAX_SIZE = 1 << 18


def _laid_out(sizes: dict[str, int]) -> tuple[dict[str, slice], int]:
    bounds = itertools.pairwise(itertools.accumulate(sizes.values(), initial=0))
    return {name: slice(*bound) for name, bound in zip(sizes, bounds, strict=True)}, sum(sizes.values())


class Encoding:
    def __init__(self, game: str) -> None:
        self.game = game
        self.moves = tuple(_core.actions(game))
        self.actions = {move: action for action, move in enumerate(self.moves)}
        observation, state, recall = map(dict, _core.layouts(game))
        self.layout, self.size = _laid_out(observation)
        self.state_layout, self.state_size = _laid_out(state)
        self.recall_layout, self.recall_size = _laid_out(recall)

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
        self._mazzo_policy = policy

    def __call__(self, turn: _bots.Turn) -> str:
        return self._encoding.move(self._mazzo_policy(*self._arrays(turn)))

    def _arrays(self, turn: _bots.Turn) -> tuple[Bits, Bits]:
        observation = _core.observe(self._encoding.game, json.dumps(turn.rules), json.dumps(turn.view))
        mask = np.zeros(len(self._encoding.moves), np.int8)
        mask[[self._encoding.actions[move] for move in turn.legal]] = 1
        return np.frombuffer(observation, np.int8), mask


class BatchAgent(Agent, _bots.Batched):
    """The same for a policy that takes a row for each game. Outside `simulate`, it gets one row at a time."""

    def __init__(self, encoding: Encoding, policy: Policy, size: int) -> None:
        super().__init__(encoding, policy)
        self.size = _checks.whole("batch", size, 1, MAX_SIZE)

    def __call__(self, turn: _bots.Turn) -> str:
        observation, mask = self._arrays(turn)
        return self._encoding.move(self._actions(observation[None], mask[None], None)[0])

    def answer_rows(self, rows: tuple[bytearray, bytearray, bytes]) -> bytes:
        observations, masks, games = rows
        indexes = np.frombuffer(games, np.uint64)
        arrays = (np.frombuffer(cells, np.int8).reshape(len(indexes), -1) for cells in (observations, masks))
        return self._actions(next(arrays), next(arrays), indexes).astype(np.int64, copy=False).tobytes()

    def _actions(self, observations: Bits, masks: Bits, games: NDArray[np.uint64] | None) -> NDArray[Any]:
        def row(number: int) -> str:
            return f"row {number}" if games is None else f"row {number}, which is game {games[number]}"

        rows, actions = len(masks), np.asarray(self._mazzo_policy(observations, masks))
        if actions.shape != (rows,):
            first = len(actions) if actions.ndim == 1 else 0
            fault = f"there is no single action for {row(first)}" if first < rows else f"the last is {row(rows - 1)}"
            raise ValueError(f"bot {self.__name__} must return shape ({rows},), not {actions.shape}: {fault}")
        if actions.dtype.kind not in "iu":
            raise TypeError(f"bot {self.__name__} must return integers, not {actions.dtype} as for {row(0)}")
        return actions


def agent(encoding: Encoding, policy: Policy, batch: int | None) -> _bots.Function:
    return Agent(encoding, policy) if batch is None else BatchAgent(encoding, policy, batch)
