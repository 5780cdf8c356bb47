"""Trains a Briscola agent with MaskablePPO, and enters it in a tournament. It needs sb3-contrib, and `briscola`.

python ppo.py          trains, writes ppo.zip, and runs the tournament
python ppo.py serve    is the trained agent as an exec: bot
"""

import shlex
import subprocess
import sys
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

import mazzo
from mazzo.envs import briscola_v0

STEPS = 4_000_000


class Tables(VecEnv):  # type: ignore[misc, unused-ignore]
    """A batch in the shape that Stable-Baselines3 expects."""

    def __init__(self, size: int, opponent: str) -> None:
        self.batch = briscola_v0.batch(size, opponent=opponent)
        super().__init__(size, spaces.Box(0, 1, (briscola_v0.SIZE,), np.int8), spaces.Discrete(40))

    def reset(self) -> Any:
        self.now = self.batch.reset(seed=1)
        return self.now.observation

    def step_async(self, actions: Any) -> None:
        self.now = self.batch.step(actions)

    def step_wait(self) -> Any:
        return self.now.observation, self.now.rewards[:, 0], self.now.done, [{}] * self.num_envs

    def env_method(self, *_: Any, **__: Any) -> Any:
        """MaskablePPO calls only `action_masks`."""
        return self.now.action_mask

    def get_attr(self, *_: Any, **__: Any) -> Any:
        return [None] * self.num_envs

    set_attr = env_is_wrapped = close = get_attr


def train() -> None:
    tables = Tables(1024, opponent="novice")
    model = MaskablePPO("MlpPolicy", tables, 2e-3, n_steps=20, batch_size=2048, n_epochs=2, gamma=1, seed=1)
    model.learn(STEPS).save("ppo.zip")
    agent = "exec:" + shlex.join([sys.executable, sys.argv[0], "serve"])
    # The timeout also gives each copy of the agent time to import PyTorch.
    flags = ["--games", "1000", "--move-timeout", "60"]
    subprocess.run(["briscola", "tournament", agent, "random", "novice", "heuristic", *flags], check=True)


def serve() -> None:
    # The tournament runs one copy for each thread and seat.
    torch.set_num_threads(1)
    model = MaskablePPO.load("ppo.zip")
    mazzo.serve(briscola_v0.bot(lambda seen, mask: model.predict(seen, action_masks=mask, deterministic=True)[0]))


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["serve"] else train()
