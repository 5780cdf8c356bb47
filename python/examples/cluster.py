"""One job for many machines: a shard of it in a Slurm array, and otherwise the whole of it on Ray.

python cluster.py GAMES
"""

import json
import os
import random
import sys

import mazzo


def plain_first(turn: mazzo.Turn) -> str:
    """Plays any card but a trump, if it can."""
    plain = [card for card in turn.legal if card[-1] != turn.view["trump"][-1]]
    return random.Random(turn.seed).choice(plain or turn.legal)


def main(games: int) -> None:
    bots: list[mazzo.Bot] = [plain_first, "search"]
    if "SLURM_ARRAY_TASK_ID" in os.environ:
        shard = int(os.environ["SLURM_ARRAY_TASK_ID"]), int(os.environ["SLURM_ARRAY_TASK_COUNT"])
        summary = mazzo.simulate("briscola", bots, games=games, seed=1, shard=shard)
    else:
        summary = mazzo.simulate("briscola", bots, games=games, seed=1, ray=True)
    print(json.dumps(summary))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
