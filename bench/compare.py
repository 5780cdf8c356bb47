"""Times mazzo's commands beside the nearest card games of OpenSpiel and RLCard, in one run and on one thread.

cargo build --release
pip install open_spiel rlcard
python bench/compare.py
"""

import json
import random
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import pyspiel
import rlcard

RELEASE = Path(__file__).resolve().parent.parent / "target" / "release"
REPEATS = 5
PEER_SECONDS = 1.0

# Plays for a while, and returns the games and the turns that it played.
Work = Callable[[], tuple[int, int]]


def mazzo(game: str, bots: str, games: str) -> Work:
    command = [str(RELEASE / game), "sim", "--json", "--threads", "1", "--games", games, "--bots", *bots.split()]

    def work() -> tuple[int, int]:
        summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        return summary["games"], summary["turns"]

    return work


def repeated(play: Callable[[], int]) -> Work:
    """Turns a function that plays one game and returns its turns into a stretch of work."""

    def work() -> tuple[int, int]:
        games, turns, end = 0, 0, time.perf_counter() + PEER_SECONDS
        while time.perf_counter() < end:
            games, turns = games + 1, turns + play()
        return games, turns

    return work


def open_spiel(name: str, turns: int) -> Work:
    """Random play that stays inside C++ for a whole game of a fixed length."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(game.num_players())]

    def play() -> int:
        pyspiel.evaluate_bots(game.new_initial_state(), bots, random.getrandbits(31))
        return turns

    return repeated(play)


def rl_card(name: str) -> Work:
    env = rlcard.make(name)

    def play() -> int:
        state, turns = env.reset()[0], 0
        while not env.is_over():
            state, turns = env.step(random.choice(list(state["legal_actions"])))[0], turns + 1
        return turns

    return repeated(play)


def main() -> None:
    oh_hell = "oh_hell(players=3,num_suits=4,num_cards_per_suit=10,num_tricks_fixed=13)"
    contenders = {
        "Briscola, random against random": mazzo("briscola", "random random", "10M"),
        "Briscola, heuristic against novice": mazzo("briscola", "heuristic novice", "10M"),
        "Cactus, heuristic against heuristic": mazzo("cactus", "heuristic heuristic", "10M"),
        "Cactus, heuristic against novice": mazzo("cactus", "heuristic novice", "10M"),
        "OpenSpiel, 40-card Oh Hell, random": open_spiel(oh_hell, turns=3 + 39),
        "RLCard, Uno, random": rl_card("uno"),
    }
    rates: dict[str, list[list[float]]] = {name: [] for name in contenders}
    for _ in range(REPEATS):
        for name, work in contenders.items():
            start = time.perf_counter()
            done = work()
            rates[name].append([count / (time.perf_counter() - start) for count in done])
    print("| One thread | Games a second | Turns a second |\n| --- | ---: | ---: |")
    for name, runs in rates.items():
        games, turns = (statistics.median(column) for column in zip(*runs, strict=True))
        print(f"| {name} | {games:,.0f} | {turns:,.0f} |")


if __name__ == "__main__":
    main()
