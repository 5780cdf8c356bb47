"""Checkpoints and shards know a function by its code, what it closes over and the user's modules."""

import json
import logging
import os
import random
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest

import mazzo

SCRIPT = """
import mazzo, random
{imports}

WORDS = {{"one", "two", "three"}}
dice = random.Random()

def bot(turn):
    {body}

print(mazzo.simulate("briscola", [bot, "novice"], games=8, seed=1, checkpoint="saved")["score"])
"""


def resume(bot, folder, games=8):
    return mazzo.simulate("briscola", [bot, "novice"], games=games, seed=1, checkpoint=folder / "saved")


@pytest.mark.parametrize(
    ("imports", "body"),
    [
        ("import strategy", "return strategy.choose(turn) if WORDS else dice.choice(turn.legal)"),
        ("from strategy import choose", "return choose(turn)"),
        ("", "import strategy; return strategy.choose(turn)"),
    ],
)
def test_an_edit_that_no_stored_game_shows_is_seen_in_another_process(tmp_path, imports, body):
    def run(rare):
        (tmp_path / "strategy.py").write_text(f"def choose(turn):\n    return turn.legal[-(turn.seed == {rare})]\n")
        environment = os.environ | {"PYTHONHASHSEED": "random"}
        command = [sys.executable, "-B", "main.py"]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=False)

    (tmp_path / "main.py").write_text(SCRIPT.format(imports=imports, body=body))
    first, again, edited = run(1), run(1), run(2)
    assert (first.returncode, again.stdout) == (0, first.stdout), again.stderr
    assert b"bot bot has changed" in edited.stderr and b"differs" in edited.stderr


def test_a_checkpoint_asks_nothing_more_and_a_resumed_run_little(tmp_path, caplog):
    state = {"calls": 0, "rare": 1}
    lock = threading.Lock()

    def bot(turn):
        with lock:
            state["calls"] += 1
        return turn.legal[-(turn.seed == state["rare"])]

    summary = resume(bot, tmp_path, games=100)
    assert state["calls"] == 100 * 19
    with caplog.at_level(logging.INFO, "mazzo"):
        assert resume(bot, tmp_path, games=100) == summary
    assert state["calls"] == 106 * 19 and "saves playing 100 games" in caplog.text
    state["rare"] = 2
    with pytest.raises(OSError, match=r"its variable state\.rare differs"):
        resume(bot, tmp_path, games=100)


def test_a_change_that_only_its_moves_show_is_seen(tmp_path):
    book = tmp_path / "book"

    def bot(turn):
        return turn.legal[int(book.read_text())]

    book.write_text("0")
    resume(bot, tmp_path)
    book.write_text("-1")
    with pytest.raises(OSError, match="its move"):
        resume(bot, tmp_path)


def test_a_function_that_does_not_repeat_itself_resumes(tmp_path):
    dice = random.Random(1)

    def bot(turn):
        return dice.choice(turn.legal)

    assert resume(bot, tmp_path) == resume(bot, tmp_path)


def test_a_policy_is_known_by_its_weights(tmp_path):
    class Network:
        def __init__(self):
            self.weights = np.arange(40.0) + 1

        def __call__(self, observations, masks):
            return (masks * self.weights).argmax(axis=1)

    network = Network()
    summary = resume(mazzo.envs.briscola_v0.bot(network, batch=4), tmp_path)
    assert len(json.loads((tmp_path / "saved").read_text())["fingerprints"][0]["games"]) == 6
    assert resume(mazzo.envs.briscola_v0.bot(network, batch=4), tmp_path) == summary
    network.weights[0] += 0.5
    with pytest.raises(OSError, match="weights differs"):
        resume(mazzo.envs.briscola_v0.bot(network, batch=4), tmp_path)


def test_a_table_and_a_functions_own_attribute_are_part_of_it(tmp_path):
    table = pd.DataFrame({"rare": [1]})

    def bot(turn):
        return turn.legal[-(turn.seed == bot.rare or (turn.seed < 9 and turn.seed == table.rare[0]))]

    bot.rare = 1
    assert resume(bot, tmp_path) == resume(bot, tmp_path)
    bot.rare = 2
    with pytest.raises(OSError, match=r"bot\.rare differs"):
        resume(bot, tmp_path)
    bot.rare, table.loc[0, "rare"] = 1, 2
    with pytest.raises(OSError, match="table differs"):
        resume(bot, tmp_path)


def test_a_shard_does_not_tell_what_a_variable_holds():
    password = "open sesame"

    def bot(turn):
        return turn.legal[-(turn.game == password)]

    shard = mazzo.simulate("briscola", [bot, "novice"], games=2, seed=1, shard=(1, 1))
    assert "its variable password" in shard["fingerprints"][0]["files"] and password not in json.dumps(shard)


def test_a_function_is_not_the_built_in_bot_of_its_name(tmp_path):
    def novice(turn):
        return turn.legal[0]

    resume("novice", tmp_path)
    with pytest.raises(OSError, match="built in"):
        resume(novice, tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_a_file_that_fails_does_not_cost_the_result():
    with pytest.raises(OSError, match="No space left") as raised:
        mazzo.simulate("cactus", games=20, seed=1, csv="/dev/full")
    assert raised.value.summary == mazzo.simulate("cactus", games=20, seed=1)


def test_records_survive_pandas_and_a_careless_output(tmp_path):
    games, copy = tmp_path / "games.jsonl", tmp_path / "copy.jsonl"
    assert mazzo.simulate("cactus", games=40, seed=1, record=games)["draws"]
    with pytest.raises(ValueError, match="holds records"):
        mazzo.simulate("cactus", games=2, csv=games)
    table = pd.read_json(games, lines=True)
    table.to_json(copy, orient="records", lines=True)
    scores = [
        mazzo.review(records, "novice", "heuristic")["players"][0]["score"]
        for records in (games, copy, table.to_dict("records"))
    ]
    assert len(set(scores)) == 1
