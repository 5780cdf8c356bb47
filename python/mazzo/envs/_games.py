"""The native batch, which `Batch` and the Gymnasium environments present each in its own way."""

import json
import random
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazzo import _bots, _checks, _core
from mazzo.envs._encoding import MAX_SIZE, Bits, Encoding

Opponents: TypeAlias = _bots.Bot | Sequence[_bots.Bot]
"""A bot, or a pool from which one is drawn for each game."""

MAX_OPPONENTS = 10_000
# By how a game has ended: not yet, won by seat 0, won by seat 1, drawn, or lost by an illegal action of seat 0's.
REWARDS = np.array([[0, 0], [1, -1], [-1, 1], [0, 0], [-1, 1]], np.float32)
ILLEGAL_ACTION = 4


class Report(NamedTuple):
    observation: Bits
    action_mask: Bits
    seat: NDArray[np.int16]
    ending: NDArray[np.int16]
    opponent: NDArray[np.int16]
    points: NDArray[np.int16]


class Games:
    def __init__(
        self, encoding: Encoding, rules: dict[str, Any], size: int, opponent: Opponents | None, *, is_gymnasium: bool
    ) -> None:
        pool = [] if opponent is None else _pool(opponent, encoding.game)
        self.size = _checks.whole("size", size, 1, MAX_SIZE)
        self.encoding = encoding
        self._functions = _bots.answerers(pool, encoding.game, rules)
        described = json.dumps([_bots.describe(bot) for bot in pool])
        self._native = _core.Batch(encoding.game, json.dumps(rules), self.size, described, is_gymnasium)
        self._seeds: random.Random | None = None
        self._is_cut_off = False

    def reset(self, seed: SupportsIndex | None) -> Report:
        if seed is None and self._seeds is not None:
            seed = int(self._seeds.random() * 2**53)
        seed = _checks.seed(seed)
        self._seeds = random.Random(seed)
        self._native.reset(seed)
        return self.report()

    def step(self, actions: ArrayLike) -> Report:
        self._require_report()
        actions = np.asarray(actions)
        if actions.shape != (self.size,):
            raise ValueError(f"actions must have shape ({self.size},), not {actions.shape}")
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must have an integer dtype, not {actions.dtype}")
        self._native.act(actions.astype(np.int64, copy=False).tobytes())
        return self.report()

    def report(self) -> Report:
        """Plays on until the caller must move in every game."""
        self._require_reset()
        self._is_cut_off = True
        while self._functions and (asked := self._native.question()):
            place, question = asked
            self._native.answer(self._functions[place](question))
        report = self._native.report()
        self._is_cut_off = False

        status = np.frombuffer(report, np.int16, 5 * self.size).reshape(self.size, 5)
        bits = np.frombuffer(report, np.int8, offset=status.nbytes)
        masks = self.size * self.encoding.size
        observation, action_mask = bits[:masks].reshape(self.size, -1), bits[masks:].reshape(self.size, -1)
        # Copies, so that whoever keeps the points does not keep the observations alive.
        seat, ending, opponent = status[:, :3].T.copy()
        return Report(observation, action_mask, seat, ending, opponent, status[:, 3:].copy())

    def state(self) -> Bits:
        self._require_report()
        return np.frombuffer(self._native.state(), np.int8).reshape(self.size, -1)

    def suggest(self, bot: str) -> NDArray[np.int64]:
        self._require_report()
        return np.array(self._native.suggest(bot), np.int64)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a batch cannot be copied or pickled: make one in each process, or use a mazzo.Game")

    def _require_reset(self) -> None:
        if self._seeds is None:
            raise RuntimeError("call reset first")

    def _require_report(self) -> None:
        self._require_reset()
        if self._is_cut_off:
            raise RuntimeError("the last step was cut off: call reset, or a batch's observe")


def _pool(opponent: Opponents, game: str) -> list[str | _bots.Function]:
    bots = opponent if isinstance(opponent, Sequence) and not isinstance(opponent, str) else [opponent]
    if not 1 <= len(bots) <= MAX_OPPONENTS:
        raise ValueError(f"a pool has from 1 to {MAX_OPPONENTS:,} opponents, not {len(bots):,}")
    return [_bots.check(bot, game) for bot in bots]
