"""`review`, and the options of `simulate` that need fewer games."""

import json
import signal
import subprocess
import sys
import threading

import pytest

import mazzo


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.jsonl"
    mazzo.simulate("briscola", bots=["random", "novice"], games=4, seed=1, record=path)
    return path


def test_paths_and_dicts_give_the_same_figures(games):
    from_file = mazzo.review(games)
    assert from_file == mazzo.review([games.parent], threads=1)
    assert [player["name"] for player in from_file["players"]] == ["random", "novice"]
    for player in from_file["players"]:
        for leak in player["leaks"]:
            for example in leak["examples"]:
                assert example["file"] == str(games)
                example["file"] = None
    assert mazzo.review(json.loads(line) for line in games.read_text().splitlines()) == from_file


def test_the_reference_and_the_player_can_be_chosen(games):
    [novice] = mazzo.review(games, player="novice", reference="novice")["players"]
    assert (novice["name"], novice["cost"]) == ("novice", 0)


def test_a_cost_is_split_by_a_fact(games):
    [player] = mazzo.review(games, player="random", by="trick")["players"]
    assert [(part["value"], part["choices"]) for part in player["by"]] == [(trick, 4) for trick in range(1, 20)]
    assert sum(part["cost"] for part in player["by"]) == pytest.approx(player["cost"])


def test_bad_arguments_are_named(games):
    with pytest.raises(ValueError, match='nearest is "trick"'):
        mazzo.review(games, by="tirck")
    with pytest.raises(ValueError, match="Ada"):
        mazzo.review(games, player="Ada")
    with pytest.raises(ValueError, match="nobody"):
        mazzo.review(games, reference="nobody")
    with pytest.raises(ValueError, match="no record"):
        mazzo.review([])
    with pytest.raises(TypeError, match="a path or a dict"):
        mazzo.review([3])
    with pytest.raises(OSError, match="missing"):
        mazzo.review("missing")


def first(turn):
    return turn.legal[0]


def test_a_python_bot_is_measured_without_the_luck_and_as_a_baseline():
    run = {"games": 40, "seed": 1, "luck": True}
    alone = mazzo.simulate("briscola", bots=[first, "novice"], **run)
    compared = mazzo.simulate("briscola", bots=["heuristic", "novice"], baseline=first, **run)
    assert compared["baseline"]["score"] == alone["score"] != alone["adjusted"]
    assert compared["baseline"]["gain"] == pytest.approx(compared["adjusted"] - alone["adjusted"], abs=1e-3)


def test_a_finished_checkpoint_gives_its_run_again(tmp_path):
    run = {"bots": ["heuristic", "novice"], "precision": 2, "checkpoint": tmp_path / "saved"}
    summary = mazzo.simulate("cactus", **run)
    assert 0.036 < summary["score_ci"][1] - summary["score_ci"][0] <= 0.04
    assert mazzo.simulate("cactus", **run) == summary


SLOW = """
import json, sys, time

for line in sys.stdin:
    legal = json.loads(line).get("legal")
    if legal:
        print("asked", file=sys.stderr, flush=True)
        time.sleep(0.2)
    print(json.dumps({"move": legal[0]} if legal else {}), flush=True)
"""

INTERRUPTED = """
import sys, mazzo

try:
    mazzo.review(sys.argv[1], reference=f"exec:{sys.executable} {sys.argv[2]}", threads=1)
except KeyboardInterrupt:
    print("stopped")
"""


def test_ctrl_c_is_answered_in_the_middle_of_a_game(games, tmp_path):
    """This reference would take far longer over one game than the watchdog allows."""
    (tmp_path / "slow.py").write_text(SLOW)
    command = [sys.executable, "-c", INTERRUPTED, games, tmp_path / "slow.py"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        watchdog = threading.Timer(60, child.kill)
        watchdog.start()
        # By then a move is being played on.
        asked = [child.stderr.readline() for _ in range(8)]
        child.send_signal(signal.SIGINT)
        printed, _ = child.communicate()
        watchdog.cancel()
    assert ("asked" in asked[-1], printed, child.returncode) == (True, "stopped\n", 0)
