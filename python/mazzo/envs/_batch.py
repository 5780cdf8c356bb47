"""Many games that step together."""

import json
import os
import random
from dataclasses import dataclass
from typing import Any, NoReturn, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazzo import _bots, _checks, _core
from mazzo.envs._encoding import MAX_SIZE, Bits, Encoding

# By the winner, who may be nobody.
REWARDS = np.array([[1, -1], [-1, 1], [0, 0]], np.float32)


@dataclass(frozen=True, slots=True)
class Step:
    """Where each game of a batch stands. The arrays are the caller's to keep, and the first axis is the game."""

    observation: Bits
    """What the seat to move sees."""
    action_mask: Bits
    """1 for each of its legal actions."""
    seat: NDArray[np.int8]
    """The seat to move: always 0 against a built-in bot."""
    done: NDArray[np.bool_]
    """Whether a game has just ended. The fields above are then those of the next game."""
    rewards: NDArray[np.float32]
    """For seats 0 and 1, the result of the game that has just ended: 1, 0 or -1."""


class Batch:
    """Games on one thread and without the GIL. Who starts each is drawn at random."""

    def __init__(
        self, encoding: Encoding, rules: dict[str, Any], size: int, opponent: str | os.PathLike[str] | None
    ) -> None:
        rival = None if opponent is None else _bots.check(opponent, encoding.game)
        if callable(rival):
            raise TypeError("the opponent must be a name or a bot file; without one, you play both seats")
        self._size = _checks.whole("size", size, 1, MAX_SIZE)
        self._encoding = encoding
        self._games = _core.Batch(encoding.game, json.dumps(rules), self._size, rival)
        self._seeds: random.Random | None = None

    def __len__(self) -> int:
        return self._size

    def reset(self, seed: SupportsIndex | None = None) -> Step:
        """Starts every game afresh. The seed decides all deals and the opponent's play, after later resets too."""
        if seed is None and self._seeds is not None:
            seed = int(self._seeds.random() * 2**53)
        seed = _checks.seed(seed)
        self._seeds = random.Random(seed)
        return self._unpack(self._games.reset(seed))

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action in each game. If any is not legal, it raises IllegalMove and no game changes."""
        self._require_reset()
        actions = np.asarray(actions)
        if actions.shape != (self._size,):
            raise ValueError(f"actions must have shape ({self._size},), not {actions.shape}")
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must have an integer dtype, not {actions.dtype}")
        return self._unpack(self._games.step(actions.astype(np.int64, copy=False).tobytes()))

    def observe(self) -> Step:
        """Where the games stand, with no `done` or `rewards`. It recovers a step that Ctrl-C has cut off."""
        self._require_reset()
        return self._unpack(self._games.observe())

    def suggest(self, bot: str | os.PathLike[str]) -> NDArray[np.int64]:
        """The action that a bot would take in each game, from the mover's knowledge alone. No game changes."""
        player = _bots.check(bot, self._encoding.game)
        if callable(player):
            raise TypeError("the bot must be a name or a bot file; a policy of your own can be called on the step")
        self._require_reset()
        return np.array(self._games.suggest(player), np.int64)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a batch cannot be copied or pickled: make one in each process, or use a mazzo.Game")

    def _require_reset(self) -> None:
        if self._seeds is None:
            raise RuntimeError("call reset first")

    def _unpack(self, report: bytearray) -> Step:
        whole, size = np.frombuffer(report, np.int8), self._size
        masks = size * self._encoding.size
        statuses = masks + size * len(self._encoding.moves)
        seat, done, winner = whole[statuses:].reshape(size, 3).T.copy()
        observation, action_mask = whole[:masks].reshape(size, -1), whole[masks:statuses].reshape(size, -1)
        return Step(observation, action_mask, seat, done.view(np.bool_), REWARDS.take(winner, axis=0))
