"""Environments for reinforcement learning. A version never changes its observations, actions or rewards."""

import pettingzoo

from mazzo.envs import briscola_v0, cactus_v0
from mazzo.envs._aec import Env
from mazzo.envs._batch import Batch, Step

__all__ = ["Batch", "Env", "Step", "briscola_v0", "cactus_v0"]

pettingzoo.register("aec", "mazzo/briscola-v0", briscola_v0.env)
pettingzoo.register("aec", "mazzo/cactus-v0", cactus_v0.env)
