"""The coach, for a function too."""

import pytest

import mazzo


def test_the_tips_that_it_finds_gain_what_it_says():
    lesson = mazzo.coach("briscola", "novice", tips=2, seed=1, games=10_000)
    assert lesson == mazzo.coach("briscola", "novice", ["heuristic"], 2, 1, games=10_000, threads=1)
    bot = mazzo.with_tips("novice", [tip["tip"] for tip in lesson["tips"]])
    assert mazzo.simulate("briscola", [bot, "heuristic"], games=10_000, seed=1)["score"] == lesson["score"]
    assert lesson["gain_ci"][0] > 0.05


def test_it_teaches_a_function_to_take_tricks():
    lesson = mazzo.coach("briscola", lambda turn: turn.legal[0], tips=1, seed=1, games=1000)
    assert lesson["tips"][0]["tip"].startswith("take with")
    assert lesson["score"] > lesson["before"] + 0.03


def test_sayings_are_priced_under_any_rules():
    lesson = mazzo.coach("cactus", sayings=["match", "call"], games=1000, memory=0.9, limit=20, lang="it", seed=1)
    assert [tip["says"].split()[0] for tip in lesson["tips"]] == ["Abbina", "Chiama"]
    assert lesson["rules"]["limit"] == 20


def test_faults_are_raised():
    with pytest.raises(ZeroDivisionError):
        mazzo.coach("briscola", lambda turn: 1 / 0)
    with pytest.raises(ValueError, match="no tips to price"):
        mazzo.coach("briscola", "novice", tips=0)
