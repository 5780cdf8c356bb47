import json
import runpy
import shlex
import subprocess
import sys

import pytest

import mazzo

AGENT = """
import os, zlib, mazzo

print("loading")

def policy(observation, action_mask):
    print("thinking")
    os.write(1, b"from a native library\\n")
    legal = action_mask.nonzero()[0]
    return legal[zlib.crc32(observation) % len(legal)]

bot = mazzo.envs.{game}_v0.bot(policy)
if __name__ == "__main__":
    mazzo.serve(bot)
"""

HELLO = '{"type": "hello", "format": 1, "game": "briscola", "rules": {}}'
MOVE = '{"type": "move", "seed": 4, "params": {"place": 1}, "view": {}, "legal": ["1d", "3c"]}'


@pytest.fixture
def agent(tmp_path):
    """The command of a served policy whose moves depend on every byte of the observation."""

    def write(game):
        (tmp_path / "agent.py").write_text(AGENT.format(game=game))
        return "exec:" + shlex.join(["env", "-u", "PYTHONUNBUFFERED", sys.executable, str(tmp_path / "agent.py")])

    return write


def talk(bot, *lines):
    script = f"import mazzo; mazzo.serve({bot})"
    return subprocess.run(
        [sys.executable, "-c", script], input="\n".join(lines), capture_output=True, text=True, check=False
    )


def test_a_served_policy_plays_the_games_that_it_plays_in_process(variant, agent, sim, tmp_path):
    name, rules = variant
    served = sim(name, "--games", 30, "--seed", 1, "--threads", 1, "--bots", agent(name), "random", **rules)
    bot = runpy.run_path(str(tmp_path / "agent.py"))["bot"]
    assert mazzo.simulate(name, [bot, "random"], games=30, seed=1, **rules) == served | {"bots": ["policy", "random"]}
    assert served["forfeits"] == [0, 0]


def test_a_served_policy_enters_a_tournament(agent, command):
    report = command("briscola", "tournament", agent("briscola"), "novice", "random", "--games", 20, "--threads", 1)
    assert "agent.py" in report
    assert "forfeit" not in report.lower()


def test_it_passes_on_parameters_and_takes_lines_as_people_save_them():
    ended = talk("lambda turn: turn.legal[turn.params['place']], name='Zoë'", f"\ufeff{HELLO}\r", "", MOVE)
    assert [json.loads(line) for line in ended.stdout.splitlines()] == [{"name": "Zoë"}, {"move": "3c"}]
    assert ended.returncode == 0


@pytest.mark.parametrize(
    ("bot", "lines", "message"),
    [
        ("lambda turn: 1 / 0", [HELLO, MOVE], "ZeroDivisionError"),
        ("lambda turn: '7s'", [HELLO, MOVE], "played '7s', and the legal moves were ['1d', '3c']"),
        ("mazzo.envs.cactus_v0.bot(max)", [HELLO], "bot max plays cactus, not briscola"),
        ("mazzo.envs.briscola_v0.bot(max)", [HELLO, MOVE], "this is not a view of briscola"),
        ("max", [HELLO.replace("1", "2")], "speaks format 1, not 2"),
        ("max", [MOVE], "line 1 is neither a hello nor a move after one"),
        ("max", [HELLO, "ciao"], "line 2 is not JSON"),
        ("'champion'", [], "serve takes a function"),
    ],
)
def test_a_fault_ends_the_program_with_its_cause(bot, lines, message):
    ended = talk(bot, *lines)
    assert (ended.returncode, message in ended.stderr) == (1, True), ended.stderr
