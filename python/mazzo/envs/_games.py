"""The native batch, which `Batch` and the Gymnasium environments present each in its own way."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazzo import _bots, _checks, _core
from mazzo.envs._encoding import MAX_SIZE, Bits, Encoding

Opponents: TypeAlias = _bots.Bot | Sequence[_bots.Bot]
"""A bot, or a pool from which one is drawn for each game."""
Start: TypeAlias = tuple[int, int, int]
"""A place in the batch, and the seed and deal of its new game."""

FORMAT = 1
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
        self._pool = [] if opponent is None else _pool(opponent, encoding.game)
        self.size = _checks.whole("size", size, 1, MAX_SIZE)
        self.encoding = encoding
        self._rules = rules
        self._is_gymnasium = is_gymnasium
        self._functions = _bots.answerers(self._pool, encoding.game, rules)
        self._is_dealt = False
        self._is_cut_off = False
        self._action_mask: Bits
        self._opened: _core.Batch | None = self._open()

    def _open(self) -> _core.Batch:
        opponents = json.dumps([_bots.describe(bot) for bot in self._pool])
        return _core.Batch(self.encoding.game, json.dumps(self._rules), self.size, opponents, self._is_gymnasium)

    @property
    def _native(self) -> _core.Batch:
        self._opened = self._opened or self._open()
        return self._opened

    def close(self) -> None:
        """Ends the games and the programs of any external opponents, until the next reset."""
        self._opened = None
        self._is_dealt = False

    def reset(self, seed: int) -> Report:
        return self.restart([(place, seed, place) for place in range(self.size)])

    def restart(self, starts: Sequence[Start]) -> Report:
        """Begins new games in some places, and leaves the others as they stand."""
        if len(starts) < self.size:
            self._require_report()
        self._native.reset(starts)
        self._is_dealt = True
        return self.report()

    def deal_next(self, places: Sequence[int]) -> Report:
        self._native.deal_next(places)
        return self.report()

    def step(self, actions: ArrayLike, replaced: Sequence[int] = ()) -> Report:
        """The places that are `replaced` ignore their actions, and begin their next games."""
        self._require_report()
        actions = np.asarray(actions)
        if actions.shape != (self.size,):
            raise ValueError(f"actions must have shape ({self.size},), not {actions.shape}")
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must have an integer dtype, not {actions.dtype}")
        self._native.act(actions.astype(np.int64, copy=False).tobytes())
        return self.deal_next(replaced) if replaced else self.report()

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
        if self._is_gymnasium:
            self._action_mask = action_mask
        return Report(observation, action_mask, seat, ending, opponent, status[:, 3:].copy())

    def action_masks(self) -> NDArray[np.bool_]:
        """Those of the last report, which only Gymnasium's games keep."""
        self._require_reset()
        return self._action_mask.astype(np.bool_)

    def state(self) -> Bits:
        self._require_report()
        return np.frombuffer(self._native.state(), np.int8).reshape(self.size, -1)

    def suggest(self, bot: str) -> NDArray[np.int64]:
        self._require_report()
        return np.array(self._native.suggest(bot), np.int64)

    def views(self) -> list[dict[str, Any]]:
        self._require_report()
        return self._native.views()

    def __getstate__(self) -> dict[str, Any]:
        if self._is_dealt:
            self._require_report()
        return {
            "format": FORMAT,
            "game": self.encoding.game,
            "rules": self._rules,
            "size": self.size,
            "opponents": self._pool or None,
            "is_gymnasium": self._is_gymnasium,
            "games": self._native.snapshot() if self._is_dealt else None,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] != FORMAT:
            raise ValueError(
                f"the games have format {state['format']}, and this version of mazzo reads format {FORMAT}"
            )
        encoding = Encoding(state["game"])
        Games.__init__(
            self, encoding, state["rules"], state["size"], state["opponents"], is_gymnasium=state["is_gymnasium"]
        )
        if state["games"] is not None:
            self._native.restore(state["games"])
            self._is_dealt = True
            self.report()

    def _require_reset(self) -> None:
        if not self._is_dealt:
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
