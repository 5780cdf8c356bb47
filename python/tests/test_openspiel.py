import collections
import pickle
import random
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts

import mazzo
import mazzo.openspiel
from mazzo.openspiel import endgame_of, from_spiel, state_of, to_spiel

FIXTURE = Path(__file__).resolve().parents[2] / "tests" / "fixtures" / "openspiel-v1.txt"


@pytest.fixture
def spiel(variant):
    return pyspiel.load_game(f"mazzo_{variant[0]}", variant[1])


def endgame(cards=32):
    game = mazzo.Game("briscola", seed=3)
    for _ in range(cards):
        game.play(game.suggest("policy"))
    return pyspiel.load_game("mazzo_briscola", {"endgame": endgame_of(game)})


def wander(game, seed):
    """Every state of a random game, in which calls are rare."""
    state, rng = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        yield state
        actions = state.legal_actions()
        is_call = state.action_to_string(actions[-1]) == "cactus"
        state = state.child(actions[0] if is_call and rng.random() < 0.95 else rng.choice(actions))
    yield state


def searching(game, player, seed):
    rng = np.random.RandomState(seed)
    return ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 10, random_state=rng)


def test_the_games_pass_open_spiels_own_test(spiel):
    pyspiel.random_sim_test(spiel, num_sims=10, serialize=True, verbose=False)


@pytest.mark.parametrize(("cards", "deals"), [(32, 140), (30, 1680), (28, 9240)])
def test_an_endgame_deals_every_pair_of_hands(cards, deals):
    game = endgame(cards)
    root = game.new_initial_state()
    assert [chance for _, chance in root.chance_outcomes()] == [1 / deals] * deals
    hands = {tuple(root.child(deal).observation_string(seat) for seat in (0, 1)) for deal in range(deals)}
    assert len(hands) == deals
    pyspiel.random_sim_test(game, num_sims=10, serialize=True, verbose=False)


def test_a_state_is_the_game_that_it_was_made_from(variant, positions):
    encoding = getattr(mazzo.envs, f"{variant[0]}_v0")
    for game, _ in zip(positions(1), range(200), strict=False):
        state, env = state_of(game), encoding.raw_env(**variant[1])
        env.reset(options={"game": game})
        assert state.current_player() == game.turn
        assert sorted(map(state.action_to_string, state.legal_actions())) == sorted(game.legal)
        assert state.observation_tensor(game.turn) == env.observe(env.agent_selection)["observation"].tolist()
    end = game.playout(["novice", "random"])
    assert state_of(end).returns() == [{seat: 1, None: 0}.get(end.winner, -1) for seat in (0, 1)]


def test_information_states_recall_all_and_resampling_keeps_them(spiel):
    for game in (spiel, endgame(28)):
        recalled, changed = ["", ""], 0
        for state, _ in zip(wander(game, 1), range(250), strict=False):
            for seat in (0, 1):
                now = state.information_state_string(seat)
                assert now.startswith(recalled[seat])
                recalled[seat] = now
                if not state.is_chance_node():
                    twin = state.resample_from_infostate(seat, random.Random(len(now)).random)
                    assert (twin.information_state_string(seat), twin.current_player()) == (now, state.current_player())
                    changed += twin.information_state_string(1 - seat) != state.information_state_string(1 - seat)
        assert changed > 5


def test_chance_deals_each_card_from_those_that_are_left():
    state, counts = pyspiel.load_game("mazzo_briscola").new_initial_state(), []
    for node in wander(state.get_game(), 1):
        counts += [len(node.chance_outcomes())] if node.is_chance_node() else []
    assert counts == [2, *range(40, 1, -1)]


def test_resampling_an_endgame_is_uniform_over_the_other_hands():
    state, sampler = endgame().new_initial_state().child(0), random.Random(1).random
    counts = collections.Counter(state.resample_from_infostate(0, sampler).history()[0] for _ in range(800))
    assert len(counts) == 4
    assert all(150 < count < 250 for count in counts.values())


def test_ismcts_plays_our_bots_there_and_here(variant, spiel):
    returns = pyspiel.evaluate_bots(spiel.new_initial_state(), [searching(spiel, 0, 1), to_spiel("policy", 1)], 1)
    assert sorted(returns) in ([-1, 1], [0, 0])
    summary = mazzo.simulate(variant[0], [from_spiel(searching), "random"], games=2, seed=1, **variant[1])
    assert (summary["bots"][0], summary["games"], summary["forfeits"]) == ("searching", 2, [0, 0])


def test_our_bots_are_as_strong_there():
    game = pyspiel.load_game("mazzo_briscola")
    bots = [to_spiel("heuristic", 1), pyspiel.make_uniform_random_bot(1, 1)]
    assert sum(pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[0] for seed in range(60)) > 30


def test_states_survive_pickling_and_those_of_format_1_open(spiel):
    state = list(wander(spiel, 2))[-5]
    assert str(pickle.loads(pickle.dumps(state))) == str(state)
    _, stored = pyspiel.deserialize_game_and_state(FIXTURE.read_text())
    assert stored.history() == [1, 0, 1, 2, 3, 4, 5, 6, 7, 0, 0]
    assert '"fields":[["1c","2c","?","?"]' in stored.observation_string(0)


def test_mistakes_are_explained():
    for name, params, reason in [
        ("mazzo_cactus", {"limit": -3}, "limit must be"),
        ("mazzo_briscola", {"endgame": "4b-1c"}, "14, 15 or 16 tricks"),
        ("mazzo_briscola", {"endgame": "-".join(["4b"] * 33)}, "4b appears twice"),
    ]:
        with pytest.raises(ValueError, match=reason):
            pyspiel.load_game(name, params)
    state = state_of(mazzo.Game("cactus", seed=1))
    with pytest.raises(mazzo.IllegalMove):
        state.apply_action(max(state.legal_actions()) + 1)
    with pytest.raises(ValueError, match="not one of"):
        state_of(mazzo.Game("briscola"), state.get_game())
    with pytest.raises(ValueError, match="after 28, 30 or 32"):
        endgame_of(mazzo.Game("briscola"))


@pytest.mark.parametrize("name", ["mazzo_briscola", "mazzo_cactus"])
def test_a_playthrough_can_be_generated(name):
    text = generate_playthrough.playthrough(name, None, seed=1)
    assert "IsTerminal() = True" in text
    assert ("InformationStateTensor(0).played" in text) == (name == "mazzo_briscola")


def test_briscolas_tensor_forgets_nothing_and_shows_nothing_hidden():
    for game in (pyspiel.load_game("mazzo_briscola"), endgame(28)):
        strings, earlier = {}, [0, 0]
        for state in wander(game, 1):
            for seat in (0, 1):
                tensor = np.array(state.information_state_tensor(seat))
                assert len(tensor) == game.information_state_tensor_size()
                assert (tensor >= earlier[seat]).all()
                earlier[seat] = tensor
                string = state.information_state_string(seat)
                assert strings.setdefault(tensor.tobytes(), string) == string
                if not state.is_chance_node():
                    twin = state.resample_from_infostate(seat, random.Random(1).random)
                    assert twin.information_state_tensor(seat) == tensor.tolist()


def test_cactus_has_no_tensor_with_perfect_recall():
    state = state_of(mazzo.Game("cactus", seed=1))
    for ask in (state.information_state_tensor, state.get_game().information_state_tensor_size):
        with pytest.raises(NotImplementedError, match="observation_tensor"):
            ask()
    with pytest.raises(NotImplementedError):
        pyspiel.State.information_state_tensor(state, 0)
