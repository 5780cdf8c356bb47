import copy
import hashlib
import itertools
import pickle
import random

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import mazzo
from mazzo.envs import briscola_v0, cactus_v0

MODULES = {"briscola": briscola_v0, "cactus": cactus_v0}


def observe(game, seat):
    env = MODULES[game.name].raw_env()
    env.reset(options={"game": game})
    return env.observe(f"player_{seat}")


def parts(game, seat):
    """The places of the ones in each part of an observation."""
    observation = observe(game, seat)["observation"]
    return {name: np.flatnonzero(observation[span]).tolist() for name, span in MODULES[game.name].LAYOUT.items()}


def stacked(name, top, moves, **rules):
    """A game in which seat 0 starts and the deck begins with these cards."""
    deck = top.split() + [card for card in briscola_v0.ACTIONS if card not in top.split()]
    rounds = [{"first": 0, "deck": deck, "moves": moves}]
    return mazzo.Game.from_record({"format": 1, "game": name, "rules": rules, "rounds": rounds})


# PettingZoo spares its own games these two remarks on observations that hold a mask.
@pytest.mark.filterwarnings("error", "ignore:Observation is not a NumPy array", "ignore:Observation space for each")
def test_pettingzoo_accepts_it(variant):
    name, rules = variant
    api_test(MODULES[name].env(**rules), num_cycles=1000)
    seed_test(lambda: MODULES[name].env(**rules))


def test_pettingzoo_can_make_it():
    env = pettingzoo.make("aec", "mazzo/cactus-v0", limit=30)
    env.reset(seed=1)
    assert env.unwrapped.game.rules["limit"] == 30


def test_a_briscola_observation_is_as_documented():
    game = stacked("briscola", "1c 2c 4s 3c 5d 6d 7b 1d", ["1c", "3c", "2c"])
    assert parts(game, 1) == {
        "hand": [10, 14, 15],
        "table": [1],
        "winners": [],
        "taken": [0, 2],
        "face_up": [39],
        "trump_suit": [3],
        "draws": list(range(16)),
        "own_points": [],
        "their_points": list(range(21)),
        "to_move": [0],
    }
    game = stacked("briscola", "4c 2d 3d 2c 5c 2s", ["4c"])
    assert (parts(game, 1)["winners"], parts(game, 0)["winners"], parts(game, 0)["to_move"]) == ([4, 31], [], [])


def test_a_cactus_observation_is_as_documented():
    moves = ["peek 1 2", "peek 1 4", "draw", "replace 3", "cactus", "match 2", "draw"]
    game = stacked("cactus", "1c 2c 3c 4c 10d 5d 6d 7d 9s 1b 8s", moves, limit=10, free_discard=True)
    assert parts(game, 1) == {
        "own_field": [0, 12 + 5, 12 + 11, 24 + 10, 36 + 7, 48 + 10],
        "their_field": [10, 11, 12 + 10, 12 + 11, 24 + 10, 24 + 11, 36 + 10],
        "drawn": [8],
        "top": [3],
        "pile": [12],
        "stock": list(range(29)),
        "turns": [0],
        "phase": [3],
        "caller": [1],
        "limit": list(range(10)),
        "own_room": list(range(10)),
        "their_room": list(range(10)),
        "free_discard": [0],
        "to_move": [0],
    }


def test_the_mask_is_the_legal_moves(positions):
    for game in positions(10):
        actions = MODULES[game.name].ACTIONS
        assert [actions[at] for at in np.flatnonzero(observe(game, game.turn)["action_mask"])] == game.legal
        assert not observe(game, 1 - game.turn)["action_mask"].any()


def test_a_policy_is_shown_from_the_protocol_view_just_what_the_environment_shows(positions):
    shown = []

    def policy(observation, action_mask):
        shown.append({"observation": observation, "action_mask": action_mask})
        return action_mask.argmax()

    for game in positions(25):
        if len(game.legal) > 1:
            assert game.suggest(MODULES[game.name].bot(policy)) == game.legal[0]
            np.testing.assert_equal(shown.pop(), observe(game, game.turn))


def test_exchanging_cards_that_a_seat_has_not_seen_changes_nothing(positions):
    rng, changed = random.Random(1), 0
    for game, seat in ((game, seat) for game in positions(10) for seat in (0, 1)):
        record, seen = game.record(), str(game.view(seat))
        last = record["rounds"][-1]
        # A drawn card has to keep its effect, and a played one its place.
        hidden = [at for at, card in enumerate(last["deck"]) if f"'{card}'" not in seen]
        if last["reshuffles"] or len(hidden) < 2:
            continue
        for at, card in zip(hidden, rng.sample([last["deck"][at] for at in hidden], len(hidden)), strict=True):
            last["deck"][at] = card
        other = mazzo.Game.from_record(record)
        np.testing.assert_equal(observe(other, seat), observe(game, seat))
        changed += (observe(other, 1 - seat)["observation"] != observe(game, 1 - seat)["observation"]).any()
    assert changed > 100


def test_version_0_never_changes(positions, request):
    digest = hashlib.sha256()
    for game in itertools.islice(positions(3), 200):
        for seat in (0, 1):
            digest.update(b"".join(array.tobytes() for array in observe(game, seat).values()))
    digest.update(repr((MODULES[game.name].ACTIONS, MODULES[game.name].LAYOUT)).encode())
    pinned = {"briscola": "0aca9559cc12cac2", "cactus": "3086587dc492ee27", "cactus-match": "fce1f10b1335ff6b"}
    assert digest.hexdigest()[:16] == pinned[request.node.callspec.id]


def test_the_winner_gets_the_reward(variant):
    name, rules = variant
    env, results = MODULES[name].env(**rules), set()
    for seed in range(20):
        env.reset(seed=seed)
        returns = dict.fromkeys(env.agents, 0)
        for agent in env.agent_iter():
            _, reward, over, _, _ = env.last()
            returns[agent] += reward
            env.step(None if over else env.suggest("novice"))
        assert list(returns.values()) == {0: [1, -1], 1: [-1, 1], None: [0, 0]}[env.game.winner]
        results.add(env.game.winner)
    assert results >= {0, 1}


def test_one_seed_decides_a_series_of_different_games():
    def series():
        env = briscola_v0.env()
        return [env.reset(seed=seed) or env.game.seed for seed in (5, None, None)]

    assert series() == series()
    assert (series()[0], len(set(series()))) == (5, 3)


def test_a_seed_may_have_any_size():
    def first_game(seed):
        env = briscola_v0.env()
        env.reset(seed=seed)
        return env.game.seed

    assert first_game(2**100) == first_game(2**100) != first_game(2**101)
    assert first_game(2**64 - 1) == 2**64 - 1


@pytest.mark.parametrize("name", MODULES)
def test_max_cycles_truncates_each_game(name):
    env = pettingzoo.make("aec", f"mazzo/{name}-v0", max_cycles=2)
    for seed in (1, 2):
        env.reset(seed=seed)
        ends = []
        for _ in env.agent_iter():
            ends.append(env.last()[1:4])
            env.step(None if ends[-1][2] else env.suggest("novice"))
        assert ends == [(0, False, False)] * 4 + [(0, False, True)] * 2
    api_test(env)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_an_environment_is_copied_in_mid_game(duplicate):
    env = cactus_v0.env()
    env.reset(seed=1)
    env.step(0)
    twin = duplicate(env)
    np.testing.assert_equal(twin.last(), env.last())
    twin.step(0)
    assert twin.agent_selection != env.agent_selection


@pytest.mark.parametrize(
    ("action", "error"),
    [
        *[(action, mazzo.IllegalMove) for action in (22, -1, 330, 10**30)],
        *[(action, TypeError) for action in (None, 0.0, "peek 1 2", True, [0], np.array([0]), np.float32(0))],
    ],
)
def test_a_bad_action_changes_nothing(action, error):
    env = cactus_v0.env()
    env.reset(seed=1)
    before = env.agent_selection, env.last(), env.game.record()
    with pytest.raises(error, match="action|illegal"):
        env.step(action)
    np.testing.assert_equal((env.agent_selection, env.last(), env.game.record()), before)
    env.step(np.array(0, np.uint8))


def test_the_game_is_a_copy_that_reset_can_go_on_from():
    env = cactus_v0.env()
    with pytest.raises(RuntimeError, match="call reset first"):
        env.suggest("random")
    env.reset(seed=1)
    env.step(0)
    saved, before = env.game, env.last()
    env.game.play("peek 1 2")
    np.testing.assert_equal(env.last(), before)
    env.step(0)
    env.reset(options={"game": saved})
    np.testing.assert_equal(env.last(), before)
    with pytest.raises(TypeError, match="must be a mazzo.Game of cactus"):
        env.reset(options={"game": mazzo.Game("briscola")})


def test_rendering_shows_only_the_view_of_the_mover(capsys):
    env = briscola_v0.env(render_mode="ansi")
    env.reset(seed=1)
    own, theirs = (env.game.view(seat)["hand"] for seat in (env.game.turn, 1 - env.game.turn))
    assert f"hand: {own}" in env.render()
    assert not any(f"'{card}'" in env.render() for card in theirs)
    briscola_v0.env(render_mode="human").reset(seed=1)
    assert capsys.readouterr().out.strip() == env.render()
    with pytest.raises(ValueError, match="render_mode"):
        briscola_v0.env(render_mode="rgb_array")


@pytest.mark.parametrize("name", MODULES)
def test_it_passes_the_test_of_rendering(name):
    render_test(MODULES[name].env)
