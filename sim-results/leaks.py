"""The leaks that the page quotes, found and measured without `review`. It needs the package."""

import math
import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

import mazzo

Row = dict[str, Any]
# Whether a move and the reference's differ in the way that a leak names.
Test = Callable[[mazzo.Game, str, str], bool]

GAMES = {"briscola": 20_000, "cactus": 60_000}
RIVALS = {"novice": "heuristic", "heuristic": "novice"}
# The numbers of a suit, from the weakest up.
NUMBERS = [2, 4, 5, 6, 7, 8, 9, 10, 3, 1]


def role(game: mazzo.Game, card: str) -> str:
    """What a card does in Briscola. A review counts the last three tricks apart."""
    view = game.view()
    led, is_trump = view["table"], card[-1] == view["trump"][-1]
    if view["stock"] == 0:
        return "ends"
    if led is None:
        return "leads a trump" if is_trump else "leads high" if card[:-1] in ("1", "3") else "leads low"
    if card[-1] != led[-1]:
        return "trumps" if is_trump else "loses"
    return "overtakes" if NUMBERS.index(int(card[:-1])) > NUMBERS.index(int(led[:-1])) else "loses"


def roles(played: str, preferred: list[str], game: mazzo.Game, move: str, other: str) -> bool:
    return role(game, move) == played and role(game, other) in preferred


def verbs(played: str, preferred: str, _: mazzo.Game, move: str, other: str) -> bool:
    return (move.split()[0], other.split()[0]) == (played, preferred)


LEAKS: list[tuple[str, str, str, Test]] = [
    ("briscola", "novice", "trumps a trick that the reference lets go", partial(roles, "trumps", ["loses"])),
    ("briscola", "novice", "takes a trick in suit that the reference lets go", partial(roles, "overtakes", ["loses"])),
    (
        "briscola",
        "heuristic",
        "keeps a plain ace or three that the reference leads",
        partial(roles, "leads low", ["leads high"]),
    ),
    (
        "briscola",
        "heuristic",
        "leads a trump where the reference leads a plain card",
        partial(roles, "leads a trump", ["leads low", "leads high"]),
    ),
    ("cactus", "novice", "keeps an 8 with which the reference swaps", partial(verbs, "replace", "swap")),
    ("cactus", "heuristic", "ends the turn where the reference calls", partial(verbs, "end", "cactus")),
    # Unlike a review, this counts swaps of cards that are alike, which cost nothing on average.
    ("cactus", "heuristic", "swaps other cards than the reference", partial(verbs, "swap", "swap")),
]


def score(game: mazzo.Game, seat: int) -> float:
    return 0.5 if game.winner is None else float(game.winner == seat)


def after(game: mazzo.Game, move: str, bot: str, seat: int) -> float:
    """The score after a move, when a bot plays on for both sides with the real cards."""
    copy = game.clone()
    copy.play(move)
    return score(copy.playout([bot, bot]), seat)


def play(name: str, seed: int, bot: str, rival: str, reference: str, test: Test, mend: bool) -> tuple[float, float]:
    """The bot's score and the leak's cost in one game. A mended bot makes the reference's move wherever it leaks."""
    game, seat, cost = mazzo.Game(name, seed=seed), seed % 2, 0.0
    while not game.over:
        move = game.suggest(bot if game.turn == seat else rival)
        if game.turn == seat and (other := game.suggest(reference)) != move and test(game, move, other):
            if mend:
                move = other
            else:
                cost += after(game, other, reference, seat) - after(game, move, reference, seat)
        game.play(move)
    return score(game, seat), cost


def mean(name: str, values: list[float]) -> Row:
    return {name: statistics.fmean(values), f"{name}_margin": 1.96 * statistics.stdev(values) / math.sqrt(len(values))}


def measure(name: str, bot: str, rival: str, reference: str, test: Test) -> Row:
    """The leak's cost, and the score that mending it alone gains on the same deals."""
    costs, gains = [], []
    for seed in range(GAMES[name]):
        before, cost = play(name, seed, bot, rival, reference, test, mend=False)
        costs.append(cost)
        gains.append(play(name, seed, bot, rival, reference, test, mend=True)[0] - before)
    return mean("cost", costs) | mean("gain", gains)


def rows() -> list[Row]:
    """Each leak as it was reviewed, then against a second rival, and for `novice` beside a second reference."""
    return [
        {"game": name, "player": bot, "kind": kind, "rival": rival, "reference": reference}
        | measure(name, bot, rival, reference, test)
        for name, bot, kind, test in LEAKS
        for rival, reference in [(RIVALS[bot], "policy"), ("policy", "policy"), (RIVALS[bot], "heuristic")]
        if reference != bot
    ]
