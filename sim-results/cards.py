"""What the tips of the built-in strategy cards are worth, and five common sayings. It needs Matplotlib."""

import json
import shlex
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

Run = Callable[[str], str]
Row = dict[str, Any]

CARDS = [("briscola", "basic"), ("briscola", "coached"), ("cactus", "basic")]
GAMES = {"heuristic": "1M", "policy": "100k"}
SAYINGS = [
    ("briscola", "never lead trump if trick < 11"),
    ("briscola", "take with lowest trump if table_points >= 10 and table_trump = 0"),
    ("briscola", "never lead plain heavy"),
    ("cactus", "never call if unknown_cards > 0"),
    ("cactus", "look if unknown_cards > 0"),
]


def rows(study: str, run: Run) -> list[Row]:
    if study == "sayings":
        return [saying(game, tip, bot, run) for game, tip in SAYINGS for bot in GAMES]
    found = [row for game, card in CARDS for row in shrinking(game, card, run)]
    draw(found)
    return found


def saying(game: str, tip: str, bot: str, run: Run) -> Row:
    """A bot that obeys the saying, against the same bot."""
    lesson = json.loads(run(f"{game} coach {bot} --against {bot} --games {GAMES[bot]} --json --try {shlex.quote(tip)}"))
    low, high = lesson["gain_ci"]
    return {"game": game, "tip": tip, "bot": bot, "gain": lesson["gain"], "gain_low": low, "gain_high": high}


def shrinking(game: str, card: str, run: Run) -> Iterator[Row]:
    """A card's score against `heuristic`, as the tip that is worth least is dropped again and again."""
    lesson = json.loads(run(f"{game} coach {card} --tips 0 --games 1M --json"))
    base = 'base = "heuristic"' if card == "coached" else ""
    while True:
        tips = lesson["tips"]
        yield {"game": game, "card": card, "tips": len(tips), "score": lesson["score"]}
        tips.remove(min(tips, key=lambda tip: tip["gain"]))
        if not tips:
            yield {"game": game, "card": card, "tips": 0, "score": lesson["before"]}
            return
        with tempfile.TemporaryDirectory() as folder:
            fewer = Path(folder, "fewer.toml")
            fewer.write_text(f"{base}\ntips = {json.dumps([tip['tip'] for tip in tips])}")
            lesson = json.loads(run(f"{game} coach {shlex.quote(str(fewer))} --tips 0 --games 1M --json"))


def draw(found: list[Row]) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "mazzo"})
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for game, card in CARDS:
        line = [row for row in found if (row["game"], row["card"]) == (game, card)]
        axes.plot([row["tips"] for row in line], [100 * row["score"] for row in line], "o-", label=f"{game} {card}")
    axes.axhline(50, color="grey", linewidth=0.8)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set(xlabel="Tips", ylabel="Score against heuristic, %", xticks=range(11))
    axes.legend(frameon=False)
    figure.savefig(Path(__file__).with_name("strategy-cards.svg"), metadata={"Date": None, "Creator": None})
