"""The findings' page against its data, and the data against figures that came by another route."""

import csv
import math
import runpy
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parent.parent


def data(name):
    with (FOLDER / f"{name}.csv").open() as file:
        return list(csv.DictReader(file))


def figures(name, column, key, values):
    by_key = {row[key]: float(row[column]) for row in data(name)}
    return [by_key[value] for value in values]


def assert_shown(label, values, scale=100, precision=0.05):
    """Some row of a table on the page has this label and these values."""
    lines = (FOLDER / "README.md").read_text(encoding="utf-8").splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.startswith(f"| {label}")]
    shown = [[float(part.split()[0]) for cell in row[1:] for part in cell.split(", ")] for row in rows]
    assert pytest.approx([scale * value for value in values], abs=precision + 1e-9) in shown


def test_luck_is_measured_on_different_deals_and_from_both_seats():
    games = [(deal, starter) for deal in range(10) for starter in "AB"]
    deals, starters = zip(*runpy.run_path(FOLDER / "luck.py")["one_of_each_pair"](games), strict=True)
    assert deals == tuple(range(10))
    assert starters.count("A") == 5


def test_the_reviewed_games_have_the_lead_of_a_long_run():
    for row in data("luck-shares"):
        # About three standard errors, since there are nine rows.
        assert abs(float(row["reviewed_lead"]) - float(row["lead"])) < 1.5 * float(row["reviewed_lead_margin"])


def test_the_page_shows_the_leads():
    assert_shown("Lead of `policy`", [float(row["lead"]) for row in data("luck-shares")[:3]])


def test_the_page_shows_the_scores_of_calling():
    leads = ["-5", "-1", "0", "1", "5", "16"]
    assert_shown("Against `heuristic`", figures("cactus-call", "score", "call_lead", leads))
    assert_shown("[Against `policy`]", figures("cactus-call-policy", "score", "call_lead", leads))


def test_the_page_shows_the_length_of_a_round_for_both_bots():
    commands = [
        f"cactus sim --bots {bot} {bot} --games 1M{rule}"
        for bot in ("heuristic", "policy")
        for rule in ("", " --free-discard")
    ]
    turns = figures("cactus-free-discard", "mean_turns", "command", commands)
    assert_shown("Turns in a round", turns, scale=1, precision=0.005)


def test_the_replayed_leaks_cost_what_the_review_says():
    rows = [row for row in data("leaks-replayed") if row["reference"] == "policy" != row["rival"]]
    assert len(rows) == 7
    for row in rows:
        leaks = {(leak["player"], leak["kind"]): leak for leak in data(f"{row['game']}-leaks")}
        leak = leaks[row["player"], row["kind"]]
        margin = math.hypot(float(row["cost_margin"]), float(leak["high"]) - float(leak["value"]))
        # Of seven rows, one would lie outside its 95 % interval three times in ten.
        assert float(row["cost"]) == pytest.approx(float(leak["value"]), abs=1.4 * margin)


@pytest.mark.parametrize(("game", "games"), [("briscola", "500k"), ("cactus", "1M")])
def test_a_learning_curve_ends_at_the_score_of_policy(game, games):
    command = f"{game} train --from policy --against heuristic --games {games}"
    [score] = figures("responses", "before", "command", [command])
    last = data(f"{game}-learning")[-1]
    assert float(last["score_low"]) < score < float(last["score_high"])


def test_the_page_shows_the_responses():
    rows = data("responses")
    labels = ["500k games", "1M rounds", "300k matches"]
    for label, heuristic, policy in zip(labels, rows[::2], rows[1::2], strict=True):
        scores = [heuristic["before"], heuristic["after"], policy["after"]]
        assert_shown(label, list(map(float, scores)))


def test_the_page_shows_how_often_a_review_misses():
    rates = [float(row["miss_rate"]) for row in data("review-intervals")]
    assert_shown("200 games of Briscola", rates[5:10])
    assert_shown("A Briscola gauntlet", rates[25:])
    assert max(rates) < 0.08


def test_the_page_shows_the_scores_of_the_strategy_cards_and_the_sayings():
    scores = [float(row["score"]) for row in data("strategy-scores")]
    for place, card in enumerate(["Briscola `basic`", "Briscola `coached`", "Cactus `basic`"]):
        assert_shown(card, scores[2 * place : 2 * place + 2])
    gains = [float(row["gain"]) for row in data("sayings")]
    for place, saying in enumerate(
        ["Never lead a trump", "Always trump", "Never lead a plain", "Never call", "With a 7"]
    ):
        assert_shown(saying, gains[2 * place : 2 * place + 2])


@pytest.mark.parametrize("game", ["briscola", "cactus"])
def test_accuracy_ranks_the_bots_hardly_depends_on_the_cards_and_is_the_scale_that_players_see(game):
    rows = [row for row in data("accuracy") if row["game"] == game]
    means = [float(row["accuracy"]) for row in rows]
    assert_shown(game.capitalize(), means, precision=0.5)
    assert means[:4] == sorted(means[:4])
    assert all(float(row["correlation_with_luck"]) ** 2 < 0.05 for row in rows)
    levels = [round(100 * mean) for mean in means[4:]]
    assert f"ACCURACY_OF_LEVELS: [u8; 3] = {levels};" in (FOLDER.parent / "src" / "scene" / f"{game}.rs").read_text(
        "utf-8"
    )
