import sys
import threading

import numpy as np
import pytest

import mazzo


def linear(env, seed=1):
    """A policy without randomness that reads its observation, for one row or for many."""
    weights = np.random.default_rng(seed).integers(1, 1000, (env.SIZE, len(env.ACTIONS)))

    def policy(observations, masks):
        return ((observations @ weights % 997 + 1) * masks).argmax(axis=-1)

    return policy


def env_of(name):
    return getattr(mazzo.envs, f"{name}_v0")


def by_seed(turn):
    return turn.legal[turn.seed % len(turn.legal)]


@pytest.mark.parametrize("opponent", ["random", "easy", "policy", by_seed])
@pytest.mark.parametrize("side", [0, 1])
def test_the_summary_is_exactly_the_unbatched_one(variant, opponent, side):
    name, rules = variant
    env = env_of(name)

    def run(threads=None, **batch):
        bots = [env.bot(linear(env), **batch), opponent]
        return mazzo.simulate(name, bots[:: 1 - 2 * side], games=31, seed=3, threads=threads, **rules)

    assert run() == run(batch=1) == run(batch=7, threads=3) == run(batch=4096)


def test_both_sides_may_be_batched_and_no_call_has_too_many_rows(variant):
    name, rules = variant
    env, calls = env_of(name), {5: [], 16: []}

    def counting(size):
        policy = linear(env, size)

        def counted(observations, masks):
            calls[size].append((len(masks), int(masks.sum(axis=1).min()), threading.get_ident()))
            return policy(observations, masks)

        return env.bot(counted, batch=size)

    batched = mazzo.simulate(name, [counting(5), counting(16)], games=40, seed=1, threads=2, **rules)
    plain = mazzo.simulate(name, [env.bot(linear(env, size)) for size in calls], games=40, seed=1, **rules)
    assert batched | {"bots": None} == plain | {"bots": None}
    for size, (rows, fewest_legal, threads) in ((size, zip(*made, strict=True)) for size, made in calls.items()):
        assert size // 2 < max(rows) <= size
        assert (min(fewest_legal), set(threads)) == (2, {threading.get_ident()})


def test_an_sprt_shards_and_files_are_those_of_the_unbatched_run(tmp_path):
    env, outputs = mazzo.envs.cactus_v0, ("csv", "record", "decisions")

    def run(batch, **keywords):
        return mazzo.simulate("cactus", ["novice", env.bot(linear(env), batch=batch)], seed=2, **keywords)

    def written(batch):
        summary = run(batch, sprt=(0, 60), **{output: tmp_path / output for output in outputs})
        return summary, [(tmp_path / output).read_text() for output in outputs]

    assert written(64) == written(None)
    assert written(64)[0]["sprt"]["verdict"] == "H1"
    shards = [run(batch, games=101, shard=(index, 3)) for index, batch in [(1, 8), (2, None), (3, 500)]]
    assert mazzo.merge(shards) == run(None, games=101)


def test_a_program_serves_a_whole_batch_with_one_process_a_seat(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import os, mazzo\n"
        f"open(os.path.join({str(tmp_path)!r}, f'pid-{{os.getpid()}}'), 'w')\n"
        "mazzo.serve(lambda turn: turn.legal[turn.seed % len(turn.legal)], name='by_seed')"
    )
    env = mazzo.envs.briscola_v0
    program = f"exec:{sys.executable} {tmp_path / 'bot.py'}"
    batched = mazzo.simulate("briscola", [env.bot(linear(env), batch=64), program], games=100, seed=1)
    plain = mazzo.simulate("briscola", [env.bot(linear(env)), by_seed], games=100, seed=1)
    assert batched | {"bots": None} == plain | {"bots": None}
    assert len(list(tmp_path.glob("pid-*"))) == 2


def test_a_batched_bot_also_takes_one_turn():
    env, game = mazzo.envs.briscola_v0, mazzo.Game("briscola", seed=1)
    assert game.suggest(env.bot(linear(env), batch=8)) == game.suggest(env.bot(linear(env)))


def spoiling(row, action):
    def spoilt(observations, masks):
        actions = masks.argmax(axis=1)
        actions[row] = masks[row].argmin() if action is None else action
        return actions

    return spoilt


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("policy", "error", "message"),
    [
        (
            spoiling(3, None),
            mazzo.IllegalMove,
            r'spoilt chose action \d+ \("\w+"\) in row 3, which is game \d+; the legal',
        ),
        (spoiling(1, -1), mazzo.IllegalMove, r"action -1 in row 1, which is game \d+"),
        (lambda _, masks: masks.argmax(axis=1)[:5], ValueError, r"shape \(8,\), not \(5,\).* row 5, which is game \d+"),
        (lambda _, masks: masks, ValueError, r"not \(8, 40\).* row 0, which is game \d+"),
        (lambda _, masks: np.zeros(9, int), ValueError, r"the last is row 7, which is game \d+"),
        (lambda _, masks: masks.argmax(axis=1) / 1, TypeError, "must return integers, not float64"),
        (lambda _, masks: {}["oops"], KeyError, "oops"),
    ],
)
def test_a_wrong_answer_names_its_row_and_game_and_leaves_no_file(policy, error, message, threads, tmp_path):
    bots = [mazzo.envs.briscola_v0.bot(policy, batch=8), "novice"]
    with pytest.raises(error, match=message):
        mazzo.simulate("briscola", bots, games=10**9, seed=1, threads=threads, csv=tmp_path / "games.csv")
    assert list(tmp_path.iterdir()) == []


def test_the_size_of_a_batch_is_checked():
    with pytest.raises(ValueError, match="batch must be a whole number from 1 to 262,144"):
        mazzo.envs.cactus_v0.bot(len, batch=0)


@pytest.mark.parametrize("bot", ["heuristic", "policy"])
def test_a_batch_suggests_what_the_bot_plays_as_an_opponent(variant, bot):
    name, rules = variant
    both, one = (env_of(name).batch(16, opponent=opponent, **rules) for opponent in (None, bot))
    results = []
    for batch in (both, one):
        step, ends = batch.reset(seed=4), [[] for _ in range(16)]
        while not all(ends):
            actions = batch.suggest(bot)
            assert (actions == batch.suggest(bot)).all()
            step = batch.step(actions)
            for at in step.done.nonzero()[0]:
                ends[at].append(step.rewards[at, 0])
        results.append([end[0] for end in ends])
    assert results[0] == results[1]
    assert len(set(results[0])) > 1


def test_suggestions_are_legal_and_mistakes_are_explained():
    batch = mazzo.envs.cactus_v0.batch(32)
    with pytest.raises(RuntimeError, match="call reset first"):
        batch.suggest("random")
    batch.reset(seed=1)
    assert len(set(batch.suggest("random"))) > 3
    for bot in ["random", "easy", "champion"] * 20:
        batch.step(batch.suggest(bot))
    with pytest.raises(ValueError, match="unknown bot"):
        batch.suggest("nobody")
    with pytest.raises(TypeError, match="a name or a bot file"):
        batch.suggest(by_seed)
