"""Compares the chances that `advise` gives with what the moves really score. It needs the Python package.

It asks about positions of `policy` against itself, makes each move in the real game, and lets the bots play on.
"""

import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import mazzo

SAMPLES = 256
Z95 = 1.96


@dataclass(frozen=True)
class Trial:
    """A move that was advised on, and then made in the real game."""

    game: int
    chance: float
    score: float


def positions(game: str, rules: dict[str, Any], move: str | None, bots: list[str]) -> Iterator[mazzo.Game]:
    """A tenth of the positions where seat 0, which starts half the games, has a choice and has this move."""
    for seed in itertools.count():
        played, choices = mazzo.Game(game, seed=seed, **rules), []
        while (seat := played.turn) is not None:
            if seat == 0 and len(played.legal) > 1 and (move is None or move in played.legal):
                choices.append(played.clone())
            played.play(played.suggest(bots[seat]))
        # Taking one position from each game would favour the short games, which no view can foresee.
        rng = random.Random(seed)
        yield from (choice for choice in choices if rng.random() < 0.1)


def trials(game: str, rules: dict[str, Any], move: str | None, count: int, bots: list[str]) -> Iterator[Trial]:
    """Makes each legal move, or only this one, and lets the bots play on with the real cards."""
    for position in itertools.islice(positions(game, rules, move, bots), count):
        for tried in mazzo.advise(game, position.view(), samples=SAMPLES, **rules)["moves"]:
            if move in (None, tried["move"]):
                after = position.clone()
                after.play(tried["move"])
                winner = after.playout(bots).winner
                yield Trial(position.seed, tried["chance"], 0.5 if winner is None else 1 - winner)


def fifths(tried: list[Trial]) -> Iterator[dict[str, Any]]:
    """A row for each fifth of the scale. The trials of one game share its luck, so the interval is taken over games."""
    for fifth in range(5):
        inside = [trial for trial in tried if min(int(5 * trial.chance), 4) == fifth]
        if not inside:
            continue
        miss = sum(trial.score - trial.chance for trial in inside) / len(inside)
        games = itertools.groupby(inside, lambda trial: trial.game)
        squares = sum(sum(trial.score - trial.chance - miss for trial in game) ** 2 for _, game in games)
        yield {
            "fifth": f"{20 * fifth}-{20 * fifth + 20}",
            "moves": len(inside),
            "chance": sum(trial.chance for trial in inside) / len(inside),
            "score": sum(trial.score for trial in inside) / len(inside),
            "miss": miss,
            "miss_margin": Z95 * math.sqrt(squares) / len(inside),
        }


def rows(game: str, rules: dict[str, Any], move: str | None, count: int, opponent: str) -> list[dict[str, Any]]:
    return list(fifths(list(trials(game, rules, move, count, ["policy", opponent]))))
