import functools
import json
import multiprocessing
import random
import signal
import subprocess
import sys
import threading

import pandas as pd
import pytest

import mazzo


def whimsical(turn):
    return random.Random(turn.seed).choice(turn.legal)


def test_the_summary_is_that_of_the_command(variant, sim):
    name, rules = variant
    expected = sim(name, "--games", 1001, "--seed", 7, **rules)
    for threads in (None, 1, 7):
        summary = mazzo.simulate(name, games=1001, seed=7, threads=threads, **rules)
        assert list(summary.items()) == list(expected.items())


@pytest.mark.parametrize("name", ["briscola", "cactus"])
def test_every_built_in_bot_is_an_opponent(name, command, sim):
    for bot in json.loads(command(name, "bots", "--json"))["bots"]:
        expected = sim(name, "--games", 2, "--seed", 1, "--bots", "random", bot["name"])
        assert mazzo.simulate(name, ["random", bot["name"]], games=2, seed=1) == expected


def test_a_bot_file_may_be_a_path(tmp_path):
    (tmp_path / "bold.toml").write_text('base = "heuristic"\nparams.call_lead = -3')
    assert mazzo.simulate("cactus", [tmp_path / "bold.toml", "novice"], games=1e1)["params"][0]["call_lead"] == -3


def test_an_sprt_stops_where_the_command_does(sim):
    expected = sim("cactus", "--sprt", 0, 5, "--alpha", 0.01, "--seed", 1)
    assert mazzo.simulate("cactus", sprt=(0, 5), alpha=0.01, seed=1) == expected
    assert expected["sprt"]["verdict"] == "H1"


def test_shards_merge_here_and_in_the_command(command, tmp_path):
    run = functools.partial(mazzo.simulate, "cactus", [whimsical, "novice"], games=301, seed=5, limit=20)
    shards = [run(shard=(index, 3)) for index in (3, 1, 2)]
    (tmp_path / "shards.json").write_text("\n".join(map(json.dumps, shards)))
    assert mazzo.merge(shards) == json.loads(command("cactus", "merge", "shards.json", "--json")) == run()
    with pytest.raises(ValueError, match="shard 2/3 is missing"):
        mazzo.merge(shards[:2])
    with pytest.raises(ValueError, match=r"summaries\[1\] is not a summary"):
        mazzo.merge([shards[0], {}])


def test_a_function_plays_alike_on_any_number_of_threads_and_is_called_on_this_one(variant):
    name, rules = variant
    callers = set()

    def bot(turn):
        callers.add(threading.get_ident())
        assert (turn.game, turn.rules) == (name, mazzo.Game(name, **rules).rules)
        assert len(turn.legal) > 1
        return whimsical(turn)

    one, many = (mazzo.simulate(name, [bot, whimsical], games=60, seed=1, threads=n, **rules) for n in (1, 5))
    assert one == many
    assert (one["bots"], one["forfeits"], callers) == (["bot", "whimsical"], [0, 0], {threading.get_ident()})


@pytest.mark.parametrize("error", [KeyError("oops"), SystemExit(3), KeyboardInterrupt()])
@pytest.mark.parametrize("threads", [1, 4])
def test_what_a_function_raises_reaches_the_caller(error, threads):
    def bot(turn):
        raise error

    with pytest.raises(type(error)) as raised:
        mazzo.simulate("briscola", ["random", bot], games=10**12, threads=threads)
    assert raised.value is error


@pytest.mark.parametrize("move", ["draw", "1d 2d", None, 0, ["1d"]])
def test_an_illegal_answer_is_an_error_and_no_forfeit(move):
    with pytest.raises(mazzo.IllegalMove, match="bot <lambda> played .*, and the legal moves were"):
        mazzo.simulate("briscola", [lambda turn: move, "random"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bots": "heuristic"}, "bots must be a list or tuple of two"),
        ({"bots": ["novice", 3]}, "a bot must be a name, a path or a function"),
        ({"bots": ["novice", "heuristc"]}, 'the nearest is "heuristic"'),
        ({"bots": ["novice", "missing.toml"]}, "cannot read missing.toml"),
        ({"bots": ["novice", "exec:/no/such/program"]}, "did not start"),
        ({"games": 0}, "games must be a whole number from 1 to 1,000,000,000,000"),
        ({"games": 1.5}, "games must be"),
        ({"games": "1M"}, "games must be"),
        ({"threads": 1025}, "threads must be"),
        ({"move_timeout": float("nan")}, "move_timeout must be"),
        ({"sprt": (5, 0)}, "elo0 must be below elo1"),
        ({"sprt": (0, 5), "alpha": 0}, "alpha must be above 0"),
        ({"shard": (1, 2)}, "a shard needs a seed"),
        ({"shard": (0, 2), "seed": 1}, "index must be a whole number from 1 to 2"),
        ({"shard": (1, 2), "seed": 1, "sprt": (0, 5)}, "a shard cannot stop early"),
        ({"ray": True, "sprt": (0, 5)}, "neither sprt nor shard"),
        ({"ray": "auto"}, "ray, unless it is True or False, must be"),
        ({"alpha": 0.01}, "error rates of an sprt"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises((TypeError, ValueError, RuntimeError), match=message):
        mazzo.simulate("cactus", **arguments)


ENDLESS = """
import signal, threading, time, mazzo

# A shell makes its background jobs ignore Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)

def announce():
    # Only a simulation that has let go of the GIL lets this thread see that it is running.
    while time.process_time() < started + 0.3:
        time.sleep(0.01)
    time.sleep(0.1)
    print("running", flush=True)

def stuck(turn):
    while True:
        pass

def busy_until_the_program_is_asked(turn):
    while time.process_time() < started + 0.3:
        pass
    return turn.legal[0]

MUTE = "exec:sh -c 'read hello; echo {{}}; cat >/dev/null; exit'"
started = time.process_time()
threading.Thread(target=announce).start()
try:
    mazzo.simulate("briscola", [{bots}], games=10**12, threads={threads}, move_timeout=600)
except KeyboardInterrupt:
    print(mazzo.simulate("briscola", games=10)["games"])
"""


@pytest.mark.parametrize(
    "bots",
    [
        "'heuristic', 'random'",
        "'champion:samples=100000,reach=20,late=20', 'random'",
        "stuck, 'random'",
        "busy_until_the_program_is_asked, MUTE",
    ],
)
@pytest.mark.parametrize("threads", [1, 2])
def test_other_threads_run_and_ctrl_c_is_answered(bots, threads):
    script = ENDLESS.format(bots=bots, threads=threads)
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        watchdog = threading.Timer(60, child.kill)
        watchdog.start()
        first = child.stdout.readline()
        child.send_signal(signal.SIGINT)
        rest = child.stdout.read()
        watchdog.cancel()
    assert (first, rest, child.returncode) == ("running\n", "10\n", 0)


LEAVING = """
import sys, threading, time, mazzo

asked = threading.Event()

def bot(turn):
    asked.set()
    while True:
        time.sleep(0.0001)

class Lingering:
    # Keeps the process alive in mid-exit, until the bot has woken.
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

sys.lingering = Lingering()
threading.Thread(target=lambda: {work}, daemon=True).start()
asked.wait()
"""


@pytest.mark.parametrize(
    "work",
    [
        "mazzo.simulate('briscola', [bot, 'novice'])",
        "mazzo.simulate('briscola', [bot, 'novice'], threads=2)",
        "mazzo.Game('briscola').suggest(bot)",
    ],
)
def test_python_may_exit_while_a_daemon_thread_is_in_a_bot(work):
    ended = subprocess.run([sys.executable, "-c", LEAVING.format(work=work)], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_simulate():
    run = functools.partial(mazzo.simulate, "cactus", games=100, seed=1)
    expected = run()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(run).get(60) == expected


def test_the_files_are_those_of_the_command(variant, sim, tmp_path):
    name, rules = variant
    outputs = ("csv", "record", "decisions")
    sim(name, "--games", 41, "--seed", 2**64 - 1, *[word for it in outputs for word in (f"--{it}", it)], **rules)
    mazzo.simulate(name, games=41, seed=2**64 - 1, **{it: tmp_path / f"{it}.2" for it in outputs}, **rules)
    assert all((tmp_path / f"{it}.2").read_bytes() == (tmp_path / it).read_bytes() for it in outputs)


def test_a_file_that_cannot_be_written_is_refused_before_any_game(tmp_path):
    bot = tmp_path / "bot.toml"
    bot.write_text('base = "novice"')
    for error, message, keywords in [
        (OSError, "cannot write", {"record": tmp_path / "no" / "file"}),
        (ValueError, "the same file", {"csv": tmp_path / "a", "decisions": tmp_path / "a"}),
        (ValueError, "reads", {"csv": bot}),
        (TypeError, "csv must be a path", {"csv": True}),
        (ValueError, "writes no csv", {"csv": tmp_path / "a", "ray": True}),
    ]:
        with pytest.raises(error, match=message):
            mazzo.simulate("cactus", [bot, "random"], games=10**12, **keywords)
    assert list(tmp_path.iterdir()) == [bot]


def test_pandas_reads_the_decisions_and_they_are_what_a_function_was_asked(variant, tmp_path):
    name, rules = variant
    asked = []

    def noting(turn):
        asked.append(("|".join(turn.legal), whimsical(turn), turn.view["stock"]))
        return asked[-1][1]

    summary = mazzo.simulate(name, [noting, "novice"], games=20, seed=1, decisions=tmp_path / "rows", **rules)
    rows = pd.read_csv(tmp_path / "rows")
    own = rows[rows.bot == "noting"]
    assert list(zip(own.legal, own.move, own.stock, strict=True)) == asked
    assert own.groupby("index").score.first().mean() == pytest.approx(summary["score"])
    assert (rows.forfeited.dtype, rows.final_points.dtype) == (bool, int)


@pytest.mark.parametrize(("game", "history"), [("briscola", "tricks"), ("cactus", "events")])
def test_a_bot_that_changes_its_view_changes_no_later_one(game, history):
    def run(spoil):
        views = []

        def bot(turn):
            views.append(repr(turn.view))
            for entry in turn.view[history] if spoil else []:
                entry["cards"].append("spoilt")
                entry.clear()
            return turn.legal[-1]

        mazzo.simulate(game, [bot, "novice"], games=6, seed=1)
        return views

    clean = run(spoil=False)
    assert run(spoil=True) == clean and "'cards': ['" in clean[-1]


def test_shards_of_functions_that_close_over_other_values_are_refused():
    def nth(place, turn):
        return turn.legal[place]

    def closure(place):
        return lambda turn: turn.legal[place]

    def shard(bot, index):
        return mazzo.simulate("briscola", [bot, "novice"], games=4, seed=1, shard=(index, 2))

    for make in (closure, lambda place: functools.partial(nth, place)):
        assert mazzo.merge([shard(make(0), 1), shard(make(0), 2)])["games"] == 4
        with pytest.raises(ValueError, match="its variable .* differs"):
            mazzo.merge([shard(make(0), 1), shard(make(-1), 2)])
