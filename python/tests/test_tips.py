"""Tips over any bot, wherever a bot is taken."""

import json
import pickle
import warnings

import numpy as np
import pytest

import mazzo

TIPS = ["take with highest plain", "never lead lowest card if trick < 11", "never duck with trump"]


def first(turn):
    return turn.legal[0]


def score(bot, game="briscola", **options):
    return mazzo.simulate(game, [bot, "novice"], games=200, seed=1, **options)["score"]


def test_tips_play_as_their_file_does(tmp_path):
    (tmp_path / "mine.toml").write_text(f"base = 'heuristic'\ntips = {json.dumps(TIPS)}")
    stacked = mazzo.with_tips(mazzo.with_tips("heuristic", TIPS[1:]), TIPS[:1])
    assert score(mazzo.with_tips("heuristic", TIPS)) == score(tmp_path / "mine.toml") == score(stacked)
    assert score(stacked) != score("heuristic")
    assert score(mazzo.with_tips(None, ["take with lowest card", "duck with lowest card", "lead lowest card"])) == 0.5


def test_a_function_a_policy_and_a_batch_get_only_the_moves_that_are_left():
    def checked(turn):
        assert turn.view["table"] or len(turn.view["tricks"]) >= 10 or len(turn.legal) == 2
        return min(turn.legal, key=mazzo.envs.briscola_v0.ACTIONS.index)

    function = mazzo.with_tips(checked, TIPS)
    bots = [
        function,
        lambda turn: function(turn),
        mazzo.with_tips(mazzo.envs.briscola_v0.bot(lambda _, mask: int(mask.argmax())), TIPS),
        mazzo.with_tips(mazzo.envs.briscola_v0.bot(lambda _, masks: masks.argmax(axis=1), batch=32), TIPS),
    ]
    summaries = [mazzo.simulate("briscola", [bot, "novice"], games=60, seed=1) for bot in bots]
    assert len({json.dumps([summary["score"], summary["mean_points"]]) for summary in summaries}) == 1
    assert summaries[0]["bots"][0] == "checked+tips"


def test_a_function_that_ignores_the_legal_moves_still_obeys():
    stubborn = mazzo.with_tips(lambda turn: turn.view["hand"][0], ["never lead trump"])
    for seed in range(60):
        game = mazzo.Game("briscola", seed=seed)
        view = game.view()
        plain = [card for card in view["hand"] if card[-1] != view["trump"][-1]]
        assert game.suggest(stubborn) in (plain or view["hand"])
    assert mazzo.simulate("briscola", [stubborn, "novice"], games=20)["forfeits"] == [0, 0]


@pytest.mark.parametrize("base", ["novice", first])
def test_tips_are_an_opponent_that_pickles(base):
    batch = mazzo.envs.cactus_v0.batch(8, opponent=mazzo.with_tips(base, ["draw", "call"]))
    batch.reset(seed=1)
    batch = pickle.loads(pickle.dumps(batch))
    ended = np.zeros(8, bool)
    # The opponent calls at once, so a round has at most two of the caller's turns.
    for _ in range(9):
        ended |= batch.step(batch.suggest("novice")).done
    assert ended.all()


def test_tips_are_part_of_a_bot_s_identity():
    def shard(number, tips):
        bot = mazzo.with_tips(first, tips, name="mine")
        return mazzo.simulate("briscola", [bot, "novice"], games=20, seed=1, shard=(number, 2))

    assert mazzo.merge([shard(1, TIPS), shard(2, TIPS)])["games"] == 20
    with pytest.raises(ValueError, match="tip 3"):
        mazzo.merge([shard(1, TIPS), shard(2, TIPS[:2])])


def test_memory_weakens_tips():
    tips = [
        "match",
        "replace highest if highest > 5",
        "replace unknown",
        "call if unknown_cards = 0",
        "call if turn > 12",
    ]
    assert score(mazzo.with_tips(None, tips, memory=0.2), "cactus") < score(mazzo.with_tips(None, tips), "cactus")


def test_a_wrong_tip_is_refused_at_once():
    with pytest.raises(ValueError, match=r'tip 2: in the briscola tip .*"trupm".*nearest is "trump"'):
        mazzo.with_tips("novice", ["lead lowest ace", "never lead trupm"])
    with pytest.raises(ValueError, match='"lead" cannot stand there'):
        score(mazzo.with_tips("novice", ["lead lowest ace"]), "cactus")
    with pytest.raises(TypeError, match="list of tips"):
        mazzo.with_tips("novice", "lead lowest ace")
    with pytest.raises(TypeError, match="in their order"):
        mazzo.with_tips("novice", {"lead lowest ace"})
    with pytest.raises(ValueError, match="has tips"):
        mazzo.Game("briscola").evaluate(mazzo.with_tips("policy", ["lead lowest ace"]))
    with pytest.warns(UserWarning, match="can never fit"):
        mazzo.with_tips(first, ["lead lowest card", "lead highest card"])


def test_a_condition_that_only_a_match_could_make_false_gets_a_warning(tmp_path):
    tip = "call if total < 5"
    file = tmp_path / "mine.toml"
    file.write_text(f"game = 'cactus'\ntips = ['{tip}']")
    runs = [
        lambda **rules: mazzo.simulate("cactus", [mazzo.with_tips(None, [tip]), "novice"], games=20, **rules),
        lambda **rules: mazzo.simulate("cactus", ["novice", file], games=20, **rules),
        lambda **rules: mazzo.coach("cactus", "novice", sayings=[tip], games=400, **rules),
    ]
    for run in runs:
        with pytest.warns(UserWarning, match='"total" is always 0') as caught:
            run()
        assert [warning.filename for warning in caught] == [__file__]
        with warnings.catch_warnings(action="error"):
            run(limit=100)


def test_a_tip_that_an_earlier_one_hides_gets_a_warning_in_a_file_and_as_a_saying(tmp_path):
    tips = ["lead lowest card", "lead highest card"]
    file = tmp_path / "mine.toml"
    file.write_text(f"game = 'briscola'\ntips = {tips}")
    with pytest.warns(UserWarning, match="can never fit"):
        mazzo.simulate("briscola", [file, "novice"], games=20)
    with pytest.warns(UserWarning, match="can never fit"):
        mazzo.coach("briscola", "novice", sayings=tips, games=400)
