"""One agent against bots, behind Gymnasium's interfaces."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, Unpack

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from mazzo import _checks
from mazzo.envs._encoding import Bits, Encoding
from mazzo.envs._farama import MAX_STEPS, RENDER_MODES, any_seed, render
from mazzo.envs._games import ILLEGAL_ACTION, REWARDS, Games, Opponents, Report, Start

Info = dict[str, Any]
Flags = NDArray[np.bool_]

OWN_REWARDS = REWARDS[:, 0].copy()
METADATA = {"render_modes": RENDER_MODES, "render_fps": 1}


def _games(game: str, size: int, opponent: Opponents, rules: _checks.Rules) -> Games:
    if opponent is None:
        raise TypeError("a Gymnasium environment needs an opponent; a batch lets you play both seats")
    return Games(Encoding(game), _checks.rules(game, rules), size, opponent, is_gymnasium=True)


def _render_mode(mode: str | None) -> str | None:
    if mode not in [None, *RENDER_MODES]:
        # Stable-Baselines3 asks for "rgb_array", and does without it only after a TypeError.
        raise TypeError(f"render_mode must be None or one of {RENDER_MODES}, not {mode!r}")
    return mode


def _game_seed(seed: int | None, rng: np.random.Generator) -> int:
    """A seed that is too long for a game only seeds `rng`, so `np_random_seed` repeats a reset that had none."""
    return int(rng.integers(2**53)) if seed is None or seed > _checks.MAX_SEED else seed


def _bits(size: int) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (size,), np.int8)


def _info(report: Report) -> Info:
    return {
        "action_mask": report.action_mask,
        "illegal_action": report.ending == ILLEGAL_ACTION,
        "points": report.points,
        "opponent": report.opponent,
    }


def _held_by(games: Flags, info: Info) -> Info:
    """A vector says under `_key` which games have a `key`."""
    return info | {f"_{key}": games.copy() for key in info}


class SingleEnv(gymnasium.Env[Bits, Any]):
    """The agent has seat 0. An illegal action loses the game."""

    metadata = METADATA

    def __init__(
        self,
        game: str,
        *,
        opponent: Opponents = "heuristic",
        render_mode: str | None = None,
        **rules: Unpack[_checks.Rules],
    ) -> None:
        self.render_mode = _render_mode(render_mode)
        self._games = _games(game, 1, opponent, rules)
        self.observation_space = _bits(self._games.encoding.size)
        self.state_space = _bits(self._games.encoding.state_size)
        self.action_space = spaces.Discrete(len(self._games.encoding.moves))
        self._is_in_play = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bits, Info]:
        super().reset(seed=seed)
        return self._shown(self._games.reset(_game_seed(seed, self.np_random)))

    def step(self, action: SupportsIndex) -> tuple[Bits, float, bool, bool, Info]:
        if not self._is_in_play:
            raise gymnasium.error.ResetNeeded("there is no game in play: call reset")
        report = self._games.step(np.reshape(np.asarray(action), -1))
        observation, info = self._shown(report)
        return observation, float(OWN_REWARDS[report.ending[0]]), bool(report.ending[0]), False, info

    def action_masks(self) -> Flags:
        """The legal actions, as MaskablePPO asks for them."""
        return self._games.action_masks().reshape(-1)

    def state(self) -> Bits:
        """The game with every card, for a critic."""
        return self._games.state().reshape(-1)

    def render(self) -> Any:
        """The agent's view, without its history."""
        frames = render(self.render_mode, self._games.views)
        return frames[0] if frames else None

    def close(self) -> None:
        self._games.close()

    def _shown(self, report: Report) -> tuple[Bits, Info]:
        self._is_in_play = not report.ending[0]
        if self.render_mode == "human":
            self.render()
        info = {key: rows[0] if rows.ndim > 1 else rows.item() for key, rows in _info(report).items()}
        return report.observation[0], info


class BatchEnv(VectorEnv[Bits, Any, Any]):
    """Many such games over one batch, which end and begin as those of a `SyncVectorEnv` do."""

    metadata = METADATA

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        opponent: Opponents = "heuristic",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **rules: Unpack[_checks.Rules],
    ) -> None:
        self.render_mode = _render_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        # As in `gymnasium.make`, -1 is no limit.
        most_steps = MAX_STEPS if max_episode_steps in (None, -1) else max_episode_steps
        self._most_steps = _checks.whole("max_episode_steps", most_steps, 1, MAX_STEPS)
        self._games = _games(game, num_envs, opponent, rules)
        self.num_envs = self._games.size
        self.single_observation_space = _bits(self._games.encoding.size)
        self.single_state_space = _bits(self._games.encoding.state_size)
        self.single_action_space = spaces.Discrete(len(self._games.encoding.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Bits, Info]:
        """Deals every game, or those of `options["reset_mask"]`.

        With a list of seeds, each place begins with the game that a single environment has with its seed.
        """
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {chosen.dtype} of shape {chosen.shape}")
        starts = self._starts_of_each(seed) if np.iterable(seed) else self._starts_of_all(seed)
        report = self._games.restart([starts[place] for place in np.flatnonzero(chosen)])
        self.closed = False
        self._note_new(chosen)
        return self._shown(report, chosen)

    def step(self, actions: ArrayLike) -> tuple[Bits, NDArray[np.float32], Flags, Flags, Info]:
        replaced = np.flatnonzero(self._ended).tolist()
        if replaced and self.autoreset_mode is AutoresetMode.DISABLED:
            raise gymnasium.error.ResetNeeded(f"game {replaced[0]} has ended: call reset with a reset_mask")
        report = self._games.step(actions, replaced)
        self._steps += 1
        self._note_new(self._ended)
        rewards, terminated = OWN_REWARDS.take(report.ending), report.ending != 0
        truncated = self._steps >= self._most_steps
        self._ended = terminated | truncated
        final: Info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._ended.any():
            final = self._final_info(report)
            report = self._games.deal_next(np.flatnonzero(self._ended).tolist())
            self._note_new(self._ended)
        observation, info = self._shown(report, np.ones(self.num_envs, np.bool_))
        return observation, rewards, terminated, truncated, info | final

    def action_masks(self) -> Flags:
        """The legal actions of each game."""
        return self._games.action_masks()

    def state(self) -> Bits:
        """Each game with every card, for a critic."""
        return self._games.state()

    def render(self) -> Any:
        """The agent's view of each game, without its history."""
        return render(self.render_mode, self._games.views)

    def close_extras(self, **_: Any) -> None:
        self._games.close()

    def _starts_of_all(self, given: object) -> list[Start]:
        seed = None if given is None else any_seed(given)
        super().reset(seed=seed)
        seed = _game_seed(seed, self.np_random)
        return [(place, seed, place) for place in range(self.num_envs)]

    def _starts_of_each(self, given: Any) -> list[Start]:
        if len(given) != self.num_envs:
            raise ValueError(f"a list must have a seed for each of the {self.num_envs} games, not {len(given)}")
        seeds = [None if seed is None else any_seed(seed) for seed in given]
        if entropy := [seed for seed in seeds if seed is not None]:
            self.np_random = np.random.default_rng(entropy)
        rngs = (self.np_random if seed is None else np.random.default_rng(seed) for seed in seeds)
        return [(place, game_seed, 0) for place, game_seed in enumerate(map(_game_seed, seeds, rngs))]

    def _note_new(self, games: Flags) -> None:
        self._steps[games] = 0
        self._ended = self._ended & ~games

    def _final_info(self, report: Report) -> Info:
        observations = np.full(self.num_envs, None, object)
        for place in np.flatnonzero(self._ended):
            observations[place] = report.observation[place].copy()
        return _held_by(self._ended, {"final_obs": observations, "final_info": _held_by(self._ended, _info(report))})

    def _shown(self, report: Report, games: Flags) -> tuple[Bits, Info]:
        if self.render_mode == "human":
            self.render()
        return report.observation, _held_by(games, _info(report))
