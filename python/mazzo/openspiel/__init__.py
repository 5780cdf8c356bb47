"""Both games for OpenSpiel. Importing this registers `mazzo_briscola` and `mazzo_cactus`."""

import importlib.util

if importlib.util.find_spec("pyspiel") is None:
    raise ImportError("mazzo.openspiel needs OpenSpiel: install mazzo with its extra, as mazzo[openspiel]")

from mazzo.openspiel._bots import from_spiel, to_spiel
from mazzo.openspiel._game import endgame_of, state_of

__all__ = ["endgame_of", "from_spiel", "state_of", "to_spiel"]
