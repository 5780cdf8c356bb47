"""Bots as Python sees them: a name, or a function from a turn to a move."""

import functools
import json
import os
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, SupportsIndex, TypeAlias

import mazzo
from mazzo import _checks
from mazzo._core import IllegalMove, Worlds


class _Sampler:
    """Room for the worlds of a turn's view, which are worked out once and are none of its fields."""

    __slots__ = ("_worlds",)
    _worlds: Worlds


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn(_Sampler):
    """What a bot is told when it has a choice. It holds all that the seat knows, so a bot needs no state.

    Attributes:
        game, rules: What is being played, as in a record.
        view: The seat's view, in the form of the bot protocol.
        legal: Two or more moves, without any that tips above the bot have ruled out.
        seed: For the bot's own random numbers: the run's seed reproduces it, and it tells nothing of the deal.
        params: Under `serve`, the parameters that the bot's file declares.
    """

    game: str
    rules: dict[str, Any]
    view: dict[str, Any]
    legal: list[str]
    seed: int
    params: dict[str, float] = field(default_factory=dict)

    def sample(self, seed: SupportsIndex | None = None) -> "mazzo.Game":
        """A whole game that fits the view, as `Game.from_view` makes it. The seed is the turn's, unless one is given."""
        try:
            worlds = self._worlds
        except AttributeError:
            worlds = Worlds(self.game, json.dumps(self.rules), _checks.to_json(self.view))
            object.__setattr__(self, "_worlds", worlds)
        return mazzo.Game._of(worlds.sample(self.seed if seed is None else _checks.seed(seed)))

    def suggest(self, bot: "Bot") -> str:
        """The move that another bot would make in this turn."""
        return self.sample().suggest(bot)


_set_game, _set_rules, _set_view, _set_legal, _set_seed, _set_params = (
    getattr(Turn, slot.name).__set__ for slot in fields(Turn)
)

Function: TypeAlias = Callable[[Turn], str]
Bot: TypeAlias = str | os.PathLike[str] | Function
"""Whatever `--bots` takes, such as "champion" or "heuristic:call_lead=3", or a function."""


class Batched:
    """A function bot that `simulate` asks about up to `size` games at once."""

    size: int

    def __call__(self, turn: Turn) -> str:
        raise NotImplementedError

    def answer_rows(self, rows: tuple[bytearray, bytearray, bytes]) -> bytes:
        """An action for each observation, mask and game. The games and the actions are native 64-bit integers."""
        raise NotImplementedError


def check(bot: Bot, game: str) -> str | Function:
    """The bot as text or as a function, unless it is neither or was made for the other game."""
    if isinstance(bot, str | os.PathLike):
        return os.fsdecode(bot)
    if not callable(bot):
        raise TypeError(f"a bot must be a name, a path or a function, not {reprlib.repr(bot)}")
    if (plays := getattr(bot, "_mazzo_game", game)) != game:
        raise ValueError(f"bot {name_of(bot)} plays {plays}, not {game}")
    return bot


def name_of(bot: Callable[..., object]) -> str:
    """A name that is the same in every process, so that shards can be merged."""
    if isinstance(bot, functools.partial):
        return name_of(bot.func)
    return str(getattr(bot, "__name__", type(bot).__name__))


def describe(bot: str | Function) -> dict[str, object]:
    """The bot as the native module reads it."""
    if isinstance(bot, Batched):
        return {"batch": [name_of(bot), bot.size]}
    return {"named": bot} if isinstance(bot, str) else {"function": name_of(bot)}


def answerers(
    bots: Sequence[str | Function], game: str, rules: dict[str, Any]
) -> dict[int, Callable[[Any], str | bytes]]:
    """By its place among the bots, what answers the native module's questions for each function."""
    return {
        place: bot.answer_rows if isinstance(bot, Batched) else functools.partial(ask, bot, game, rules)
        for place, bot in enumerate(bots)
        if not isinstance(bot, str)
    }


def ask(bot: Function, game: str, rules: dict[str, Any], message: dict[str, Any]) -> str:
    """The bot's answer to a move message of the protocol."""
    view, legal = message["view"], message["legal"]
    # The constructor of a frozen dataclass would take a fifth of the time of a simple bot's move.
    turn = object.__new__(Turn)
    _set_game(turn, game)
    _set_rules(turn, rules.copy())
    _set_view(turn, view)
    _set_legal(turn, legal.copy())
    _set_seed(turn, message["seed"])
    _set_params(turn, message["params"])
    try:
        move = bot(turn)
        if not isinstance(move, str) or (move not in legal and move not in message.get("ruled_out", ())):
            raise IllegalMove(f"bot {name_of(bot)} played {reprlib.repr(move)}, and the legal moves were {legal}")
    except Exception as error:
        error.add_note(f"Bot {name_of(bot)} was choosing a move in this view: {view}")
        raise
    return str(move)
