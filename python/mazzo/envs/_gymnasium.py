"""One agent against bots, behind Gymnasium's interfaces."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from mazzo import _checks
from mazzo.envs._encoding import Bits, Encoding
from mazzo.envs._games import ILLEGAL_ACTION, REWARDS, Games, Opponents, Report

Info = dict[str, Any]
Flags = NDArray[np.bool_]

OWN_REWARDS = REWARDS[:, 0].copy()


def _games(
    game: str,
    size: int,
    *,
    opponent: Opponents = "heuristic",
    limit: int | None = None,
    free_discard: bool = False,
    render_mode: None = None,
) -> Games:
    if render_mode is not None:
        raise TypeError("these environments have no render_mode; PettingZoo's do")
    if opponent is None:
        raise TypeError("a Gymnasium environment needs an opponent; a batch lets you play both seats")
    return Games(Encoding(game), _checks.rules(game, limit, free_discard), size, opponent, is_gymnasium=True)


def _bits(size: int) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (size,), np.int8)


def _info(report: Report) -> Info:
    return {
        "action_mask": report.action_mask,
        "illegal_action": report.ending == ILLEGAL_ACTION,
        "points": report.points,
        "opponent": report.opponent,
    }


class SingleEnv(gymnasium.Env[Bits, Any]):
    """The agent has seat 0. An illegal action loses the game."""

    def __init__(self, game: str, **settings: Any) -> None:
        self._games = _games(game, 1, **settings)
        self.observation_space = _bits(self._games.encoding.size)
        self.state_space = _bits(self._games.encoding.state_size)
        self.action_space = spaces.Discrete(len(self._games.encoding.moves))
        self._latest: Report | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bits, Info]:
        super().reset(seed=seed)
        return self._shown(self._games.reset(self.np_random.integers(2**53) if seed is None else seed))

    def step(self, action: SupportsIndex) -> tuple[Bits, float, bool, bool, Info]:
        if self._latest is None or self._latest.ending[0]:
            raise gymnasium.error.ResetNeeded("there is no game in play: call reset")
        report = self._games.step(np.reshape(np.asarray(action), -1))
        observation, info = self._shown(report)
        return observation, float(OWN_REWARDS[report.ending[0]]), bool(report.ending[0]), False, info

    def action_masks(self) -> Flags:
        """The legal actions, as MaskablePPO asks for them."""
        return np.array((self._latest or self._games.report()).action_mask[0], np.bool_)

    def state(self) -> Bits:
        """The game with every card, for a critic."""
        return self._games.state().reshape(-1)

    def _shown(self, report: Report) -> tuple[Bits, Info]:
        self._latest = report
        info = {key: rows[0] if rows.ndim > 1 else rows.item() for key, rows in _info(report).items()}
        return report.observation[0], info


class BatchEnv(VectorEnv[Bits, Any, Any]):
    """Many such games over one batch. The step after a game's last ignores its action, and deals the next."""

    def __init__(self, game: str, num_envs: int = 1, **settings: Any) -> None:
        self._games = _games(game, num_envs, **settings)
        self.metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = self._games.size
        self.single_observation_space = _bits(self._games.encoding.size)
        self.single_state_space = _bits(self._games.encoding.state_size)
        self.single_action_space = spaces.Discrete(len(self._games.encoding.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._latest: Report | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bits, Info]:
        if options and "reset_mask" in options:
            raise ValueError("the games are reset all together, so there is no reset_mask")
        super().reset(seed=None if seed is None else _checks.seed(seed))
        return self._shown(self._games.reset(self.np_random.integers(2**53) if seed is None else seed))

    def step(self, actions: ArrayLike) -> tuple[Bits, NDArray[np.float32], Flags, Flags, Info]:
        report = self._games.step(actions)
        observation, info = self._shown(report)
        return observation, OWN_REWARDS.take(report.ending), report.ending != 0, np.zeros(self.num_envs, np.bool_), info

    def action_masks(self) -> Flags:
        """The legal actions of each game."""
        return (self._latest or self._games.report()).action_mask.astype(np.bool_)

    def state(self) -> Bits:
        """Each game with every card, for a critic."""
        return self._games.state()

    def _shown(self, report: Report) -> tuple[Bits, Info]:
        self._latest = report
        info = _info(report)
        # Gymnasium says under `_key` which games have a `key`.
        return report.observation, info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
