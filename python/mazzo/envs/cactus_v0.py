"""Cactus, version 0.

A, OWN and THEIRS are slots in a player's field of cards, and count from 1 to 16.

    Actions                  Moves
    0 to 5                   peek 1 2, 1 3, 1 4, 2 3, 2 4, 3 4
    5 + A                    match A
    22                       draw
    22 + A, 38 + A, 54 + A   replace A, spy A, look A
    54 + 16 * OWN + THEIRS   swap OWN THEIRS
    327, 328, 329            discard, end, cactus

In an observation, a field is 16 slots of 12 elements. The first ten are the card's value from 0 to 9, one-hot, if the
seat knows it. The eleventh marks a card that the seat does not know, and the twelfth a card that the opponent has
seen. An empty slot is all zeros. A count is a number in unary: that many ones, or as many as fit.

    Part          Start  Size  Ones
    own_field         0   192  The seat's field
    their_field     192   192  The opponent's field
    drawn           384    10  The value of the drawn card, while this seat holds it
    top             394    10  The value on top of the pile
    pile            404    40  For each value from 0, a count up to 4 of its cards in the pile
    stock           444    40  A count of the cards in the stock
    turns           484    32  A count of this round's turns, both players'
    phase           516     5  What the seat to move must do next, one-hot: peek; match or draw; draw after a match;
                               play the drawn card; or end the turn
    caller          521     2  This seat has called Cactus, or the opponent has
    limit           523    64  In a match, a count of the limit
    own_room        587    64  In a match, a count of the limit minus the seat's total
    their_room      651    64  The same for the opponent
    free_discard    715     1  The house rule is on
    to_move         716     1  It is this seat's move

A state holds both seats' observations, then the `stock` in drawing order, `field_0` and `field_1`, one-hot by value.
"""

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
