"""A fair search bot for both games. Try it with: briscola play --vs-bot "exec:python python/examples/search.py"."""

import random

import mazzo

# What a point of lead counts beside a win. In Cactus, the lower total leads.
POINT = {"briscola": 1 / 20, "cactus": -1 / 5}


def search(turn: mazzo.Turn, worlds: int = 16) -> str:
    """Tries every move in the same guesses at the hidden cards, and lets the heuristic play each to the end."""
    rng, seat, point = random.Random(turn.seed), turn.view["seat"], POINT[turn.game]
    merit = dict.fromkeys(turn.legal, 0.0)
    for _ in range(worlds):
        world = turn.sample(rng.getrandbits(53))
        for move in turn.legal:
            trial = world.clone()
            trial.play(move)
            end = trial.playout(("heuristic", "heuristic"))
            winner, totals = end.winner, end.totals
            merit[move] += (winner == seat) - (winner == 1 - seat) + point * (totals[seat] - totals[1 - seat])
    return max(merit, key=merit.__getitem__)


if __name__ == "__main__":
    mazzo.serve(search)
