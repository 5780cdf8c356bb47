import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector

import mazzo.envs


def make(variant, **settings):
    return gymnasium.make(f"mazzo/{variant[0]}-v0", **variant[1], **settings)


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
