import copy
import dataclasses
import json
import pickle
import random
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

import mazzo
from mazzo.envs import briscola_v0, cactus_v0


def module(name):
    return getattr(mazzo.envs, f"{name}_v0")


def at_random(step, rng):
    return (rng.random(step.action_mask.shape) * step.action_mask).argmax(axis=1)


def rollout(batch, seed, length):
    steps, rng = [batch.reset(seed)], np.random.default_rng(0)
    for _ in range(length):
        steps.append(batch.step(at_random(steps[-1], rng)))
    return {
        field.name: np.array([getattr(step, field.name) for step in steps]) for field in dataclasses.fields(steps[0])
    }


def test_each_game_is_the_game_of_the_environment(variant, command, tmp_path):
    """Game i of a batch of n is dealt pairs i, i + n and so on of the run with its seed."""
    name, rules = variant
    command(name, "sim", "--games", 200, "--seed", 9, "--record", "deals.jsonl")
    decks = [json.loads(line)["rounds"][0]["deck"] for line in (tmp_path / "deals.jsonl").read_text().splitlines()[::2]]
    rules = rules | {"limit": 1} if rules else rules
    batch, rng, env = module(name).batch(3, **rules), np.random.default_rng(0), module(name).raw_env()

    def dealt(deal, first):
        rounds = [{"first": int(first), "deck": decks[deal], "moves": []}]
        return deal, mazzo.Game.from_record({"format": 1, "game": name, "rules": rules, "rounds": rounds})

    step = batch.reset(seed=9)
    lanes = [dealt(lane, step.seat[lane]) for lane in range(3)]
    for _ in range(100):
        actions = at_random(step, rng)
        step = batch.step(actions)
        for lane, (deal, game) in enumerate(lanes):
            game.play(module(name).ACTIONS[actions[lane]])
            assert step.done[lane] == game.over
            assert step.rewards[lane].tolist() == {0: [1, -1], 1: [-1, 1], None: [0, 0]}[game.winner]
            assert step.points[lane].tolist() == (list(game.totals) if game.over else [0, 0])
            if game.over:
                lanes[lane] = dealt(deal + 3, step.seat[lane])
            env.reset(options={"game": lanes[lane][1]})
            assert step.seat[lane] == env.game.turn
            shown = {"observation": step.observation[lane], "action_mask": step.action_mask[lane]}
            np.testing.assert_equal(shown, env.observe(f"player_{env.game.turn}"))
            np.testing.assert_equal(batch.state()[lane], env.state())
    assert min(deal for deal, _ in lanes) >= 6


@pytest.mark.parametrize("opponent", [None, "random", "easy", "policy:temperature=1", ["novice", "random"]])
def test_a_seed_decides_everything(variant, opponent):
    name, rules = variant
    batch = module(name).batch(8, opponent=opponent, **rules)
    first, other, again = (rollout(batch, seed, 60) for seed in (1, 2, 1))
    np.testing.assert_equal(first, again)
    assert (first["observation"] != other["observation"]).any()
    assert first["done"].any()
    assert set(first["seat"].flat) == ({0} if opponent else {0, 1})


def test_resets_without_a_seed_follow_from_the_last_one():
    def series():
        batch = briscola_v0.batch(4)
        return [batch.reset(seed).observation.tobytes() for seed in (5, None, None)]

    assert series() == series()
    assert len(set(series())) == 3


@pytest.mark.parametrize(
    ("name", "opponent"), [("briscola", "novice"), ("briscola", "policy"), ("cactus", "heuristic")]
)
def test_random_play_scores_against_a_bot_what_it_scores_in_a_simulation(name, opponent):
    steps = rollout(module(name).batch(1500, opponent=opponent), 1, 40)
    # Only each lane's first game: short games would otherwise count more often.
    results = steps["rewards"][steps["done"].argmax(axis=0), np.arange(1500), 0]
    expected = mazzo.simulate(name, ["random", opponent], games=4000, seed=1)["score"]
    assert expected < 0.3
    assert (1 + results.mean()) / 2 == pytest.approx(expected, abs=0.035)


def test_every_built_in_bot_is_an_opponent(command):
    for name in ("briscola", "cactus"):
        for bot in json.loads(command(name, "bots", "--json"))["bots"]:
            assert rollout(module(name).batch(1, opponent=bot["name"]), 1, 20)["done"].any()


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0, 0, 22], mazzo.IllegalMove, r'actions\[2\] is 22 \("draw"\), which is illegal'),
        ([0, -1, 0], mazzo.IllegalMove, r"actions\[1\] is -1, and an action is from 0 to 329"),
        ([0, 330, 0], mazzo.IllegalMove, "from 0 to 329"),
        (np.array([0, 2**63, 0], np.uint64), mazzo.IllegalMove, "from 0 to 329"),
        ([0, 0], ValueError, r"must have shape \(3,\), not \(2,\)"),
        ([[0], [0], [0]], ValueError, r"not \(3, 1\)"),
        (0, ValueError, "shape"),
        ([0.0, 0.0, 0.0], TypeError, "integer dtype, not float64"),
        ([False] * 3, TypeError, "integer dtype, not bool"),
        (["peek 1 2"] * 3, TypeError, "integer dtype"),
    ],
)
def test_bad_actions_change_no_game(actions, error, message):
    batch, twin = (cactus_v0.batch(3, opponent="random") for _ in range(2))
    batch.reset(1)
    twin.reset(1)
    with pytest.raises(error, match=message):
        batch.step(actions)
    strided = np.array([1, 9, 2, 9, 3, 9], ">u2")[::2]
    np.testing.assert_equal(dataclasses.astuple(batch.step(strided)), dataclasses.astuple(twin.step([1, 2, 3])))


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="size must be a whole number from 1 to 262,144"):
        briscola_v0.batch(10**9)
    with pytest.raises(ValueError, match="a pool has from 1 to"):
        briscola_v0.batch(1, opponent=[])
    with pytest.raises(TypeError, match="a bot must be"):
        briscola_v0.batch(1, opponent=["novice", 3])
    with pytest.raises(RuntimeError, match="call reset"):
        briscola_v0.batch(1).step([0])


def by_its_seed(turn):
    return random.Random(turn.seed).choice(turn.legal)


@pytest.mark.parametrize("opponent", [None, ["random", "easy", "medium", "policy:temperature=1", by_its_seed]])
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_goes_on_as_the_batch_does(variant, opponent, duplicate):
    def go_on(batch):
        steps, rng = [batch.observe()], np.random.default_rng(1)
        for _ in range(40):
            steps.append(batch.step(at_random(steps[-1], rng)))
        return [dataclasses.astuple(step) for step in [*steps, batch.reset()]]

    batch = duplicate(module(variant[0]).batch(20, opponent=opponent, **variant[1]))
    rollout(batch, 1, 30)
    np.testing.assert_equal(go_on(duplicate(batch)), go_on(batch))


def test_a_copy_has_the_same_games_even_if_the_opponent_never_repeats_itself():
    rng = random.Random(1)
    batch = cactus_v0.batch(20, opponent=lambda turn: rng.choice(turn.legal), limit=50)
    rollout(batch, 1, 30)
    np.testing.assert_equal(copy.deepcopy(batch).state(), batch.state())


def test_observe_shows_the_latest_step_again():
    batch = cactus_v0.batch(50, opponent="novice")
    step = batch.reset(1)
    for _ in range(20):
        step = batch.step(step.action_mask.argmax(axis=1))
        np.testing.assert_equal(dataclasses.astuple(batch.observe())[:3], dataclasses.astuple(step)[:3])


def first_legal(name, rows=5):
    return module(name).bot(lambda _, masks: masks.argmax(axis=1), batch=rows)


def test_a_policy_is_the_same_opponent_in_batches_and_as_a_function(variant):
    name, rules = variant

    def policy(seen, masks):
        return (masks * (1 + (np.arange(masks.shape[-1]) + seen.sum(axis=-1, keepdims=True)) % 7)).argmax(axis=-1)

    opponents = [module(name).bot(policy, batch=3), module(name).bot(policy, batch=64), module(name).bot(policy)]
    few, many, one = (rollout(module(name).batch(8, opponent=bot, **rules), 1, 80) for bot in opponents)
    np.testing.assert_equal(few, many)
    np.testing.assert_equal(few, one)
    assert few["done"].any()


def test_a_pool_draws_each_opponent_and_says_which():
    program = "exec:" + shlex.join([sys.executable, str(Path(__file__).parents[2] / "bots/briscola/thrifty.py")])
    pool = ["policy", first_legal("briscola", 100), lambda turn: turn.legal[-1], program]
    steps = rollout(briscola_v0.batch(200, opponent=pool), 1, 80)
    met, results = steps["opponent"][steps["done"]], steps["rewards"][steps["done"], 0]
    assert all(160 < count < 240 for count in np.bincount(met))
    strong, weak, also_weak, fair = (results[met == place].mean() for place in range(4))
    assert max(strong, fair) < -0.4 < min(weak, also_weak)


def test_a_step_that_an_opponent_cuts_off_is_finished_by_observe():
    calls = iter(range(1000))

    def flaky(_, masks):
        if next(calls) == 5:
            raise KeyboardInterrupt
        return masks.argmax(axis=1)

    batch = briscola_v0.batch(8, opponent=briscola_v0.bot(flaky, batch=8))
    twin = briscola_v0.batch(8, opponent=first_legal("briscola"))
    step, cuts = batch.reset(1), 0
    twin.reset(1)
    for _ in range(25):
        actions = step.action_mask.argmax(axis=1)
        try:
            step = batch.step(actions)
        except KeyboardInterrupt:
            with pytest.raises(RuntimeError, match="cut off"):
                batch.step(actions)
            with pytest.raises(RuntimeError, match="cut off"):
                copy.copy(batch)
            step, cuts = batch.observe(), cuts + 1
        np.testing.assert_equal(dataclasses.astuple(step), dataclasses.astuple(twin.step(actions)))
    assert cuts == 1


def test_a_state_holds_every_card():
    for game in (briscola_v0, cactus_v0):
        env = game.env()
        env.reset(seed=1)
        assert env.state_space.contains(env.state())
        parts = {name: env.state()[span] for name, span in game.STATE_LAYOUT.items()}
        np.testing.assert_equal(parts["observation_1"], env.observe("player_1")["observation"])
        deck = env.game.record()["rounds"][0]["deck"]
        if game is briscola_v0:
            assert [game.ACTIONS[card] for card in parts["stock"].nonzero()[0] % 40] == deck[6:]
        else:
            values = np.concatenate([parts[name].nonzero()[0] % 10 for name in ("field_0", "field_1", "stock")])
            assert values.tolist() == [int(card[:-1]) % 10 for card in deck]
