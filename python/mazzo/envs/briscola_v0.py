"""Briscola, version 0.

A card's action, and its index in a part of an observation, is 10 * suit + number - 1. The suits c, d, b and s are 0
to 3. A count is a number in unary: that many ones, or as many as fit.

    Part          Start  Size  Ones
    hand              0    40  The seat's cards
    table            40    40  The card led to the current trick
    winners          80    40  The cards of the hand that would take that trick, if the seat is to answer
    taken           120    40  The cards of finished tricks
    face_up         160    40  The card that was turned up, even after it is drawn
    trump_suit      200     4  The suit of that card
    draws           204    17  A count of the cards that each seat has yet to draw
    own_points      221    61  A count of the seat's points
    their_points    282    61  A count of the opponent's points
    to_move         343     1  It is this seat's move

A state holds both seats' observations, and then the `stock` in drawing order, one-hot by card.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mazzo._bots import Function
from mazzo.envs._batch import Batch
from mazzo.envs._encoding import Encoding, Policy, agent
from mazzo.envs._games import Opponents

if TYPE_CHECKING:
    from pettingzoo import AECEnv

    from mazzo.envs._aec import Env

__all__ = ["ACTIONS", "LAYOUT", "SIZE", "STATE_LAYOUT", "STATE_SIZE", "batch", "bot", "env", "raw_env"]

_ENCODING = Encoding("briscola")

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


def env(*, render_mode: str | None = None, max_cycles: int | None = None) -> AECEnv[str, Any, Any]:
    """A PettingZoo environment. `max_cycles` truncates a game after twice so many moves."""
    from mazzo.envs._aec import ordered

    return ordered(raw_env(render_mode=render_mode, max_cycles=max_cycles))


def raw_env(*, render_mode: str | None = None, max_cycles: int | None = None) -> Env:
    """The same without a wrapper."""
    from mazzo.envs._aec import Env

    return Env(_ENCODING, {}, render_mode, max_cycles)


def batch(size: int, *, opponent: Opponents | None = None) -> Batch:
    """So many games at once, in which the caller plays both seats or else seat 0 against a bot or a pool."""
    return Batch(_ENCODING, {}, size, opponent)


def bot(policy: Policy, *, batch: int | None = None) -> Function:
    """A bot that plays `policy(observation, action_mask)`, for `simulate`, `suggest` and `serve`.

    With `batch`, the policy takes arrays with a row for each of up to so many games, and returns an action for each.
    """
    return agent(_ENCODING, policy, batch)
