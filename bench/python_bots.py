"""Times bots that are written in Python, on one thread. It interleaves the runs and prints each median.

pip install ./python
python bench/python_bots.py
"""

import runpy
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import mazzo

REPEATS = 5
ROWS = 4096
SEARCH = runpy.run_path(str(Path(__file__).parents[1] / "python" / "examples" / "search.py"))["search"]

# Plays some games, and returns how many.
Work = Callable[[], int]


def simulated(game: str, bot: mazzo.Bot, games: int) -> Work:
    return lambda: int(mazzo.simulate(game, [bot, "heuristic"], games=games, seed=1, threads=1)["games"])


def stepped(env: Any, policy: Callable[[Any, Any], Any]) -> Work:
    def work() -> int:
        batch, games = env.batch(ROWS, opponent="heuristic"), 0
        step = batch.reset(seed=1)
        for _ in range(200):
            step = batch.step(policy(step.observation, step.action_mask))
            games += int(step.done.sum())
        return games

    return work


def works(game: str) -> dict[str, Work]:
    env = getattr(mazzo.envs, f"{game}_v0")
    weights = np.random.default_rng(1).random((env.SIZE, len(env.ACTIONS)), np.float32)

    def last_legal(observations: Any, masks: Any) -> Any:
        return masks.shape[-1] - 1 - masks[..., ::-1].argmax(axis=-1)

    def linear(observations: Any, masks: Any) -> Any:
        return ((observations.astype(np.float32) @ weights) * masks).argmax(axis=-1)

    return {
        "a function that plays its last legal move": simulated(game, lambda turn: turn.legal[-1], 3000),
        "a linear policy, unbatched": simulated(game, env.bot(linear), 500),
        "a linear policy in simulate": simulated(game, env.bot(linear, batch=ROWS), 40_000),
        "a linear policy in a batch": stepped(env, linear),
        "the last legal action in simulate": simulated(game, env.bot(last_legal, batch=ROWS), 100_000),
        "the last legal action in a batch": stepped(env, last_legal),
        "examples/search.py": simulated(game, SEARCH, 100),
        "search:samples=16": simulated(game, "search:samples=16", 1000),
    }


def main() -> None:
    for game in ("briscola", "cactus"):
        named = works(game)
        rates: dict[str, list[float]] = {name: [] for name in named}
        for _ in range(REPEATS):
            for name, work in named.items():
                started = time.perf_counter()
                rates[name].append(work() / (time.perf_counter() - started))
        for name, runs in rates.items():
            print(f"{game:9}{name:45}{statistics.median(runs):>10,.0f} games/s")


if __name__ == "__main__":
    main()
