"""One game behind PettingZoo's turn-based interface."""

import random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from mazzo import _bots, _checks
from mazzo._game import Game
from mazzo.envs._encoding import Bits, Encoding
from mazzo.envs._farama import MAX_STEPS, RENDER_MODES, any_seed, render

AGENTS = ("player_0", "player_1")


class Env(AECEnv[str, Any, Any]):
    """The agents are the seats. Every move is a step, and the last one brings the rewards: 1, 0 or -1."""

    _max_cycles = MAX_STEPS
    _moves = 0

    def __init__(
        self, encoding: Encoding, rules: dict[str, Any], render_mode: str | None, max_cycles: int | None
    ) -> None:
        if max_cycles is not None:
            self._max_cycles = _checks.whole("max_cycles", max_cycles, 1, MAX_STEPS)
        if render_mode not in [None, *RENDER_MODES]:
            raise ValueError(f"render_mode must be None or one of {RENDER_MODES}, not {render_mode!r}")
        self.metadata = {"name": f"{encoding.game}_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        sizes = {"observation": encoding.size, "action_mask": len(encoding.moves)}
        self.observation_spaces = {
            agent: spaces.Dict({key: spaces.Box(0, 1, (size,), np.int8) for key, size in sizes.items()})
            for agent in AGENTS
        }
        self.action_spaces = {agent: spaces.Discrete(len(encoding.moves)) for agent in AGENTS}
        self.state_space = spaces.Box(0, 1, (encoding.state_size,), np.int8)
        self._encoding = encoding
        self._rules = rules
        self._seeds = random.Random()
        self._dealt: Game | None = None

    @property
    def game(self) -> Game:
        """A copy of the game in play, hidden cards included."""
        return self._game.clone()

    @property
    def _game(self) -> Game:
        if self._dealt is None:
            raise RuntimeError("call reset first")
        return self._dealt

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals `mazzo.Game(seed=seed)`, or goes on from a copy of `options["game"]`.

        A seed also decides the games of later resets that give none.
        """
        given = (options or {}).get("game")
        if given is not None and not (isinstance(given, Game) and given.name == self._encoding.game):
            raise TypeError(f"options['game'] must be a mazzo.Game of {self._encoding.game}, not {given!r}")
        if seed is not None:
            seed = any_seed(seed)
            self._seeds.seed(seed)
        if seed is None or seed > _checks.MAX_SEED:
            seed = int(self._seeds.random() * 2**53)
        self._dealt = Game(self._encoding.game, seed=seed, **self._rules) if given is None else given.clone()
        self._moves = 0
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {} for agent in AGENTS}
        self.agent_selection = AGENTS[0]
        self._move_on()

    def step(self, action: SupportsIndex | None) -> None:
        """An action that is not legal raises IllegalMove and changes nothing."""
        if self._game.over or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._game.play(self._encoding.move(action))
        self._moves += 1
        self._move_on()

    def observe(self, agent: str) -> dict[str, Bits]:
        if agent not in AGENTS:
            raise ValueError(f"the agents are {AGENTS}, not {agent!r}")
        both = np.frombuffer(self._game._live.observe(AGENTS.index(agent)), np.int8)
        return {"observation": both[: self._encoding.size], "action_mask": both[self._encoding.size :]}

    def state(self) -> Bits:
        """The game with every card, for a critic."""
        return np.frombuffer(self._game._live.state(), np.int8)

    def suggest(self, bot: _bots.Bot) -> int:
        """The action that a bot would take for the selected agent."""
        return self._encoding.actions[self._game.suggest(bot)]

    def render(self) -> str | None:
        """The selected agent's view, without its history."""
        frames = render(self.render_mode, lambda: [self._game.view(AGENTS.index(self.agent_selection))])
        return frames[0] if frames else None

    def close(self) -> None:
        """There is nothing to release."""

    def _move_on(self) -> None:
        if (seat := self._game.turn) is not None:
            self.agent_selection = AGENTS[seat]
            if self._moves >= len(AGENTS) * self._max_cycles:
                self.truncations = dict.fromkeys(AGENTS, True)
        else:
            self.terminations = dict.fromkeys(AGENTS, True)
            self.infos = {agent: {"points": self._game.totals} for agent in AGENTS}
            if (winner := self._game.winner) is not None:
                self.rewards = {AGENTS[winner]: 1.0, AGENTS[1 - winner]: -1.0}
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


def ordered(env: Env) -> AECEnv[str, Any, Any]:
    """The environment, with PettingZoo's errors for calls that come before `reset`."""
    return OrderEnforcingWrapper(env)
