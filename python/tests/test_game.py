import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import mazzo

FIXTURES = Path(__file__).resolve().parents[2] / "tests" / "fixtures"


def finish(game, bot="random"):
    while not game.over:
        game.play(game.suggest(bot))
    return game


def test_a_finished_game_is_a_record_that_replay_verifies(variant, command, tmp_path):
    name, rules = variant
    game = finish(mazzo.Game(name, seed=3, **rules), "heuristic")
    (tmp_path / "game.jsonl").write_text(json.dumps(game.record()))
    replayed = json.loads(command(name, "replay", "game.jsonl", "--json"))
    assert replayed == game.record()
    assert (replayed["finished"], replayed["winner"], tuple(replayed["totals"])) == (True, game.winner, game.totals)
    assert (game.turn, game.legal) == (None, [])
    assert len(replayed["rounds"]) > 1 or "limit" not in rules


def test_a_seed_decides_the_game(variant):
    name, rules = variant
    fresh = finish(mazzo.Game(name, **rules))
    assert fresh.seed < 2**53
    assert finish(mazzo.Game(name, seed=np.uint64(fresh.seed), **rules)).record() == fresh.record()
    assert mazzo.Game(name, **rules).seed != fresh.seed
    assert {mazzo.Game(name, seed=seed).turn for seed in range(20)} == {0, 1}


@pytest.mark.parametrize(
    "duplicate", [mazzo.Game.clone, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_goes_on_alike_and_apart(positions, duplicate):
    for step, game in enumerate(positions(2)):
        if step % 37 == 0:
            before = game.record()
            ends = [finish(twin).record() for twin in (duplicate(game), game.clone())]
            assert ends[0] == ends[1] != before
            assert game.record() == before


def test_a_pickle_of_the_first_release_opens():
    briscola, cactus = pickle.loads((FIXTURES / "games-v1.pickle").read_bytes())
    assert (briscola.name, briscola.seed, len(briscola.view(0)["tricks"])) == ("briscola", 1, 5)
    assert (cactus.rules, cactus.seed) == ({"limit": 50, "free_discard": True}, 2**64 - 1)
    assert finish(cactus).record()["finished"]


@pytest.mark.parametrize("name", ["record-v1-briscola", "record-v1-cactus", "save-v1-briscola", "save-v1-cactus"])
def test_stored_records_open(name):
    for line in (FIXTURES / f"{name}.jsonl").read_text().splitlines():
        stored = json.loads(line)
        for form in (
            stored,
            stored | {"totals": np.array(stored["totals"])},
            f"\ufeff{line}\r\n",
            json.dumps(stored, indent=2),
        ):
            opened = mazzo.Game.from_record(form).record()
            assert {key: opened[key] for key in stored} == stored


def test_a_damaged_record_names_the_move():
    record = finish(mazzo.Game("briscola", seed=1)).record()
    record["rounds"][0]["moves"][4] = record["rounds"][0]["moves"][0]
    with pytest.raises(ValueError, match="round 1, move 5"):
        mazzo.Game.from_record(record)
    for junk in ("game.jsonl", Path("game.jsonl"), b"{}", "[]", {"game": "cactus"}, " " * (17 << 20)):
        with pytest.raises((TypeError, ValueError), match="record|missing field `format`"):
            mazzo.Game.from_record(junk)


def test_an_illegal_move_changes_nothing(positions):
    for game in positions(2):
        before = game.record()
        for move in {"1c", "10s", "draw", "peek 2 1", "replace 16", "swap 1 17", "end", "", "è"} - set(game.legal):
            with pytest.raises(mazzo.IllegalMove):
                game.play(move)
        assert game.record() == before


def test_errors_say_what_is_wrong():
    game = mazzo.Game("cactus", seed=1)
    with pytest.raises(mazzo.IllegalMove, match='"draw" is illegal: that move does not belong .*legal: peek 1 2,'):
        game.play("draw")
    with pytest.raises(TypeError, match="a move is text"):
        game.play(3)
    with pytest.raises(ValueError, match="seat must be a whole number from 0 to 1, not 2"):
        game.view(2)
    with pytest.raises(ValueError, match='the nearest is "champion"'):
        game.suggest("chamipon")
    with pytest.raises(mazzo.IllegalMove, match="the game is over"):
        finish(game).play("draw")
    with pytest.raises(ValueError, match="the game is over"):
        game.suggest("random")


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("scopa", {}, "'briscola' or 'cactus'"),
        ("briscola", {"limit": 50}, "rules of Cactus"),
        ("cactus", {"limt": 50}, "unexpected keyword argument 'limt'"),
        ("cactus", {"limit": 0}, "limit must be a whole number from 1 to 10,000"),
        ("cactus", {"limit": True}, "limit must be"),
        ("cactus", {"free_discard": "no"}, "True or False"),
        ("cactus", {"seed": -1}, "seed must be"),
        ("cactus", {"seed": 2**64}, "seed must be"),
        ("cactus", {"seed": 1e18}, "seed must be"),
    ],
)
def test_bad_arguments_are_named(name, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mazzo.Game(name, **arguments)


def test_every_built_in_bot_suggests_legal_moves(variant, command):
    name, rules = variant
    bots = [bot["name"] for bot in json.loads(command(name, "bots", "--json"))["bots"]]
    assert "champion" in bots
    for bot in bots:
        game = mazzo.Game(name, seed=1, **rules)
        for _ in range(6):
            game.play(game.suggest(bot))
        assert len(game.record()["rounds"][0]["moves"]) == 6


def test_a_seed_varies_a_suggestion_and_leaves_the_game_as_it_was():
    game, twin = mazzo.Game("briscola", seed=1), mazzo.Game("briscola", seed=1)
    moves = [game.suggest("random", seed=seed) for seed in range(50)]
    assert set(moves) == set(game.legal)
    assert moves == [twin.suggest("random", seed=seed) for seed in range(50)]
    assert finish(game).record() == finish(mazzo.Game("briscola", seed=1)).record()


def test_an_unknown_rule_in_a_record_is_refused():
    record = mazzo.Game("cactus", seed=1).record() | {"rules": {"limt": 50}}
    with pytest.raises(ValueError, match='unknown rule "limt"; the nearest is "limit"'):
        mazzo.Game.from_record(record)


def test_a_function_that_fails_leaves_the_game_as_it_was():
    game = mazzo.Game("briscola", seed=1)
    before = game.record()
    with pytest.raises(ZeroDivisionError) as raised:
        game.suggest(lambda turn: 1 / 0)
    assert "was choosing a move in this view" in raised.value.__notes__[0]
    with pytest.raises(mazzo.IllegalMove, match="played None, and the legal moves were"):
        game.suggest(lambda turn: None)
    with pytest.raises(RuntimeError, match="did not start"):
        game.suggest("exec:/no/such/program")
    assert game.record() == before
    assert game.view() == game.view(game.turn)
    assert game.suggest(lambda turn: turn.view["hand"][-1]) == game.legal[-1]
