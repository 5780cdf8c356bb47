"""Many games that step together."""

import copy
import os
import random
from dataclasses import dataclass
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazzo import _bots, _checks
from mazzo.envs._encoding import Bits, Encoding
from mazzo.envs._games import REWARDS, Games, Opponents, Report


@dataclass(frozen=True, slots=True)
class Step:
    """Where each game of a batch stands. The arrays are the caller's to keep, and the first axis is the game."""

    observation: Bits
    """What the seat to move sees."""
    action_mask: Bits
    """1 for each of its legal actions."""
    seat: NDArray[np.int8]
    """The seat to move: always 0 against an opponent."""
    done: NDArray[np.bool_]
    """Whether a game has just ended. The fields above are then those of the next game."""
    rewards: NDArray[np.float32]
    """For seats 0 and 1, the result of the game that has just ended: 1, 0 or -1."""
    points: NDArray[np.int16]
    """For seats 0 and 1, that game's final totals."""
    opponent: NDArray[np.int16]
    """The place in the pool of that game's opponent, or of the present one's where none has ended."""


class Batch:
    """Games on one thread and without the GIL. Who starts each is drawn at random."""

    def __init__(self, encoding: Encoding, rules: dict[str, Any], size: int, opponent: Opponents | None) -> None:
        self._games = Games(encoding, rules, size, opponent, is_gymnasium=False)
        self._seed: int | None = None

    def __len__(self) -> int:
        return self._games.size

    def reset(self, seed: SupportsIndex | None = None) -> Step:
        """Starts every game afresh. The seed decides all deals, opponents and their play, after later resets too."""
        if seed is None and self._seed is not None:
            seed = int(random.Random(self._seed).random() * 2**53)
        self._seed = _checks.seed(seed)
        return _step(self._games.reset(self._seed))

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action in each game. If any is not legal, it raises IllegalMove and no game changes."""
        return _step(self._games.step(actions))

    def observe(self) -> Step:
        """Where the games stand. It finishes a step that Ctrl-C or an opponent's exception has cut off."""
        return _step(self._games.report())

    def state(self) -> Bits:
        """Each game with every card, for a critic."""
        return self._games.state()

    def suggest(self, bot: str | os.PathLike[str]) -> NDArray[np.int64]:
        """The action that a bot would take in each game, from the mover's knowledge alone. No game changes."""
        player = _bots.check(bot, self._games.encoding.game)
        if callable(player):
            raise TypeError("the bot must be a name or a bot file; a policy of your own can be called on the step")
        return self._games.suggest(player)

    def __copy__(self) -> Self:
        """Its games are its own, and its opponents are the same functions."""
        twin = object.__new__(type(self))
        twin._games, twin._seed = copy.copy(self._games), self._seed
        return twin


def _step(report: Report) -> Step:
    observation, action_mask, seat, ending, opponent, points = report
    rewards = REWARDS.take(ending, axis=0)
    return Step(observation, action_mask, seat.astype(np.int8), ending != 0, rewards, points, opponent)
