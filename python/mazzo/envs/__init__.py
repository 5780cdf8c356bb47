"""Environments for reinforcement learning. A version never changes its observations, actions or rewards."""

import importlib.util
from typing import TYPE_CHECKING

from mazzo._core import GAMES
from mazzo.envs import briscola_v0, cactus_v0
from mazzo.envs._batch import Batch, Step

__all__ = ["Batch", "Step", "briscola_v0", "cactus_v0"]

# Batches and bots work without these two, and not every version of Python has PettingZoo.
if importlib.util.find_spec("gymnasium"):
    import gymnasium

    for _game in GAMES:
        gymnasium.register(
            f"mazzo/{_game}-v0",
            "mazzo.envs._gymnasium:SingleEnv",
            vector_entry_point="mazzo.envs._gymnasium:BatchEnv",
            kwargs={"game": _game},
        )

if TYPE_CHECKING or importlib.util.find_spec("pettingzoo"):
    import pettingzoo

    from mazzo.envs._aec import Env

    __all__ += ["Env"]
    pettingzoo.register("aec", "mazzo/briscola-v0", briscola_v0.env)
    pettingzoo.register("aec", "mazzo/cactus-v0", cactus_v0.env)
