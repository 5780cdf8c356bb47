"""Bots of either library in the games of the other."""

import random
from collections.abc import Callable
from typing import Any, SupportsIndex

import pyspiel

from mazzo import _bots, _checks
from mazzo.openspiel._game import State, state_of


class SpielBot(pyspiel.Bot):
    def __init__(self, bot: _bots.Bot, seed: int) -> None:
        pyspiel.Bot.__init__(self)
        self._bot = bot
        self._seeds = random.Random(seed)
        self.restart()

    def restart(self) -> None:
        # One seed serves a whole game, so that a forgetful bot goes on forgetting the same cards.
        self._seed = self._seeds.getrandbits(53)

    def restart_at(self, state: State) -> None:
        self.restart()

    def step(self, state: State) -> int:
        return int(state.get_game().encoding.actions[state._game_so_far(self._seed).suggest(self._bot)])


def to_spiel(bot: _bots.Bot, seed: SupportsIndex | None = None) -> SpielBot:
    """A mazzo bot as a `pyspiel.Bot`, for either seat. It draws a new seed from `seed` whenever it is restarted."""
    return SpielBot(bot, _checks.seed(seed))


def from_spiel(make: Callable[[Any, int, int], Any], *, name: str | None = None) -> _bots.Function:
    """An OpenSpiel bot as a mazzo bot. At each turn, `make(game, player, seed)` makes it, and it takes one step.

    The state that it is given fits its view, and the hidden cards there are not the real ones.
    """
    if not callable(make):
        raise TypeError("from_spiel takes a function that makes the bot, as in lambda game, player, seed: ...")

    def play(turn: _bots.Turn) -> str:
        state = state_of(turn.sample())
        game = state.get_game()
        return str(game.encoding.move(make(game, state.current_player(), turn.seed % 2**31).step(state)))

    play.__name__ = name or _bots.name_of(make)
    return play
