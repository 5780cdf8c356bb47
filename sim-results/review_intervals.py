"""How often the 95 % intervals of `review` miss the figures that far more games give."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

SEEDS = range(1, 201)
# Every opponent of a gauntlet plays the same deals.
GAUNTLET = "--gauntlet novice " + " ".join(f"heuristic:trump_keep={keep}" for keep in range(8))
# Each with the fact that splits its costs, the sizes that are checked, and the size of its long run.
RUNS = [
    ("briscola sim --bots novice heuristic", "trumps", [10, 200], 30_000),
    ("cactus sim --bots novice heuristic", "unknown_cards", [10, 200], 200_000),
    ("cactus sim --bots novice heuristic --limit 50", "round", [20], 10_000),
    (f"briscola tournament {GAUNTLET}", "trumps", [40], 4000),
]

Run = Callable[..., str]
Row = dict[str, Any]


def reviewed(run: Run, line: str, fact: str, games: int, seed: int) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        records = Path(folder, "games.jsonl")
        run(f"{line} --games {games} --record {records}", seed)
        review = run(f"{line.split()[0]} review {records} --player novice --by {fact} --json", seed)
    player: Row = json.loads(review)["players"][0]
    return player


def figures(player: Row) -> Iterator[tuple[tuple[str, object], float, list[float]]]:
    for figure in ("score", "adjusted", "cost"):
        yield (figure, None), player[figure], player[f"{figure}_ci"]
    for leak in player["leaks"]:
        yield ("leak", leak["kind"]), leak["cost"], leak["cost_ci"]
    for part in player["by"]:
        yield ("split", part["value"]), part["cost"], part["cost_ci"]


def rows(run: Run) -> list[Row]:
    found = []
    for line, fact, sizes, long_run in RUNS:
        truths = {key: value for key, value, _ in figures(reviewed(run, line, fact, long_run, 0))}
        for games in sizes:
            misses = defaultdict(list)
            for seed in SEEDS:
                for key, _, (low, high) in figures(reviewed(run, line, fact, games, seed)):
                    misses[key[0]].append(not low <= truths.get(key, 0) <= high)
            command = f"{line} --games {games}"
            found += [
                {"command": command, "figure": figure, "intervals": len(missed), "miss_rate": sum(missed) / len(missed)}
                for figure, missed in misses.items()
            ]
    return found
