"""Compares `advise` from memory with `advise` on the record: `recall.py POSITIONS [CASE...]`. It needs the commands."""

import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Z95 = 1.96
GAMES = {"cactus": 2000, "briscola": 200}

Row = dict[str, str]
"""A row of `sim --decisions`."""

# The game, the move to compare or else the best one, and which positions count.
CASES: dict[str, tuple[str, str | None, Callable[[Row], bool]]] = {
    "early-call": ("cactus", "cactus", lambda row: int(row["turn"]) < 5),
    "middle-call": ("cactus", "cactus", lambda row: 5 <= int(row["turn"]) < 9),
    "late-call": ("cactus", "cactus", lambda row: int(row["turn"]) >= 9),
    "late-end": ("cactus", "end", lambda row: int(row["turn"]) >= 9),
    "called": ("cactus", None, lambda row: row["called"] == "true" and row["phase"] == "play"),
    "early-briscola": ("briscola", None, lambda row: 2 <= int(row["trick"]) < 10),
    "late-briscola": ("briscola", None, lambda row: 10 <= int(row["trick"]) < 18),
}


def from_memory(game: str, row: Row) -> list[str]:
    if game == "briscola":
        flags = ["--hand", row["hand"], "--trump", row["trump"], "--gone", row["gone"]]
        flags += ["--score", row["points"], row["their_points"]]
        return flags + (["--table", row["table"]] if row["table"] else [])
    flags = ["--field", row["field"] or "_", "--theirs", row["their_field"] or "_", "--pile", row["pile"]]
    if row["called"] == "true":
        flags.append("--called")
    return flags + (["--drawn", row["drawn"]] if row["drawn"] else ["--played"])


def chances(game: str, flags: list[str]) -> dict[str, float]:
    """Each move's chance in percent, the best first."""
    advice = json.loads(subprocess.check_output([game, "advise", "--json", *flags]))
    return {tried["move"]: 100 * tried["chance"] for tried in advice["moves"]}


def compare(case: str, count: int, folder: Path) -> str:
    game, move, is_wanted = CASES[case]
    records = str(folder / f"{game}.jsonl")
    decisions = folder / f"{game}.csv"
    if not decisions.exists():
        run = f"{game} sim --bots policy policy --games {GAMES[game]} --seed 1".split()
        subprocess.run([*run, "--record", records, "--decisions", decisions], check=True, capture_output=True)
    with decisions.open() as file:
        # The second game of a pair repeats the first.
        rows = [row for row in csv.DictReader(file) if int(row["index"]) % 2 == 0 and is_wanted(row)]
    rows = [row for row in rows if move is None or move in row["legal"].split("|")]
    gaps = []
    for row in random.Random(1).sample(rows, count):
        recorded = chances(game, [records, "--index", row["index"], "--move", row["ply"]])
        compared = move or next(iter(recorded))
        gaps.append(chances(game, from_memory(game, row))[compared] - recorded[compared])
    margin = Z95 * statistics.stdev(gaps) / count**0.5
    size = statistics.mean(map(abs, gaps))
    return f"{case}: {statistics.mean(gaps):+.1f} ± {margin:.1f} pp from memory, and {size:.1f} pp apart on average"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[2:] or CASES:
            print(compare(name, int(sys.argv[1]), Path(scratch)), flush=True)
