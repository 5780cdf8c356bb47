"""Both games for OpenSpiel. Importing this registers `mazzo_briscola` and `mazzo_cactus`.

The first chance node chooses who starts. Each later one deals a card, numbered as Briscola's actions are.

The observation string is the player's view. The information state string has perfect recall, and so has Briscola's
information state tensor. Cactus is too long to have that tensor. `resample_from_infostate` is uniform, and works
anywhere but at a chance node.

Briscola's parameter `endgame` lists the face-up card and then every card played, joined by "-", with seat 0 leading
first. One chance node then deals any hands that fit, each as likely as any other.
"""

import importlib.util

if importlib.util.find_spec("pyspiel") is None:
    raise ImportError("mazzo.openspiel needs OpenSpiel: install mazzo with its extra, as mazzo[openspiel]")

from mazzo.openspiel._bots import from_spiel, to_spiel
from mazzo.openspiel._game import endgame_of, state_of

__all__ = ["endgame_of", "from_spiel", "state_of", "to_spiel"]
