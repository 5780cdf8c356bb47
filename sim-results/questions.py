"""What players ask of Briscola, answered from `sim --decisions` and `advise`. It needs pandas and Matplotlib."""

import functools
import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd

GAMES = 200_000
POSITIONS = 400
SAMPLES = 256
Z95 = 1.96
# The numbers of a suit, from the weakest up.
NUMBERS = {2: "2", 4: "4", 5: "5", 6: "6", 7: "7", 8: "knave", 9: "knight", 10: "king", 3: "three", 1: "ace"}
CLASSES = ["2 to 7"] * 5 + ["a face card"] * 3 + ["the three", "the ace"]
POINTS = ["no points"] * 5 + ["2 to 4 points"] * 3 + ["10 or 11 points"] * 2

Run = Callable[[str], str]
Row = dict[str, Any]


def strength(card: str) -> int:
    return list(NUMBERS).index(int(card[:-1]))


def takes(card: str, choice: Any) -> bool:
    if card[-1] == choice.table[-1]:
        return strength(card) > strength(choice.table)
    return bool(card[-1] == choice.trump[-1])


@functools.cache
def choices(run: Run) -> Any:
    """The choices that the questions are about, in games of `policy` against itself."""
    # The two games of a pair are the same game here, so only one counts.
    wanted = r"index % 2 == 0 and (trick == 1 or trick == 17 or table.str.fullmatch('[13].', na=False))"
    with tempfile.TemporaryDirectory() as folder:
        run(f"briscola sim --bots policy policy --games {GAMES} --decisions {folder}/choices.csv")
        chunks = pd.read_csv(f"{folder}/choices.csv", chunksize=100_000)
        return pd.concat(chunk.query(wanted, engine="python") for chunk in chunks).fillna({"gone": ""})


def mean(group: str, series: str, values: Any) -> Row:
    values = pd.Series(values)
    return {"group": group, "series": series, "count": len(values), "mean": values.mean(), "margin": Z95 * values.sem()}


def gain_of_taking(run: Run, choice: Any) -> float:
    """The chance after the best card that takes the trick, less that after the best card that loses it."""
    line = (
        f"briscola advise --hand {choice.hand} --trump {choice.trump} --table {choice.table} --samples {SAMPLES} --json"
    )
    if choice.gone:
        line += f" --gone {choice.gone} --score {choice.points} {choice.their_points}"
    best = {takes(move["move"], choice): move["chance"] for move in reversed(json.loads(run(line))["moves"])}
    return float(best[True] - best[False])


def dilemmas(run: Run) -> Iterator[Any]:
    """The answers to a led card in which the mover could take the trick or lose it, and nobody has won yet."""
    for choice in choices(run).query("table.notna() and points <= 60 and their_points <= 60").itertuples():
        if len({takes(card, choice) for card in choice.hand.split()}) == 2:
            yield choice


def gains(run: Run, cases: dict[tuple[str, str], list[Any]], sign: int) -> list[Row]:
    return [mean(*case, [sign * gain_of_taking(run, it) for it in found[:POSITIONS]]) for case, found in cases.items()]


def trumps(run: Run) -> list[Row]:
    """The score of the opening hands that hold each trump."""
    first = choices(run).query("trick == 1")
    held = pd.Series([[it for it in row.hand.split() if it[-1] == row.trump[-1]] for row in first.itertuples()])
    scores = first["score"].reset_index(drop=True)
    rows = [mean("none", "", scores[held.map(len) == 0])]
    for place, name in enumerate(NUMBERS.values()):
        rows.append(mean(name, "", scores[[place in map(strength, cards) for cards in held]]))
    return rows


def trumping(run: Run) -> list[Row]:
    """What it gains to trump a led ace or three that nothing else would take, by the lowest trump in the hand."""
    led = {9: "an ace is led", 8: "a three is led"}
    cases: dict[tuple[str, str], list[Any]] = {(trump, lead): [] for trump in CLASSES for lead in led.values()}
    for choice in dilemmas(run):
        winners = [card for card in choice.hand.split() if takes(card, choice)]
        needs_trump = all(card[-1] != choice.table[-1] for card in winners)
        if strength(choice.table) in led and choice.trick < 17 and needs_trump:
            cases[CLASSES[min(map(strength, winners))], led[strength(choice.table)]].append(choice)
    return gains(run, cases, 1)


def face_up(run: Run) -> list[Row]:
    """What it gains to lose trick 17, and so draw the face-up card, by that card and the points that are led."""
    cases: dict[tuple[str, str], list[Any]] = {(trump, f"{led} led"): [] for trump in CLASSES for led in POINTS}
    for choice in dilemmas(run):
        if choice.trick == 17:
            cases[CLASSES[strength(choice.trump)], f"{POINTS[strength(choice.table)]} led"].append(choice)
    return gains(run, cases, -1)


# For each question: its rows, the labels of its axes, and the level at which nothing is gained.
QUESTIONS = {
    "trumps": (trumps, "A trump in the opening hand", "Score, %", 50),
    "trumping": (trumping, "The lowest trump in the hand", "Gain from trumping, pp", 0),
    "face-up": (face_up, "The face-up card", "Gain from losing trick 17, pp", 0),
}


def rows(question: str, run: Run) -> list[Row]:
    """Also draws them, with their 95 % intervals."""
    answer, across, upward, even = QUESTIONS[question]
    found = answer(run)
    plt.rcParams.update(
        {"svg.fonttype": "none", "svg.hashsalt": "mazzo", "axes.spines.top": False, "axes.spines.right": False}
    )
    figure, axes = plt.subplots(figsize=(7.5, 4), layout="constrained")
    for series, line in pd.DataFrame(found).groupby("series", sort=False):
        axes.errorbar(line["group"], 100 * line["mean"], 100 * line["margin"], fmt="o-", capsize=3, label=series)
    axes.axhline(even, color="grey", linewidth=0.8)
    axes.set(xlabel=across, ylabel=upward)
    if found[0]["series"]:
        axes.legend(frameon=False)
    figure.savefig(Path(__file__).with_name(f"briscola-{question}.svg"), metadata={"Date": None, "Creator": None})
    return found
