import copy
import json
import pickle
import random
import runpy
from pathlib import Path

import pytest

import mazzo

SEARCH = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "search.py"))["search"]


def midway(name, moves, seed=1, **rules):
    game = mazzo.Game(name, seed=seed, **rules)
    for _ in range(moves):
        game.play(game.suggest("novice"))
    return game


def test_a_game_from_a_view_shows_that_view_and_replays(variant, positions):
    name, rules = variant
    for seed, game in enumerate(positions(2)):
        made = mazzo.Game.from_view(name, game.view(), seed=seed, **rules)
        assert (made.view(), made.legal, made.turn, made.rules) == (game.view(), game.legal, game.turn, game.rules)
        assert mazzo.Game.from_record(made.record()).view() == game.view()
        assert all(game.resample(seat, seed).view(seat) == game.view(seat) for seat in (0, 1))


def test_hidden_cards_follow_from_the_view_and_the_seed_alone(variant):
    name, rules = variant
    game = midway(name, 7, **rules)
    twin, other = game.resample(game.turn, 1), 1 - game.turn
    assert twin.view(other) != game.view(other)
    assert twin.resample(game.turn, 5).record() == game.resample(game.turn, 5).record()
    assert game.resample(game.turn, 5).record()["seed"] == 5
    made = mazzo.Game.from_view(name, json.dumps(game.view()), seed=5, **rules)
    assert made.view(other) == game.resample(game.turn, 5).view(other)


def test_a_turn_samples_and_suggests_as_a_game_does(variant):
    name, rules = variant
    turns = []

    def borrowing(turn):
        turns.append(turn)
        return turn.suggest("policy")

    summaries = [mazzo.simulate(name, [bot, "novice"], games=6, seed=1, **rules) for bot in (borrowing, "policy")]
    assert summaries[0]["mean_points"] == summaries[1]["mean_points"]
    turn = turns[-1]
    assert turn.sample(3).record() == mazzo.Game.from_view(name, turn.view, seed=3, **rules).record()
    assert pickle.loads(pickle.dumps(turn)) == copy.copy(turn) == turn


@pytest.mark.parametrize(
    "bots", [("easy", "random"), ("policy", lambda turn: random.Random(turn.seed).choice(turn.legal))]
)
def test_a_playout_is_what_the_bots_suggest(variant, bots):
    name, rules = variant
    game = midway(name, 5, **rules)
    before, stepped = game.record(), game.clone()
    while not stepped.over:
        stepped.play(stepped.suggest(bots[stepped.turn]))
    assert game.playout(bots).record() == stepped.record() == stepped.playout(bots).record()
    assert game.playout(bots, 2).record() == game.playout(bots, 2).record()
    assert len({json.dumps(game.playout(bots, seed).record()["rounds"]) for seed in range(8)}) > 1
    assert game.record() == before


def test_a_bot_file_is_read_again_for_each_playout(tmp_path):
    game, path = midway("briscola", 2), tmp_path / "bot.toml"
    for base in ("novice", "heuristic"):
        path.write_text(f'base = "{base}"')
        assert game.playout([str(path), "random"]).record() == game.playout([base, "random"]).record()


def test_the_network_evaluates_every_position(variant, positions):
    for game, _ in zip(positions(2), range(80), strict=False):
        evaluation = game.evaluate()
        assert list(evaluation["moves"]) == game.legal
        assert sum(evaluation["moves"].values()) == pytest.approx(1, abs=1e-5)
        assert evaluation["moves"][game.suggest("policy")] == max(evaluation["moves"].values())
        assert 0 <= evaluation["chance"] <= 1


def test_the_evaluated_chance_foretells_the_winner():
    games = [midway("briscola", 28, seed) for seed in range(100)]
    right = sum(
        (game.evaluate()["chance"] > 0.5) == (game.playout(["policy"] * 2).winner == game.turn) for game in games
    )
    assert right >= 75


def test_advice_is_what_the_command_prints(variant, command, tmp_path):
    name, rules = variant
    view = midway(name, 9, **rules).view()
    (tmp_path / "view.json").write_text(json.dumps(view))
    flags = ["--limit", 60, "--free-discard"] if rules else []
    printed = command(name, "advise", "--view", "view.json", "--json", "--samples", 32, *flags)
    assert mazzo.advise(name, view, samples=32, **rules) == json.loads(printed)
    assert mazzo.advise(name, view, samples=32, seed=2, **rules)["moves"] != json.loads(printed)["moves"]


def test_a_message_is_advised_on_under_the_house_rule_that_its_legal_moves_show():
    game = mazzo.Game("cactus", seed=1, free_discard=True)
    for move in ["peek 1 2", "peek 1 2", "draw"]:
        game.play(move)
    message = {"type": "move", "view": game.view(), "legal": list(game.legal)}
    advice = mazzo.advise("cactus", message, samples=2)
    assert "discard" in [tried["move"] for tried in advice["moves"]]
    assert "discard" in mazzo.Game.from_view("cactus", message).legal
    with pytest.raises(ValueError, match='"legal" holds "draw"'):
        mazzo.advise("cactus", message | {"legal": ["draw"]})


def test_mistakes_are_explained():
    game = midway("briscola", 4)
    view, over = game.view(), game.playout(["random"] * 2)
    for error, reason, call in [
        (ValueError, "appears twice", lambda: mazzo.advise("briscola", view | {"trump": view["hand"][0]})),
        (ValueError, "missing field `fields`", lambda: mazzo.Game.from_view("cactus", view)),
        (TypeError, "a view is a dict", lambda: mazzo.Game.from_view("briscola", game)),
        (ValueError, "samples must be", lambda: mazzo.advise("briscola", view, samples=0)),
        (ValueError, "seat must be", lambda: game.resample(2, 1)),
        (TypeError, "bots must be", lambda: game.playout("heuristic")),
        (ValueError, "unknown bot", lambda: game.playout(["heuristic", "nobody"])),
        (ValueError, "has no network", lambda: game.evaluate("heuristic")),
        (ValueError, "the game is over", over.evaluate),
    ]:
        with pytest.raises(error, match=reason):
            call()


@pytest.mark.parametrize("name", ["briscola", "cactus"])
def test_the_example_searches_as_well_as_the_built_in_search(name):
    low, high = mazzo.simulate(name, [SEARCH, "search:samples=16"], games=600, seed=1)["score_ci"]
    assert 0.44 < low < 0.5 < high < 0.56
