import copy
import os
import pickle
import shlex
import sys
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector

import mazzo.envs

ROOT = Path(__file__).resolve().parents[2]
FIXTURE = ROOT / "tests" / "fixtures" / "environments-v1.pickle"


def make(variant, **settings):
    return gymnasium.make(f"mazzo/{variant[0]}-v0", **variant[1], **settings)


def make_vec(variant, size, **settings):
    return gymnasium.make_vec(f"mazzo/{variant[0]}-v0", size, **variant[1], **settings)


def last_legal(masks):
    """In Cactus it calls at once."""
    return masks.shape[-1] - 1 - masks[..., ::-1].argmax(axis=-1)


def play(env, steps):
    """What a single environment or a vector shows, over game after game."""
    shown = []
    for _ in range(steps):
        shown.append(env.step(last_legal(env.unwrapped.action_masks())))
        if isinstance(env, gymnasium.Env) and shown[-1][2]:
            shown.append(env.reset())
    return shown


def test_it_passes_the_checker_without_a_warning(variant):
    with warnings.catch_warnings(action="error"):
        check_env(make(variant).unwrapped)


def test_it_plays_the_game_of_a_batch_and_shows_its_end(variant):
    game = getattr(mazzo.envs, f"{variant[0]}_v0")
    env, batch = make(variant, opponent="novice"), game.batch(1, opponent="novice", **variant[1])
    (observation, info), step, is_over = env.reset(seed=3), batch.reset(3), False
    while not is_over:
        np.testing.assert_equal([observation, info["action_mask"]], [step.observation[0], step.action_mask[0]])
        np.testing.assert_equal(env.unwrapped.action_masks(), info["action_mask"] == 1)
        np.testing.assert_equal(env.unwrapped.state(), batch.state()[0])
        action = env.action_space.sample(info["action_mask"])
        (observation, reward, is_over, is_cut, info), step = env.step(action), batch.step([action])
        assert (reward, is_over, is_cut, info["illegal_action"]) == (step.rewards[0, 0], step.done[0], False, False)
    assert info["points"].tolist() == step.points[0].tolist() != [0, 0]
    assert not observation[game.LAYOUT["to_move"]].any()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_an_illegal_action_loses_only_its_own_game(variant):
    env = make(variant)
    _, info = env.reset(seed=1)
    _, reward, is_over, _, info = env.step(info["action_mask"].argmin())
    assert (reward, is_over, info["illegal_action"]) == (-1, True, True)

    envs = gymnasium.make_vec(f"mazzo/{variant[0]}-v0", num_envs=3, **variant[1])
    masks = envs.reset(seed=1)[1]["action_mask"]
    _, rewards, ended, _, info = envs.step([masks[0].argmax(), masks[1].argmin(), -1])
    assert (rewards.tolist(), ended.tolist()) == ([0, -1, -1], [False, True, True])
    assert info["illegal_action"].tolist() == ended.tolist()


def test_the_vector_shows_the_last_observation_and_then_deals():
    envs = gymnasium.make_vec("mazzo/briscola-v0", num_envs=4, opponent=["heuristic", "policy"])
    assert envs.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    taken = mazzo.envs.briscola_v0.LAYOUT["taken"]
    envs.reset(seed=1)
    for number in range(1, 43):
        observations, rewards, ended, _, info = envs.step(envs.action_masks().argmax(axis=1))
        assert envs.observation_space.contains(observations)
        assert ended.tolist() == observations[:, taken].all(axis=1).tolist() == [number % 21 == 20] * 4
        assert (info["points"].sum(axis=1) == 120 * ended).all()
        assert (rewards == np.sign(info["points"][:, 0] - info["points"][:, 1])).all()


def test_gymnasiums_wrappers_take_the_vector(variant):
    with warnings.catch_warnings(action="error"):
        envs = gymnasium.make_vec(f"mazzo/{variant[0]}-v0", num_envs=8, **variant[1])
        envs = vector.DtypeObservation(vector.RecordEpisodeStatistics(envs), np.float32)
        envs = vector.DictInfoToList(vector.NormalizeReward(vector.NormalizeObservation(envs)))
        infos, returns = envs.reset(seed=1)[1], []
        for _ in range(150):
            infos = envs.step(np.array([info["action_mask"].argmax() for info in infos]))[4]
            returns += [info["episode"]["r"] for info in infos if "episode" in info]
    assert returns
    assert set(returns) <= {-1, 0, 1}


def test_a_seed_decides_later_games_too():
    def series():
        env = gymnasium.make("mazzo/briscola-v0")
        return [env.reset(seed=seed)[0].tobytes() for seed in (5, None, None)]

    assert series() == series()
    assert len(set(series())) == 3


@pytest.mark.parametrize("size", [None, 3])
def test_the_seed_that_gymnasium_drew_repeats_the_games(variant, size):
    env = make_vec(variant, size) if size else make(variant)
    first = [env.reset(), play(env, 30), env.reset()]
    np.testing.assert_equal([env.reset(seed=env.np_random_seed), play(env, 30), env.reset()], first)


def test_a_seed_gives_the_games_that_it_always_gave():
    def points(env, seed):
        env.reset(seed=seed)
        infos = [step[-1] for step in play(env, 45)]
        return [np.ravel(info["points"]).tolist()[::2] for info in infos if info["points"].any()]

    assert points(gymnasium.make("mazzo/briscola-v0"), 2**64 - 1) == [[27], [49]]
    assert points(gymnasium.make_vec("mazzo/briscola-v0", 3, opponent=["random", "novice"]), 7) == [
        [14, 40, 59],
        [105, 65, 12],
    ]


@pytest.mark.parametrize("most_steps", [None, 3])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_first_game_goes_as_in_gymnasiums_own_vector(variant, mode, most_steps):
    seeds = [5, 2**100, 0, 5]
    ours = make_vec(variant, 4, max_episode_steps=most_steps, autoreset_mode=mode)
    theirs = make_vec(
        variant, 4, max_episode_steps=most_steps, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}
    )
    assert ours.metadata == theirs.metadata

    def first_games(envs):
        observations, info = envs.reset(seed=seeds)
        games, is_first = [[observation] for observation in observations], np.ones(4, bool)
        masks = info["action_mask"]
        while is_first.any():
            observations, rewards, terminated, truncated, info = envs.step(last_legal(masks))
            ended, masks = terminated | truncated, info["action_mask"]
            assert ("final_obs" in info) == (mode is AutoresetMode.SAME_STEP and ended.any())
            infos = vector.DictInfoToList(envs)._convert_info_to_list(info)
            for place in np.flatnonzero(is_first):
                seen = infos[place].get("final_obs", observations[place]), infos[place].get("final_info", infos[place])
                games[place].append((seen, rewards[place], terminated[place], truncated[place]))
            is_first &= ~ended
            if mode is AutoresetMode.DISABLED and ended.any():
                _, info = envs.reset(options={"reset_mask": ended})
                assert info["_action_mask"].tolist() == ended.tolist()
                masks = np.where(ended[:, None], info["action_mask"], masks)
        return games

    np.testing.assert_equal(first_games(ours), first_games(theirs))


@pytest.mark.parametrize(("mode", "period"), [("NextStep", 4), ("SameStep", 3)])
def test_a_truncated_game_is_replaced_and_the_next_gets_as_many_steps(mode, period):
    envs = vector.RecordEpisodeStatistics(make_vec(("briscola", {}), 2, max_episode_steps=3, autoreset_mode=mode))
    deals = [envs.reset(seed=1)[0]]
    for number, (observations, rewards, terminated, truncated, info) in enumerate(play(envs, 12), 1):
        assert not rewards.any() and not terminated.any()
        assert truncated.tolist() == [number % period == 3 % period] * 2
        assert not truncated.any() or info["episode"]["l"].tolist() == [3, 3]
        deals += [observations] * (number % period == 0)
    assert not np.array(deals)[..., mazzo.envs.briscola_v0.LAYOUT["taken"]].any()
    assert len({deal.tobytes() for deal in deals}) == 1 + 12 // period


def test_without_autoreset_a_game_waits_for_its_reset():
    envs = gymnasium.make_vec("mazzo/cactus-v0", 2, autoreset_mode=AutoresetMode.DISABLED)
    options = {"reset_mask": np.array([False, True])}
    with pytest.raises(RuntimeError, match="call reset first"):
        envs.reset(options=options)
    dealt, _ = envs.reset(seed=1)
    before = envs.step([0, -1])[0]
    with pytest.raises(gymnasium.error.ResetNeeded, match="game 1 has ended"):
        envs.step([22, 0])
    np.testing.assert_equal(envs.reset(seed=1, options=options)[0], [before[0], dealt[1]])
    assert not envs.step([22, 0])[2].any()


def test_a_list_of_seeds_decides_later_games_too():
    def series():
        envs = gymnasium.make_vec("mazzo/briscola-v0", 3)
        return [envs.reset(seed=np.array([1, 2, 3])), envs.reset(seed=[None, 4, None]), play(envs, 25), envs.reset()]

    np.testing.assert_equal(series(), series())


def test_mistakes_are_named():
    for settings, error, message in [
        ({"max_episode_steps": 0}, ValueError, "max_episode_steps must be"),
        ({"autoreset_mode": "never"}, ValueError, "not a valid AutoresetMode"),
        ({"render_mode": "rgb_array"}, TypeError, "render_mode must be None or one of"),
    ]:
        with pytest.raises(error, match=message):
            gymnasium.make_vec("mazzo/cactus-v0", 2, **settings)
    for arguments, message in [
        ({"seed": [1]}, "a seed for each of the 2 games, not 1"),
        ({"seed": [1, -1]}, "seed must be"),
        ({"options": {"reset_mask": [0, 1]}}, "reset_mask must be 2 booleans"),
    ]:
        with pytest.raises(ValueError, match=message):
            gymnasium.make_vec("mazzo/cactus-v0", 2).reset(**arguments)


@pytest.mark.parametrize("size", [None, 3])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_environment_does(variant, size, duplicate):
    env = duplicate(make_vec(variant, size, opponent="easy") if size else make(variant, opponent="easy"))
    env.reset(seed=1)
    for _ in range(25):
        np.testing.assert_equal(play(duplicate(env), 4), play(env, 4))


def test_a_game_that_an_illegal_action_has_lost_stays_lost_in_a_copy():
    env = gymnasium.make("mazzo/cactus-v0")
    env.reset(seed=1)
    env.step(22)
    twin = copy.deepcopy(env)
    np.testing.assert_equal(twin.unwrapped.state(), env.unwrapped.state())
    with pytest.raises(gymnasium.error.ResetNeeded):
        twin.step(0)


def test_a_method_can_be_sent_from_a_worker():
    """Stable-Baselines3 asks its workers for `action_masks` in this way."""
    env = gymnasium.make("mazzo/briscola-v0")
    masks = env.reset(seed=1)[1]["action_mask"]
    np.testing.assert_equal(pickle.loads(pickle.dumps(env.get_wrapper_attr("action_masks")))(), masks == 1)


def stored():
    """What the fixture holds."""
    settings = {"opponent": ["random", "novice"], "limit": 30}
    env, envs = (
        gymnasium.make("mazzo/cactus-v0", **settings),
        gymnasium.make_vec("mazzo/briscola-v0", 2, opponent="random"),
    )
    batch = mazzo.envs.cactus_v0.batch(2, **settings)
    for each in (env, envs, batch):
        each.reset(seed=1)
    play(env, 6)
    play(envs, 20)
    batch.step([0, 1])
    return env.unwrapped, envs, batch


def test_pickles_of_format_1_open_and_a_later_format_is_refused(monkeypatch):
    (*old_envs, old_batch), (*new_envs, new_batch) = pickle.loads(FIXTURE.read_bytes()), stored()
    for old, new in zip(old_envs, new_envs, strict=True):
        np.testing.assert_equal(play(old, 30), play(new, 30))
    np.testing.assert_equal(old_batch.step([22, 22]).observation, new_batch.step([22, 22]).observation)
    with monkeypatch.context() as patch:
        patch.setattr("mazzo.envs._games.FORMAT", 99)
        later = pickle.dumps(new_batch)
    with pytest.raises(ValueError, match="have format 99"):
        pickle.loads(later)


def test_rendering_shows_the_agents_view(capsys):
    game = mazzo.envs.briscola_v0
    envs = gymnasium.make_vec("mazzo/briscola-v0", 2, render_mode="ansi")
    observations, _ = envs.reset(seed=[1, 2])
    for observation, frame in zip(observations, envs.render(), strict=True):
        visible = sum(observation[game.LAYOUT[part]] for part in ("hand", "table", "face_up"))
        assert [card in frame for card in game.ACTIONS] == (visible > 0).tolist()
    env = gymnasium.make("mazzo/briscola-v0", render_mode="ansi_list")
    env.reset(seed=2)
    assert env.render() == [envs.render()[1]]
    assert not capsys.readouterr().out
    gymnasium.make("mazzo/briscola-v0", render_mode="human").reset(seed=2)
    assert capsys.readouterr().out.strip() == envs.render()[1]


@pytest.mark.parametrize("size", [None, 2])
def test_closing_ends_an_external_opponent(size, tmp_path):
    script = f'echo $$ > {shlex.quote(str(tmp_path / "pid"))}; exec "$@"'
    opponent = "exec:" + shlex.join(["sh", "-c", script, "sh", sys.executable, str(ROOT / "bots/briscola/thrifty.py")])
    env = make_vec(("briscola", {}), size, opponent=opponent) if size else make(("briscola", {}), opponent=opponent)
    for _ in range(2):
        env.reset(seed=1)
        play(env, 2)
        pid = int((tmp_path / "pid").read_text())
        os.kill(pid, 0)
        env.close()
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
