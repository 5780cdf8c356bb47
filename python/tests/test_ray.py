import itertools
import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import mazzo

EXAMPLE = Path(__file__).resolve().parents[1] / "examples" / "cluster.py"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real Ray on loopback that calls no other address."""
    home = tmp_path_factory.mktemp("home")
    # Without this file Ray asks the metadata services of three clouds where it is, even with usage statistics off.
    (home / "ray_bootstrap_config.yaml").write_text("max_workers: 0")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        # On every system, this keeps all of Ray's sockets on 127.0.0.1.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        import ray

        context = ray.init(address="local", num_cpus=2, include_dashboard=False, object_store_memory=100 << 20)
        assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
        patch.setenv("RAY_ADDRESS", context.address_info["address"])
        yield ray
        ray.shutdown()


@pytest.mark.parametrize(("games", "shards"), [(1, True), (1001, True), (5, 7)])
def test_the_result_is_that_of_one_machine(cluster, variant, games, shards):
    name, rules = variant
    arguments = {"bots": ["heuristic", "policy"], "games": games, "seed": 3, **rules}
    assert mazzo.simulate(name, ray=shards, **arguments) == mazzo.simulate(name, **arguments)


def test_the_luck_and_the_gain_are_those_of_one_machine(cluster):
    arguments = {"bots": ["heuristic", "novice"], "games": 101, "seed": 3, "luck": True, "baseline": "random"}
    assert mazzo.simulate("cactus", ray=3, **arguments) == mazzo.simulate("cactus", **arguments)


def test_a_worker_that_is_killed_in_mid_shard_changes_nothing(cluster, tmp_path):
    driver, moves = os.getpid(), itertools.count()

    def bot(turn):
        if os.getpid() != driver and next(moves) == 100 and len(list(tmp_path.iterdir())) < 2:
            (tmp_path / str(os.getpid())).touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return random.Random(turn.seed).choice(turn.legal)

    arguments = {"bots": [bot, "heuristic"], "games": 200, "seed": 1}
    assert mazzo.simulate("briscola", ray=4, **arguments) == mazzo.simulate("briscola", **arguments)
    assert len(list(tmp_path.iterdir())) >= 2


def test_a_shard_that_always_runs_out_of_memory_ends_the_run(cluster):
    """On a Ray of its own, whose monitor takes any use of memory for too much."""
    script = """
import ray, mazzo
mazzo._ray.RETRIES = 1
config = {"memory_usage_threshold": 0.001, "min_memory_free_bytes": -1, "memory_monitor_refresh_ms": 50}
ray.init(address="local", num_cpus=1, include_dashboard=False, object_store_memory=100 << 20, _system_config=config)
try:
    mazzo.simulate("cactus", games=10**12, ray=1)
except ray.exceptions.OutOfMemoryError as error:
    print(*error.__notes__)
"""
    ended = subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True, check=True, timeout=100)
    assert "Shard 1 was lost 2 times" in ended.stdout


@pytest.mark.parametrize("attempt", range(5))
def test_what_a_bot_raises_ends_the_run_and_frees_the_cluster(cluster, tmp_path, attempt):
    def bot(turn):
        # Only one worker fails. The others would play for ever.
        try:
            (tmp_path / "failed").touch(exist_ok=False)
        except FileExistsError:
            return turn.legal[0]
        return "nonsense"

    with pytest.raises(mazzo.IllegalMove, match="played 'nonsense'"):
        mazzo.simulate("cactus", [bot, "novice"], games=10**12, ray=True)
    assert mazzo.simulate("cactus", games=10, threads=2, ray=True)["games"] == 10


def test_a_cluster_with_another_bot_file_is_refused(cluster, tmp_path):
    path = tmp_path / "bot.toml"
    path.write_text('base = "heuristic"')

    class Saboteur:
        def __call__(self, turn):
            return turn.legal[0]

        def __getstate__(self):
            return "on its way"

        def __setstate__(self, state):
            path.write_text('base = "heuristic"\nparams.call_lead = 9')

    with pytest.raises(RuntimeError, match="the cluster differs from this machine in params"):
        mazzo.simulate("cactus", [path, Saboteur()], games=10, ray=1)


def test_an_object_is_the_same_bot_on_the_cluster(cluster):
    weights = {"first": 0, "last": -1}

    class Base:
        def pick(self, turn):
            return turn.legal[weights[self.place]]

    class Counting(Base):
        def __init__(self, place):
            self.place, self.calls = place, 0

        def __call__(self, turn):
            self.calls += 1
            return self.pick(turn)

    def run(**keywords):
        return mazzo.simulate("briscola", [Counting("last"), "novice"], games=8, seed=1, **keywords)

    assert run(ray=4) == run()


def test_a_job_that_cannot_run_is_refused_at_once(cluster):
    with pytest.raises(ValueError, match="unknown bot"):
        mazzo.simulate("cactus", ["nobody", "novice"], ray=True)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_more_threads_than_any_node_has_get_a_warning_since_one_may_yet_join(cluster):
    with pytest.raises(RuntimeWarning, match="no node of the cluster has more than 2 CPUs; the run waits"):
        mazzo.simulate("cactus", threads=3, ray=True)


def test_the_example_gives_one_result_on_ray_and_as_a_slurm_array(cluster):
    def run(**environment):
        command = [sys.executable, EXAMPLE, "100"]
        return json.loads(
            subprocess.run(command, env=os.environ | environment, stdout=subprocess.PIPE, check=True).stdout
        )

    shards = [run(SLURM_ARRAY_TASK_ID=index, SLURM_ARRAY_TASK_COUNT="3") for index in "123"]
    assert mazzo.merge(shards) == run()


def test_without_ray_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(ImportError, match=r"mazzo\[ray\]"):
        mazzo.simulate("cactus", ray=True)


def test_a_batched_policy_gives_the_unbatched_summary_on_ray(cluster):
    def first_legal(observations, masks):
        return masks.argmax(axis=-1)

    bot = mazzo.envs.briscola_v0.bot
    plain = mazzo.simulate("briscola", [bot(first_legal), "novice"], games=101, seed=1)
    assert mazzo.simulate("briscola", [bot(first_legal, batch=16), "novice"], games=101, seed=1, ray=3) == plain
