"""How much of a game is luck, how much `sim --luck` saves, and whether the costs of a review add up."""

import json
import math
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

Run = Callable[..., str]
Row = dict[str, Any]

GAMES = [("briscola", ""), ("cactus", ""), ("cactus", " --limit 50")]
PAIRINGS = ["policy heuristic", "policy novice", "heuristic novice"]


def margin(interval: list[float]) -> float:
    return (interval[1] - interval[0]) / 2


def one_of_each_pair(records: list[str]) -> list[str]:
    """Games on different deals, of which each bot starts half. The first bot starts only the first game of a pair."""
    return [record for index, record in enumerate(records) if index % 4 in (0, 3)]


def review_of(run: Run, line: str, *flags: str, pick: Callable[[list[str]], list[str]] = list) -> Any:
    """Reviews the games of a `sim` command, or some of them."""
    with tempfile.TemporaryDirectory() as folder:
        records = Path(folder, "games.jsonl")
        run(f"{line} --record {records}")
        records.write_text("".join(pick(records.read_text().splitlines(keepends=True))))
        return json.loads(run(f"{line.split()[0]} review {records} --json {' '.join(flags)}"))


def share(run: Run, game: str, rules: str, bots: str) -> Row:
    line = f"{game} sim --bots {bots}{rules}"
    long_run = json.loads(run(f"{line} --games 200k --json", 1))
    # A bot that is its own reference has no costs to work out. Two games on one deal would cancel some of their luck.
    bot = bots.split()[0]
    flags = f"--player {bot} --reference {bot}"
    [player] = review_of(run, f"{line} --games {4000 if rules else 12_000}", flags, pick=one_of_each_pair)["players"]
    return {
        "command": line,
        "lead": long_run["score"] - 0.5,
        "lead_margin": margin(long_run["score_ci"]),
        "reviewed_lead": player["adjusted"] - 0.5,
        "reviewed_lead_margin": margin(player["adjusted_ci"]),
        "typical_luck": margin(player["luck_ci"]) / 1.96 * math.sqrt(player["games"]),
        "share_of_variance": 1 - (margin(player["adjusted_ci"]) / margin(player["score_ci"])) ** 2,
    }


def saving(run: Run, line: str) -> Row:
    summary = json.loads(run(f"{line} --luck --json"))
    left = (margin(summary["adjusted_ci"]) / margin(summary["score_ci"])) ** 2
    return {"command": line, "score": summary["score"], "adjusted": summary["adjusted"], "variance_left": left}


def balance(run: Run, line: str, games: int) -> Row:
    first, second = review_of(run, f"{line} --games {games}")["players"]
    truth = json.loads(run(f"{line} --games 40k --json", 1))
    return {
        "command": f"{line} --games {games}",
        "lead": truth["score"] - 0.5,
        "lead_margin": margin(truth["score_ci"]),
        "difference_of_costs": second["cost"] - first["cost"],
        "margin": math.hypot(margin(first["cost_ci"]), margin(second["cost_ci"])),
    }


def rows(question: str, run: Run) -> list[Row]:
    if question == "shares":
        return [share(run, game, rules, bots) for bots in PAIRINGS for game, rules in GAMES]
    if question == "savings":
        return [
            saving(run, f"{game} sim --bots {bots} --games {4000 if rules else 20_000}{rules}")
            for game, rules in GAMES
            for bots in [*PAIRINGS, "policy tuned", "policy medium"]
        ]
    single = [f"briscola sim --bots {bots}" for bots in [*PAIRINGS, "novice random"]]
    single += [f"cactus sim --bots {bots}" for bots in ["policy novice", "novice random"]]
    matches = [f"cactus sim --bots {bots} --limit 50" for bots in ["policy heuristic", "heuristic novice"]]
    return [balance(run, line, 4000) for line in single] + [balance(run, line, 2000) for line in matches]
