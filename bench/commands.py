"""Times whole commands for docs/benchmarks.md. Within a table the runs are interleaved, and each figure is a median.

cargo build --release
pip install ./python
python bench/commands.py
"""

import json
import os
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import mazzo

HERE = Path(__file__).resolve().parent
RELEASE = HERE.parent / "target" / "release"
REPEATS = 5
TIPS_GAMES = 3_000_000


def run(line: str, simd: str | None = None) -> "subprocess.CompletedProcess[str]":
    game, *arguments = line.split()
    environment = os.environ | ({"MAZZO_SIMD": simd} if simd else {})
    command = [str(RELEASE / game), *arguments, "--seed", "1"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def seconds(works: list[Callable[[], Any]]) -> list[float]:
    times: list[list[float]] = [[] for _ in works]
    for _ in range(REPEATS):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def processor_seconds(line: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(line)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def lanes() -> None:
    known = ["sse2", "avx2", "avx512"]
    engine = re.findall(r"engine: (\w+)", run("cactus sim").stderr)[0]
    sets = known[: known.index(engine) + 1] if engine in known else [engine]
    print("Times the scalar engine:", *sets)
    for line in ["briscola sim --games 1M", "cactus sim --games 2M", "cactus sim --limit --games 300k"]:
        scalar, *others = seconds([partial(run, f"{line} --threads 1", simd) for simd in ["scalar", *sets]])
        print(f"  {line}:", *(f"{scalar / taken:.1f}" for taken in others))


def threads() -> None:
    for game in ["cactus", "briscola"]:
        million, one, two = seconds(
            [partial(run, f"{game} sim --games {flags}") for flags in ["1M", "5M --threads 1", "5M --threads 2"]]
        )
        print(f"{game}: a million games take {million:.2f} s, and two threads are {one / two:.1f} times one")


def tips() -> None:
    print("Tips: games a second, times heuristic's games, times its turns, simulate times the command")
    for path in sorted((HERE / "tips").glob("*.toml")):
        game = path.name.split("-")[0]
        lines = [f"{game} sim --bots {it} {it} --games {TIPS_GAMES} --threads 1 --json" for it in (path, "heuristic")]
        in_python = partial(mazzo.simulate, game, [str(path)] * 2, games=TIPS_GAMES, threads=1, seed=1)
        own, heuristic, python = seconds([*(partial(run, line) for line in lines), in_python])
        own_turns, heuristic_turns = (json.loads(run(line).stdout)["turns"] for line in lines)
        ratios = [heuristic / own, heuristic / own * own_turns / heuristic_turns, own / python]
        print(f"  {path.stem}: {TIPS_GAMES / own:,.0f}", *(f"{ratio:.2f}" for ratio in ratios))


def coach(folder: str) -> None:
    for line in ["briscola coach novice", "cactus coach novice", "briscola sim --games 300M"]:
        out = f" --out {folder}/{line.split()[0]}.toml" if "coach" in line else ""
        print(f"{line}: {processor_seconds(line + out):.0f} s of processor time")


def slower_work(folder: str) -> None:
    for game in ["briscola", "cactus"]:
        records = f"{folder}/{game}.jsonl"
        run(f"{game} sim --games 2000 --record {records}")
        games = {
            "sim --record /dev/null --games 100k": 100_000,
            "sim --decisions /dev/null --games 30k": 30_000,
            f"review {records}": 2000,
            "sim --bots policy heuristic --luck --games 500": 500,
            "sim --bots policy policy --games 10k": 10_000,
            "sim --bots champion policy --games 100": 100,
            f"train --check-games 2 --out {folder}/net.toml --games 8192": 8192,
        }
        times = seconds([partial(run, f"{game} {line} --threads 1") for line in games])
        for (line, count), taken in zip(games.items(), times, strict=True):
            print(f"{game} {line}: {count / taken:,.0f} games a second")


if __name__ == "__main__":
    lanes()
    threads()
    tips()
    with tempfile.TemporaryDirectory() as scratch:
        coach(scratch)
        slower_work(scratch)
