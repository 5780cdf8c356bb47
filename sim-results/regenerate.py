#!/usr/bin/env python3
"""Regenerates the CSV files and plots in this folder from fixed seeds. Give names to make only some of them."""

import csv
import importlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BINARIES = Path(os.environ.get("MAZZO_BIN", HERE.parent / "target" / "release"))
SEED = 2026


def run(line: str, seed: int = SEED) -> str:
    """The output of a command line such as `cactus sim --games 1M`."""
    game, *arguments = shlex.split(line)
    command = [str(BINARIES / game), *arguments, "--seed", str(seed)]
    return subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, text=True).stdout


def experiment(line: str, name: str) -> None:
    """Runs a command that writes its own CSV and plot."""
    run(f"{line} --csv {name}.csv --plot {name}.svg")


def leaks(game: str, name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        run(f"{game} sim --bots heuristic novice --games 20k --record {folder}/games.jsonl")
        experiment(f"{game} review {folder}/games.jsonl --lang en", name)


def compare(lines: list[str], name: str) -> None:
    """Writes a row for each `sim` command."""
    rows = []
    for line in lines:
        summary = json.loads(run(f"{line} --json"))
        figures = {
            "score": summary["score"],
            "score_low": summary["score_ci"][0],
            "score_high": summary["score_ci"][1],
            "first_seat_score": summary["first_seat_score"],
            "first_seat_low": summary["first_seat_ci"][0],
            "first_seat_high": summary["first_seat_ci"][1],
            "mean_points": sum(summary["mean_points"]) / 2,
            "mean_turns": summary["turns"] / summary["games"],
            "draw_rate": summary["draws"] / summary["games"],
        }
        rows.append({"command": line} | figures)
    write(rows, name)


def responses(name: str) -> None:
    """Short runs of training from `policy` against one bot, beside what `policy` scored against it before."""
    rows = []
    for game, rules, games in [("briscola", "", "500k"), ("cactus", "", "1M"), ("cactus", " --limit 50", "300k")]:
        for rival in ("heuristic", "policy"):
            line = f"{game} train --from policy --against {rival} --games {games}{rules}"
            with tempfile.TemporaryDirectory() as folder:
                after = json.loads(run(f"{line} --check-games 200k --out {folder}/response.toml --json"))["check"]
            before = json.loads(run(f"{game} sim --bots policy {rival} --games 200k{rules} --json"))
            row = {"command": line}
            for when, summary in [("before", before), ("after", after)]:
                low, high = summary["score_ci"]
                row |= {when: summary["score"], f"{when}_low": low, f"{when}_high": high}
            rows.append(row)
    write(rows, name)


def study(module: str, *arguments: object) -> Callable[[str], None]:
    """The rows that another script of this folder works out. Only these need more than the commands."""
    return lambda name: write(importlib.import_module(module).rows(*arguments), name)


def write(rows: list[dict[str, Any]], name: str) -> None:
    with (HERE / f"{name}.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        for row in rows:
            writer.writerow({key: round(cell, 5) if isinstance(cell, float) else cell for key, cell in row.items()})


def sweep(bots: str, flags: str) -> Callable[[str], None]:
    return partial(experiment, f"cactus sweep --bots {bots} {flags}")


# Without impatience, `call_lead` is the lead that the bot needs at every turn.
CALLER = "heuristic:impatience=0"
LEADS = "--param call_lead=-12..16:29"
LADDER = "random novice medium heuristic tuned search policy champion"
RESULTS: dict[str, Callable[[str], None]] = {
    "cactus-call": sweep(f"{CALLER} heuristic", f"{LEADS} --games 400k"),
    "cactus-call-policy": sweep(f"{CALLER} policy", f"{LEADS} --games 100k"),
    "cactus-call-averages": sweep(f"{CALLER},kept_share=1 heuristic", f"{LEADS} --games 400k"),
    "cactus-call-map": sweep(
        "heuristic heuristic", "--param call_lead=-6..12:13 --param impatience=0..2:9 --games 100k"
    ),
    "cactus-memory": sweep("heuristic heuristic", "--param memory=0..1:21 --games 200k"),
    "cactus-memory-match": sweep("heuristic heuristic", "--param memory=0..1:11 --limit 50 --games 40k"),
    "cactus-memory-novice": partial(
        compare,
        [
            f"cactus sim --bots {bot} {opponent} --games 100k{rules}"
            for opponent in ("heuristic", "policy")
            for rules in ("", " --limit 50")
            for bot in ("heuristic", "heuristic:memory=0.9", "heuristic:memory=0.7", "novice")
        ],
    ),
    "briscola-ladder": partial(experiment, f"briscola tournament {LADDER} --games 1000"),
    "cactus-ladder": partial(experiment, f"cactus tournament {LADDER} --games 10k"),
    "cactus-match-ladder": partial(experiment, f"cactus tournament {LADDER} --limit 50 --games 1k"),
    "first-seat": partial(
        compare,
        [
            f"{game} --bots {bot} {bot} --games 1M"
            for game in ("briscola sim", "cactus sim", "cactus sim --limit 50")
            for bot in ("random", "novice", "heuristic", "policy")
        ],
    ),
    "cactus-free-discard": partial(
        compare,
        [
            f"cactus sim --bots {bots} --games {games}{rule}"
            for bots, games in [
                ("heuristic heuristic", "1M"),
                ("heuristic novice", "1M"),
                ("heuristic heuristic:memory=0.6", "1M"),
                ("policy policy", "1M"),
                (f"{CALLER},call_lead=40 heuristic", "200k"),
                (f"{CALLER},call_lead=40 policy", "200k"),
            ]
            for rule in ("", " --free-discard")
        ],
    ),
    "cactus-call-free-discard": sweep(f"{CALLER} heuristic", f"{LEADS} --free-discard --games 400k"),
    "briscola-calibration": study("calibration", "briscola", {}, None, 40_000, "policy"),
    "cactus-calibration": study("calibration", "cactus", {}, None, 30_000, "policy"),
    "cactus-call-calibration": study("calibration", "cactus", {}, "cactus", 30_000, "policy"),
    "cactus-match-calibration": study("calibration", "cactus", {"limit": 50}, None, 20_000, "policy"),
    "briscola-calibration-heuristic": study("calibration", "briscola", {}, None, 6000, "heuristic"),
    "cactus-calibration-heuristic": study("calibration", "cactus", {}, None, 6000, "heuristic"),
    "advice-intervals": study("advice_intervals", run),
    "briscola-exploitability": study("exploitability", 60),
    "luck-shares": study("luck", "shares", run),
    "luck-savings": study("luck", "savings", run),
    "review-balance": study("luck", "balance", run),
    "review-intervals": study("review_intervals", run),
    "briscola-leaks": partial(leaks, "briscola"),
    "cactus-leaks": partial(leaks, "cactus"),
    "leaks-replayed": study("leaks"),
    "responses": responses,
    "intervals": study("intervals", run),
    "strategy-cards": study("cards", "cards", run),
    "strategy-scores": partial(
        compare,
        [
            f"{game} sim --bots {card} {opponent} --games {games}"
            for game, card in [("briscola", "basic"), ("briscola", "coached"), ("cactus", "basic")]
            for opponent, games in [("heuristic", "2M"), ("policy", "200k")]
        ]
        + ["cactus sim --bots basic:memory=0.85 medium --limit 50 --games 500k"],
    ),
    "accuracy": study("accuracy", run, BINARIES),
    "sayings": study("cards", "sayings", run),
    "briscola-trumps": study("questions", "trumps"),
    "briscola-trumping": study("questions", "trumping"),
    "briscola-face-up": study("questions", "face-up"),
}


def main() -> None:
    names = sys.argv[1:] or list(RESULTS)
    if unknown := [name for name in names if name not in RESULTS]:
        sys.exit(f"unknown result {unknown[0]!r} (valid: {', '.join(RESULTS)})")
    if "MAZZO_BIN" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=HERE, check=True)
    for name in names:
        print(name, file=sys.stderr)
        RESULTS[name](name)


if __name__ == "__main__":
    main()
