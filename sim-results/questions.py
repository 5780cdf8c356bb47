"""What players ask of Briscola, answered from games of a bot against itself. It needs the package and Matplotlib.

A gain is the mean of up to 3,000 positions in which the second player could take the trick or lose it, and nobody has
yet won. Those for trumping come before trick 17. The bot plays each position to the end twice, with the real cards:
once after the winning card that the network prefers, and once after the losing one.
"""

import itertools
import math
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

import mazzo

BOTS = ("policy", "heuristic")
DEALS = 100_000
POSITIONS = 3000
Z95 = 1.96
# The numbers of a suit, from the weakest up.
NUMBERS = {2: "2", 4: "4", 5: "5", 6: "6", 7: "7", 8: "knave", 9: "knight", 10: "king", 3: "three", 1: "ace"}
CLASSES = ["2 to 7"] * 5 + ["a face card"] * 3 + ["the three", "the ace"]
POINTS = ["no points"] * 5 + ["2 to 4 points"] * 3 + ["10 or 11 points"] * 2

Row = dict[str, Any]
# Under a group and a series of the plot, the values whose mean is drawn.
Cases = dict[tuple[str, str], list[float]]


def strength(card: str) -> int:
    return list(NUMBERS).index(int(card[:-1]))


def takes(card: str, led: str, trump: str) -> bool:
    return strength(card) > strength(led) if card[-1] == led[-1] else card[-1] == trump[-1]


def score(game: mazzo.Game, seat: int | None) -> float:
    return 0.5 if game.winner is None else float(game.winner == seat)


def games(bot: str) -> Iterator[mazzo.Game]:
    return (mazzo.Game("briscola", seed=seed).playout([bot, bot]) for seed in range(DEALS))


def dilemmas(bot: str, is_wanted: Callable[[int, str], bool]) -> Iterator[tuple[mazzo.Game, str, str, list[str]]]:
    """The answers to a wanted trick and led card that could take it or lose it, where nobody has won yet.

    Each comes with the led card, the face-up card, and the cards that would take the trick.
    """
    for finished in games(bot):
        [played] = finished.record()["rounds"]
        moves, trump = played["moves"], played["deck"][-1]
        game = mazzo.Game("briscola", seed=finished.seed)
        for trick, (led, answer) in enumerate(zip(moves[::2], moves[1::2], strict=True), 1):
            game.play(led)
            if is_wanted(trick, led):
                winners = [card for card in game.legal if takes(card, led, trump)]
                if 0 < len(winners) < len(game.legal) and max(game.view()["points"]) <= 60:
                    yield game.clone(), led, trump, winners
            game.play(answer)


def gain_of_taking(bot: str, game: mazzo.Game, winners: list[str]) -> float:
    """The score after taking the trick less that after losing it, when the bot plays on with the real cards."""
    # The network picks the two cards without seeing how they fare, so neither is picked for its luck.
    liking = game.evaluate()["moves"]
    scores = []
    for cards in (winners, [card for card in game.legal if card not in winners]):
        after = game.clone()
        after.play(max(cards, key=liking.get))
        scores.append(score(after.playout([bot, bot]), game.turn))
    return scores[0] - scores[1]


def trumps(bot: str) -> Cases:
    """The score of the opening hands that hold each trump."""
    names = list(NUMBERS.values())
    cases: Cases = {(name, ""): [] for name in ["none", *names]}
    for game in games(bot):
        deck = game.record()["rounds"][0]["deck"]
        for seat, hand in enumerate([deck[:3], deck[3:6]]):
            for name in [names[strength(card)] for card in hand if card[-1] == deck[-1][-1]] or ["none"]:
                cases[name, ""].append(score(game, seat))
    return cases


def trumping(bot: str) -> Cases:
    """What it gains to trump a led ace or three that nothing else would take, by the lowest trump in the hand."""
    leads = {9: "an ace is led", 8: "a three is led"}
    cases: Cases = {case: [] for case in itertools.product(CLASSES, leads.values())}
    for game, led, _, winners in dilemmas(bot, lambda trick, led: trick < 17 and strength(led) in leads):
        gains = cases[CLASSES[min(map(strength, winners))], leads[strength(led)]]
        if len(gains) < POSITIONS and all(card[-1] != led[-1] for card in winners):
            gains.append(gain_of_taking(bot, game, winners))
    return cases


def face_up(bot: str) -> Cases:
    """What it gains to lose trick 17, and so draw the face-up card, by that card and the points that are led."""
    cases: Cases = {(trump, f"{points} led"): [] for trump in CLASSES for points in POINTS}
    for game, led, trump, winners in dilemmas(bot, lambda trick, _: trick == 17):
        gains = cases[CLASSES[strength(trump)], f"{POINTS[strength(led)]} led"]
        if len(gains) < POSITIONS:
            gains.append(-gain_of_taking(bot, game, winners))
    return cases


# For each question: its cases, the labels of its axes, and the level at which nothing is gained.
QUESTIONS = {
    "trumps": (trumps, "A trump in the opening hand", "Score, %", 50),
    "trumping": (trumping, "The lowest trump in the hand", "Gain from trumping, pp", 0),
    "face-up": (face_up, "The face-up card", "Gain from losing trick 17, pp", 0),
}


def mean(values: list[float]) -> Row:
    margin = Z95 * statistics.stdev(values) / math.sqrt(len(values))
    return {"count": len(values), "mean": statistics.fmean(values), "margin": margin}


def draw(question: str, found: list[Row]) -> None:
    """A panel for each bot, with the 95 % intervals."""
    _, across, upward, even = QUESTIONS[question]
    plt.rcParams.update(
        {"svg.fonttype": "none", "svg.hashsalt": "mazzo", "axes.spines.top": False, "axes.spines.right": False}
    )
    figure, panels = plt.subplots(ncols=len(BOTS), sharey=True, figsize=(10, 4), layout="constrained")
    for bot, axes in zip(BOTS, panels, strict=True):
        for series in dict.fromkeys(row["series"] for row in found):
            line = [row for row in found if (row["bot"], row["series"]) == (bot, series)]
            means, margins = ([100 * row[key] for row in line] for key in ("mean", "margin"))
            axes.errorbar([row["group"] for row in line], means, margins, fmt="o-", capsize=3, label=series)
        axes.axhline(even, color="grey", linewidth=0.8)
        axes.tick_params(labelsize=8.5)
        axes.set(title=f"{bot} against itself", xlabel=across)
    panels[0].set(ylabel=upward)
    if found[0]["series"]:
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(Path(__file__).with_name(f"briscola-{question}.svg"), metadata={"Date": None, "Creator": None})


def rows(question: str) -> list[Row]:
    """Also draws them."""
    answer = QUESTIONS[question][0]
    found = [
        {"bot": bot, "group": group, "series": series} | mean(values)
        for bot in BOTS
        for (group, series), values in answer(bot).items()
    ]
    draw(question, found)
    return found
