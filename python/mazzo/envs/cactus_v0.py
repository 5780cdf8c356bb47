"""Cactus, version 0."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

from mazzo import _checks
from mazzo._bots import Function
from mazzo.envs._batch import Batch
from mazzo.envs._encoding import Encoding, Policy, agent
from mazzo.envs._games import Opponents

if TYPE_CHECKING:
    from pettingzoo import AECEnv

    from mazzo.envs._aec import Env

__all__ = ["ACTIONS", "LAYOUT", "SIZE", "STATE_LAYOUT", "STATE_SIZE", "batch", "bot", "env", "raw_env"]

_ENCODING = Encoding("cactus")

ACTIONS = _ENCODING.moves
"""The move of each action."""
LAYOUT = _ENCODING.layout
"""Where each part of an observation lies."""
SIZE = _ENCODING.size
"""The length of an observation."""
STATE_LAYOUT = _ENCODING.state_layout
"""Where each part of a state lies."""
STATE_SIZE = _ENCODING.state_size
"""The length of a state."""


def env(
    *, render_mode: str | None = None, max_cycles: int | None = None, **rules: Unpack[_checks.Rules]
) -> AECEnv[str, Any, Any]:
    """A PettingZoo environment. `max_cycles` truncates a game after twice so many moves."""
    from mazzo.envs._aec import ordered

    return ordered(raw_env(render_mode=render_mode, max_cycles=max_cycles, **rules))


def raw_env(*, render_mode: str | None = None, max_cycles: int | None = None, **rules: Unpack[_checks.Rules]) -> Env:
    """The same without a wrapper."""
    from mazzo.envs._aec import Env

    return Env(_ENCODING, _checks.rules("cactus", rules), render_mode, max_cycles)


def batch(size: int, *, opponent: Opponents | None = None, **rules: Unpack[_checks.Rules]) -> Batch:
    """So many games at once, in which the caller plays both seats or else seat 0 against a bot or a pool."""
    return Batch(_ENCODING, _checks.rules("cactus", rules), size, opponent)


def bot(policy: Policy, *, batch: int | None = None) -> Function:
    """A bot that plays `policy(observation, action_mask)`, for `simulate`, `suggest` and `serve`.

    With `batch`, the policy takes arrays with a row for each of up to so many games, and returns an action for each.
    """
    return agent(_ENCODING, policy, batch)
