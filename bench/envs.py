"""Times the Python environments beside RLCard's, in one run and on one thread. Every step returns an observation.

pip install ./python rlcard
python bench/envs.py
"""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import rlcard

from mazzo.envs import Batch, briscola_v0, cactus_v0

REPEATS = 7
GAMES = 4096
LENGTH = 200

# Takes some steps, and returns how many.
Work = Callable[[], int]


def batched(batch: Batch) -> Work:
    """Random actions are drawn beforehand, as NumPy would take longer to draw them than the batch takes to step."""
    rng, step, plan = np.random.default_rng(1), batch.reset(seed=1), []
    for _ in range(LENGTH):
        plan.append((rng.random(step.action_mask.shape, np.float32) + step.action_mask * 2).argmax(axis=1))
        step = batch.step(plan[-1])

    def work() -> int:
        batch.reset(seed=1)
        return sum(len(batch.step(actions).observation) for actions in plan)

    return work


def batched_with_policy(batch: Batch) -> Work:
    """The first legal action, chosen inside the timed loop."""

    def work() -> int:
        step = batch.reset(seed=1)
        for _ in range(LENGTH):
            step = batch.step(step.action_mask.argmax(axis=1))
        return LENGTH * len(batch)

    return work


def vectorized(envs: Any) -> Work:
    """As `batched`, for Gymnasium's vector."""
    rng, plan = np.random.default_rng(1), []
    masks = envs.reset(seed=1)[1]["action_mask"]
    for _ in range(LENGTH):
        plan.append((rng.random(masks.shape, np.float32) + masks * 2).argmax(axis=1))
        masks = envs.step(plan[-1])[4]["action_mask"]

    def work() -> int:
        envs.reset(seed=1)
        # A step that only deals is no move.
        return sum(GAMES - int(np.count_nonzero(envs.step(actions)[2])) for actions in plan)

    return work


def turn_based(env: Any) -> Work:
    def work() -> int:
        steps = 0
        for _ in range(300):
            env.reset()
            while not (last := env.last())[2]:
                env.step(random.choice(last[0]["action_mask"].nonzero()[0]))
                steps += 1
        return steps

    return work


def rl_card(name: str) -> Work:
    env = rlcard.make(name, config={"seed": 1})

    def work() -> int:
        steps = 0
        while steps < 10_000:
            state = env.reset()[0]
            while not env.is_over():
                state, steps = env.step(random.choice(list(state["legal_actions"])))[0], steps + 1
        return steps

    return work


def main() -> None:
    contenders = {"RLCard, Uno": rl_card("uno"), "RLCard, Gin Rummy": rl_card("gin-rummy")}
    for name, game in (("Briscola", briscola_v0), ("Cactus", cactus_v0)):
        contenders |= {
            f"{name}, batch": batched(game.batch(GAMES)),
            f"{name}, batch, with `argmax` as the policy": batched_with_policy(game.batch(GAMES)),
            f"{name}, batch against `heuristic`": batched(game.batch(GAMES, opponent="heuristic")),
            f"{name}, the same as a Gymnasium vector": vectorized(
                gymnasium.make_vec(f"mazzo/{name.lower()}-v0", GAMES)
            ),
            f"{name}, PettingZoo": turn_based(game.env()),
        }
    rates: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(REPEATS):
        for name, work in contenders.items():
            start = time.perf_counter()
            rates[name].append(work() / (time.perf_counter() - start))
    print("| One thread | Steps a second | Times RLCard's Uno |\n| --- | ---: | ---: |")
    for name, runs in rates.items():
        rate = statistics.median(runs)
        print(f"| {name} | {rate:,.0f} | {rate / statistics.median(rates['RLCard, Uno']):.1f} |")


if __name__ == "__main__":
    main()
