"""Each bot's accuracy in a game's verdict, and how much that depends on the cards."""

import json
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

# A round of Cactus has few moves, so its accuracy varies more.
DEALS = {"briscola": 100, "cactus": 200}
BOTS = ["random", "novice", "heuristic", "policy", "easy", "medium", "hard"]


def rows(run: Callable[[str], str], binaries: Path) -> list[dict[str, Any]]:
    return [row(game, bot, list(seats(game, bot, run, binaries))) for game in DEALS for bot in BOTS]


def seats(game: str, bot: str, run: Callable[[str], str], binaries: Path) -> Iterator[tuple[float | None, float]]:
    """The bot's accuracy and luck in each seat of its games against itself."""
    with tempfile.TemporaryDirectory() as folder:
        played, first_games = Path(folder, "pairs.jsonl"), Path(folder, "games.jsonl")
        run(f"{game} sim --bots {bot} {bot} --games {2 * DEALS[game]} --record {played}")
        # The second game of a pair would repeat the first.
        first_games.write_text("".join(played.read_text().splitlines(keepends=True)[::2]))
        command = [str(binaries / game), "replay", str(first_games), "--analyze", "--json"]
        for line in subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines():
            analysis = json.loads(line)["analysis"]
            yield from zip(analysis["accuracy"], analysis["luck"], strict=True)


def row(game: str, bot: str, found: list[tuple[float | None, float]]) -> dict[str, Any]:
    accuracies = [accuracy for accuracy, _ in found if accuracy is not None]
    lucks = [luck for accuracy, luck in found if accuracy is not None]
    spread = statistics.stdev(accuracies)
    return {
        "game": game,
        "bot": bot,
        "rated": len(accuracies) / len(found),
        "accuracy": statistics.mean(accuracies),
        "margin": 1.96 * spread / len(accuracies) ** 0.5,
        "spread": spread,
        "correlation_with_luck": statistics.correlation(accuracies, lucks),
    }
