"""Strategies in words, on top of any bot."""

import json
import os
import reprlib
import warnings
from collections.abc import Iterable
from collections.abc import Set as AbstractSet

from mazzo import _bots, _core


class Tipped:
    """A function beneath some tips. `simulate` takes the two apart, and follows the tips natively."""

    def __init__(self, base: _bots.Function, tips: list[str], name: str) -> None:
        self.base, self.tips, self.__name__ = base, tips, name
        self._text = json.dumps({"tips": tips})
        if hasattr(base, "_mazzo_game"):
            self._mazzo_game = base._mazzo_game

    def __call__(self, turn: _bots.Turn) -> str:
        legal, plainest = turn.sample()._live.narrow(self._text)
        if not legal:
            return plainest
        ruled_out = [move for move in turn.legal if move not in legal]
        message = {"view": turn.view, "legal": legal, "ruled_out": ruled_out, "seed": turn.seed, "params": turn.params}
        move = _bots.ask(self.base, turn.game, turn.rules, message)
        return move if move in legal else plainest


def with_tips(
    bot: _bots.Bot | None, tips: Iterable[str], *, name: str | None = None, memory: float | None = None
) -> _bots.Bot:
    """A bot that plays the first of these tips that fits, and otherwise as `bot` does.

    Args:
        bot: Any bot, or None for the plainest play.
        tips: Such as "never lead trump if trick < 11". The command `briscola tips` or `cactus tips` lists their words.
        name: Its name in summaries and records.
        memory: In Cactus, the chance that it still remembers a card a turn later. `bot` must be no function.
    """
    texts = listed(tips)
    if not isinstance(name, str | None):
        raise TypeError(f"name must be text, not {reprlib.repr(name)}")
    if bot is None or isinstance(bot, str | os.PathLike):
        base = None if bot is None else os.fsdecode(bot)
        spec = {"base": base, "tips": texts, "name": name, "memory": None if memory is None else float(memory)}
        return _checked(json.dumps(spec, allow_nan=False), _core.GAMES)
    if not callable(bot):
        raise TypeError(f"a bot must be a name, a path or a function, not {reprlib.repr(bot)}")
    if memory is not None:
        raise ValueError("a function is told all that its seat has seen, so tips over it take no memory")
    _checked(json.dumps({"tips": texts}), [bot._mazzo_game] if hasattr(bot, "_mazzo_game") else _core.GAMES)
    name = name or f"{_bots.name_of(bot)}+tips"
    return Tipped(bot.base, texts + bot.tips, name) if isinstance(bot, Tipped) else Tipped(bot, texts, name)


def listed(tips: Iterable[str]) -> list[str]:
    if isinstance(tips, str | bytes | AbstractSet) or not isinstance(tips, Iterable):
        raise TypeError(f"tips must be a list of tips in their order, not {reprlib.repr(tips)}")
    texts = list(tips)
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"a tip must be text, not {reprlib.repr(text)}")
    return texts


def _checked(spec: str, games: Iterable[str]) -> str:
    """The tips, if they are right for some game. If not, the error says what is wrong for each."""
    errors = []
    for game in games:
        try:
            cautions = _core.check_tips(game, spec)
        except ValueError as error:
            errors.append(str(error))
            continue
        for caution in cautions:
            warnings.warn(caution, stacklevel=3)
        return spec
    raise ValueError("\n".join(dict.fromkeys(errors)))
