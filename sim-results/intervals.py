"""How often the 95 % intervals that the commands print miss the truth, which a long run stands for."""

import json
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

SEEDS = range(1, 401)
Run = Callable[..., str]
Report = dict[str, Any]
# Under a name for each figure of a report: its value and its interval.
Figures = dict[str, tuple[float, list[float]]]


def of_sim(report: Report) -> Figures:
    return {
        "score": (report["score"], report["score_ci"]),
        "first seat": (report["first_seat_score"], report["first_seat_ci"]),
    }


def without_luck(report: Report) -> Figures:
    key = "adjusted" if "adjusted" in report else "score"
    return {"adjusted": (report[key], report[f"{key}_ci"])}


def of_baseline(report: Report) -> Figures:
    return {"gain": (report["baseline"]["gain"], report["baseline"]["gain_ci"])}


def of_tournament(report: Report) -> Figures:
    return {own["bot"]: (own["elo"], own["elo_ci"]) for own in report["standings"]}


# A command, how to read its figures, the games of its long run, and the short runs to try.
CASES: list[tuple[str, Callable[[Report], Figures], str, list[str]]] = [
    ("briscola tournament random novice heuristic tuned", of_tournament, "400k", ["--games 10", "--games 100"]),
    ("cactus tournament novice heuristic tuned", of_tournament, "400k", ["--games 10", "--games 100"]),
    ("briscola sim --bots heuristic random", of_sim, "2M", ["--games 11", "--games 100"]),
    ("cactus sim --bots tuned heuristic", of_sim, "2M", ["--games 20", "--games 101"]),
    ("cactus sim --bots heuristic novice", of_sim, "2M", ["--sprt 40 90", "--sprt 55 105"]),
    ("briscola sim --bots heuristic novice", without_luck, "2M", ["--luck --games 10", "--luck --games 40"]),
    ("cactus sim --bots heuristic novice", without_luck, "2M", ["--luck --games 10", "--luck --games 100"]),
    ("cactus sim --bots heuristic novice --limit 50", without_luck, "1M", ["--luck --games 10"]),
    ("cactus sim --bots tuned novice --baseline heuristic", of_baseline, "2M", ["--games 20", "--precision 2"]),
]


def measured(run: Run) -> Iterator[dict[str, Any]]:
    for command, figures, long_run, short_runs in CASES:
        truths = figures(json.loads(run(f"{command} --games {long_run} --json")))
        for flags in short_runs:
            line = f"{command} {flags}"
            reports = [figures(json.loads(run(f"{line} --threads 1 --json", seed))) for seed in SEEDS]
            for figure, (truth, _) in truths.items():
                intervals = [report[figure][1] for report in reports]
                misses = sum(not low <= truth <= high for low, high in intervals)
                yield {"command": line, "figure": figure, "truth": truth, "miss_rate": misses / len(SEEDS)}


def row(command: str, figure: str, cases: list[tuple[float, list[float]]]) -> dict[str, Any]:
    """A row for intervals that each have a truth of their own, of which it gives the mean."""
    misses = sum(not low <= truth <= high for truth, (low, high) in cases)
    truth = round(sum(truth for truth, _ in cases) / len(cases), 6)
    return {"command": command, "figure": figure, "truth": truth, "miss_rate": misses / len(cases)}


def of_sweeps(run: Run) -> Iterator[dict[str, Any]]:
    for command in [
        "briscola sweep --bots heuristic heuristic --param trump_keep=0..4:9",
        "cactus sweep --bots heuristic novice --param call_lead=-2..4:7",
    ]:
        truths = [point["summary"]["score"] for point in json.loads(run(f"{command} --games 2M --json"))["points"]]
        for line in (f"{command} --games 20", f"{command} --games 1000"):
            reports = [json.loads(run(f"{line} --threads 1 --json", seed)) for seed in SEEDS]
            points = [zip(truths, report["points"], strict=True) for report in reports]
            yield row(line, "point", [(truth, it["summary"]["score_ci"]) for each in points for truth, it in each])
            yield row(line, "best", [(truths[report["best"]], report["best_ci"]) for report in reports])


def of_tunings(run: Run) -> Iterator[dict[str, Any]]:
    """Each seed finds other values, whose true gain a long run gives."""
    for game in ("briscola", "cactus"):
        for check_games in (100, 4000):
            line = f"{game} tune --against novice --games 20k --check-games {check_games}"
            cases = []
            for seed in SEEDS:
                with tempfile.TemporaryDirectory() as folder:
                    report = json.loads(run(f"{line} --threads 1 --json --out {folder}/tuned.toml", seed))
                values = ",".join(f"{param['name']}={param['after']}" for param in report["params"])
                long_run = f"{game} sim --bots heuristic:{values} novice --baseline heuristic --games 400k --json"
                cases.append((json.loads(run(long_run, 0))["baseline"]["gain"], report["gain_ci"]))
            yield row(line, "gain", cases)


def rows(run: Run) -> list[dict[str, Any]]:
    return [*measured(run), *of_sweeps(run), *of_tunings(run)]
