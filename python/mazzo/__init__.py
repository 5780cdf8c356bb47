"""Briscola and Cactus for game-AI research: games to step, bots to play, and environments to train in."""

import importlib
from typing import TYPE_CHECKING

from mazzo._bots import Bot, Turn
from mazzo._coach import coach
from mazzo._core import VERSION as _VERSION
from mazzo._core import IllegalMove
from mazzo._game import Game
from mazzo._review import review
from mazzo._serve import serve
from mazzo._simulate import merge, simulate
from mazzo._tips import with_tips
from mazzo._views import advise

__all__ = [
    "Bot",
    "Game",
    "IllegalMove",
    "Turn",
    "advise",
    "coach",
    "envs",
    "merge",
    "review",
    "serve",
    "simulate",
    "with_tips",
]
__version__ = _VERSION

if TYPE_CHECKING:
    from mazzo import envs
else:

    def __getattr__(name: str) -> object:
        # NumPy and PettingZoo would slow the start of every served bot.
        if name == "envs":
            return importlib.import_module("mazzo.envs")
        raise AttributeError(f"module 'mazzo' has no attribute {name!r}")
