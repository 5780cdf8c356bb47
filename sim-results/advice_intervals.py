"""How often the 95 % intervals of `advise`, at its default samples, miss the figures that far more samples give."""

import csv
import json
import math
import random
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

POSITIONS = 60
SEEDS = range(1, 9)
# The long run's own noise lifts a miss rate of 5 % to 5.4 %.
LONG_RUN = 32
Z95 = 1.96

Run = Callable[..., str]
Row = dict[str, Any]


def positions(run: Run, game: str, folder: str) -> Iterator[str]:
    """The `advise` commands for the choices of `policy` and `heuristic` against each other, in a random order."""
    records, decisions = Path(folder, "games.jsonl"), Path(folder, "decisions.csv")
    run(f"{game} sim --bots policy heuristic --games 1000 --record {records} --decisions {decisions}")
    with decisions.open() as file:
        choices = list(csv.DictReader(file))
    random.Random(1).shuffle(choices)
    return (f"{game} advise {records} --index {row['index']} --move {row['ply']} --json" for row in choices)


def misses_at(run: Run, command: str) -> dict[str, list[bool]]:
    """For each kind of figure, whether each of its intervals missed. Nothing is counted where nothing is sampled."""
    advices = [json.loads(run(command, seed)) for seed in SEEDS]
    samples = advices[0]["samples"]
    if advices[0]["worlds"] < samples:
        return {}
    truths = {move["move"]: move for move in json.loads(run(f"{command} --samples {LONG_RUN * samples}"))["moves"]}
    misses = defaultdict(list)
    for advice in advices:
        for place, move in enumerate(advice["moves"]):
            for key, figure in [("chance", "chance"), ("cost", "cost" if place else "cost of the first move")]:
                low, high = move[f"{key}_ci"]
                misses[figure].append(not low <= truths[move["move"]][key] <= high)
    return misses


def rate(by_position: list[list[bool]]) -> Row:
    """The moves of a position share their worlds, so the margin is taken over positions."""
    count = sum(map(len, by_position))
    share = sum(map(sum, by_position)) / count
    squares = sum((sum(misses) - share * len(misses)) ** 2 for misses in by_position)
    return {"intervals": count, "miss_rate": share, "margin": Z95 * math.sqrt(squares) / count}


def measured(run: Run, game: str) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        sampled = filter(None, (misses_at(run, command) for command in positions(run, game, folder)))
        found = [next(sampled) for _ in range(POSITIONS)]
    return [{"game": game, "figure": figure} | rate([misses[figure] for misses in found]) for figure in found[0]]


def rows(run: Run) -> list[Row]:
    return measured(run, "briscola") + measured(run, "cactus")
