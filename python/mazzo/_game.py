"""One game, stepped a move at a time."""

import json
import os
import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, SupportsIndex, Unpack

from mazzo import _bots, _checks, _core
from mazzo._views import View, worlds_of

MAX_RECORD_CHARS = 16 << 20


class Game:
    """A game of Briscola or Cactus, hidden cards included.

    The seed decides who starts and every shuffle, as it does in `play --seed`. With `limit`, Cactus is a match, and
    each round is dealt as soon as the one before ends.
    """

    __slots__ = ("_live",)

    def __init__(self, game: str, *, seed: SupportsIndex | None = None, **rules: Unpack[_checks.Rules]) -> None:
        name = _checks.game(game)
        self._live = _core.LiveGame(name, json.dumps(_checks.rules(name, rules)), _checks.seed(seed))

    @classmethod
    def _of(cls, live: _core.LiveGame) -> Self:
        game = object.__new__(cls)
        game._live = live
        return game

    @classmethod
    def from_view(
        cls,
        game: str,
        view: View,
        *,
        seed: SupportsIndex | None = None,
        **rules: Unpack[_checks.Rules],
    ) -> Self:
        """A whole game that shows the seat to move this view. Its hidden cards are uniform over those that fit.

        In a match, it makes up earlier rounds that give the view's totals.
        A view that no game could give raises ValueError, with the reason.
        """
        return cls._of(worlds_of(game, view, rules).sample(_checks.seed(seed)))

    @classmethod
    def from_record(cls, record: Mapping[str, Any] | str) -> Self:
        """Verifies a record or a saved game, as a dict or a line of JSON, and goes on from where it ends."""
        if not isinstance(record, Mapping | str):
            raise TypeError(f"a record is a dict or a line of JSON, not {reprlib.repr(record)}")
        text = record.lstrip("\ufeff") if isinstance(record, str) else _checks.to_json(record)
        if len(text) > MAX_RECORD_CHARS:
            raise ValueError(f"a record is at most {MAX_RECORD_CHARS >> 20} MiB")
        try:
            keys = json.loads(text)
        except json.JSONDecodeError as error:
            raise ValueError(f"{reprlib.repr(text)} is not one record in JSON: {error}") from None
        if not isinstance(keys, dict):
            raise TypeError(f"a record is a JSON object, not {reprlib.repr(keys)}")
        return cls._of(_core.LiveGame.resume(_checks.game(keys.get("game")), text, _checks.seed(keys.get("seed"))))

    @property
    def name(self) -> str:
        """Which game it is: "briscola" or "cactus"."""
        return self._live.name()

    @property
    def rules(self) -> dict[str, Any]:
        """The rules, as in a record."""
        rules: dict[str, Any] = json.loads(self._live.rules())
        return rules

    @property
    def seed(self) -> int:
        """The seed that was given, or else drawn."""
        return self._live.seed

    @property
    def turn(self) -> int | None:
        """The seat to move, 0 or 1, until the game is over."""
        return self._live.turn()

    @property
    def legal(self) -> list[str]:
        """The moves of the seat to move."""
        return self._live.legal()

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.turn is None

    @property
    def winner(self) -> int | None:
        """The seat that won: None for a draw, and before the end."""
        return self._live.winner()

    @property
    def totals(self) -> tuple[int, int]:
        """Each seat's points over finished rounds."""
        return self._live.totals()

    def play(self, move: str) -> None:
        """Makes a move, such as "7c" or "swap 1 3". One that is not legal raises IllegalMove and changes nothing."""
        if not isinstance(move, str):
            raise TypeError(f"a move is text, such as those in `legal`, not {reprlib.repr(move)}")
        self._live.play(move)

    def suggest(self, bot: _bots.Bot, seed: SupportsIndex | None = None) -> str:
        """The move that a bot would make for the seat to move, from that seat's knowledge alone.

        The bot's random numbers follow from `seed`, or else from the game's own seed. So without one, the same position
        always gets the same move, in a clone too. Each call reads a bot file, or starts an external program, again.
        """
        player = _bots.check(bot, self.name)
        if self.over:
            raise ValueError("the game is over, so there is no move to suggest")
        live = self._live if seed is None else self._live.copy(_checks.seed(seed))
        if isinstance(player, str):
            return live.consult(player)
        question = live.question()
        return self.legal[0] if question is None else _bots.ask(player, self.name, self.rules, question)

    def playout(self, bots: Sequence[_bots.Bot], seed: SupportsIndex | None = None) -> Self:
        """A copy that two bots, given by seat, have played to its end with the moves that `suggest` would give.

        Their random numbers and any later shuffles follow from `seed`, or else from the game's own seed.
        """
        zero, one = _checks.pair("bots", bots)
        seed = None if seed is None else _checks.seed(seed)
        if isinstance(zero, str) and isinstance(one, str):
            return self._of(self._live.playout(zero, one, seed))
        players = _bots.check(zero, self.name), _bots.check(one, self.name)
        game = self._of(self._live.copy(seed))
        while (seat := game.turn) is not None:
            game.play(game.suggest(players[seat]))
        return game

    def evaluate(self, bot: str | os.PathLike[str] = "policy") -> dict[str, Any]:
        """What a bot's network makes of the mover's view: its `chance`, and the probability of each of the `moves`.

        Of moves that it cannot tell apart, the first gets all their probability.
        """
        player = _bots.check(bot, self.name)
        if not isinstance(player, str):
            raise TypeError("only a bot with a network can evaluate, so give its name or its bot file")
        evaluation: dict[str, Any] = json.loads(self._live.evaluate(player))
        return evaluation

    def resample(self, seat: SupportsIndex, seed: SupportsIndex | None = None) -> Self:
        """A game that a seat cannot tell from this one, with all that it has not seen drawn anew."""
        return self._of(_core.Worlds.around(self._live, _checks.whole("seat", seat, 0, 1)).sample(_checks.seed(seed)))

    def view(self, seat: SupportsIndex | None = None) -> dict[str, Any]:
        """All that a seat knows, or else the seat to move, in the form of the bot protocol."""
        seat = self.turn if seat is None else seat
        return self._live.view(_checks.whole("seat", seat, 0, 1))

    def record(self) -> dict[str, Any]:
        """The whole game so far, with its seed. As a line of JSON, `replay` and `play --resume` read it."""
        record: dict[str, Any] = json.loads(self._live.record())
        return record | {"seed": self.seed}

    def clone(self) -> Self:
        """An independent copy, with the same hidden cards and the same shuffles to come."""
        return self._of(self._live.copy())

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        # A pickle is a record, so it carries that format's version.
        return type(self).from_record, (json.dumps(self.record()),)

    def __repr__(self) -> str:
        state = "over" if self.over else f"seat {self.turn} to move"
        return f"<mazzo.Game {self.name}, seed {self.seed}, {state}>"


# Pickles name the class, so they must not depend on this file's name.
Game.__module__ = "mazzo"
