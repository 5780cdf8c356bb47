"""The games and their states. The native tree does the work, and these classes give it OpenSpiel's names."""

import functools
import json
from collections.abc import Callable
from typing import Any, NoReturn, Self

import numpy as np
import pyspiel

import mazzo
from mazzo import _checks, _core
from mazzo.envs._encoding import Encoding

FORMAT = 1
# OpenSpiel has no None, so 0 turns a rule off.
PARAMETERS: dict[str, dict[str, Any]] = {
    game: {rule["name"]: 0 if rule["numbers"] else False for rule in rules} for game, rules in _checks.RULES.items()
}
PARAMETERS["briscola"]["endgame"] = ""
# The most moves and chance nodes in a round: in Cactus, two peeks or a deal, and then 200 turns.
LONGEST_ROUND = {"briscola": (40, 40), "cactus": (2 + 200 * 4, 9 + 200 * 2)}
MAX_ROUNDS = 500
NO_TENSOR = (
    "Cactus has no information-state tensor, since none of a useful size could recall a whole game: "
    "use information_state_string, or observation_tensor"
)

encoding_of = functools.cache(Encoding)


def game_type(name: str) -> Any:
    return pyspiel.GameType(
        short_name=f"mazzo_{name}",
        long_name=f"{name.title()} (mazzo)",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=bool(encoding_of(name).recall_size),
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=PARAMETERS[name],
    )


class Game(pyspiel.Game):
    name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = PARAMETERS[self.name] | (params or {})
        rules = _checks.rules(self.name, {name: value for name, value in given.items() if value and name != "endgame"})
        self.encoding = encoding_of(self.name)
        self.root = _core.Tree(self.name, json.dumps(rules), given.get("endgame", ""))
        rounds = MAX_ROUNDS if rules.get("limit") else 1
        moves, self._chance_nodes = (rounds * length for length in LONGEST_ROUND[self.name])
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.encoding.moves),
            max_chance_outcomes=max(40, len(self.root.actions())),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=moves,
        )
        super().__init__(game_type(self.name), info, params or {})

    def new_initial_state(self) -> "State":
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return self._chance_nodes

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer | None":
        """There are only observers that see the public cards and those of one player."""
        # OpenSpiel passes the parameters first if there is no type.
        wanted = iig_obs_type if isinstance(iig_obs_type, pyspiel.IIGObservationType) else None
        if params or (wanted is None and iig_obs_type):
            raise ValueError("an observer of this game takes no parameters")
        if wanted and not (wanted.public_info and wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER):
            return None
        return Observer(self.encoding, perfect_recall=bool(wanted and wanted.perfect_recall))

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[str]]:
        return load, (str(self),)


class Briscola(Game):
    name = "briscola"


class Cactus(Game):
    name = "cactus"

    def information_state_tensor_shape(self) -> NoReturn:
        raise NotImplementedError(NO_TENSOR)

    information_state_tensor_size = information_state_tensor_shape


class State(pyspiel.State):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._node = Node(str(game), game.root.copy(), [])

    def current_player(self) -> int:
        return self._node.tree.player()

    def is_terminal(self) -> bool:
        return bool(self._node.tree.player() == pyspiel.PlayerId.TERMINAL)

    def returns(self) -> list[float]:
        return self._node.tree.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        actions = self._node.tree.actions()
        return [(action, 1 / len(actions)) for action in actions]

    def information_state_tensor(self, *player: int) -> list[float]:
        # OpenSpiel would answer with an empty list.
        if not self.get_game().encoding.recall_size:
            raise NotImplementedError(NO_TENSOR)
        tensor: list[float] = super().information_state_tensor(*player)
        return tensor

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> "State":
        """A state that the player cannot tell from this one, each as likely as any other."""
        world = self._game_so_far(0).resample(player_id, int(probability_sampler() * 2**53))
        return state_of(world, self.get_game())

    def _game_so_far(self, seed: int) -> mazzo.Game:
        return mazzo.Game._of(self._node.tree.game(seed))

    def _legal_actions(self, player: int) -> list[int]:
        return self._node.tree.actions()

    def _apply_action(self, action: int) -> None:
        self._node.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return self._node.tree.outcome(action)
        return str(self.get_game().encoding.move(action))

    def __str__(self) -> str:
        return f"{self._node.tree.describe()}actions: {self._node.actions}"


class Node:
    """A place in a game's tree. It is stored as the way there, so that later releases can open it."""

    __slots__ = ("actions", "game", "tree")

    def __init__(self, game: str, tree: _core.Tree, actions: list[int]) -> None:
        self.game, self.tree, self.actions = game, tree, actions

    def apply(self, action: int) -> None:
        self.tree.apply(action)
        self.actions.append(int(action))

    def __deepcopy__(self, memo: object) -> Self:
        return type(self)(self.game, self.tree.copy(), self.actions.copy())

    def __reduce__(self) -> tuple[Callable[..., "Node"], tuple[int, str, list[int]]]:
        return restore, (FORMAT, self.game, self.actions)


class Observer:
    """Without perfect recall, its tensor is the observation of the `v0` environment."""

    def __init__(self, encoding: Encoding, *, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        layout = encoding.recall_layout if perfect_recall else encoding.layout
        tensor = np.zeros(encoding.recall_size if perfect_recall else encoding.size, np.float32)
        self.tensor = tensor if layout else None
        self.dict = {name: tensor[span] for name, span in layout.items()}

    def set_from(self, state: State, player: int) -> None:
        if self.tensor is None:
            raise NotImplementedError(NO_TENSOR)
        tree = state._node.tree
        self.tensor[:] = np.frombuffer((tree.recall_tensor if self._perfect_recall else tree.observe)(player), np.int8)

    def string_from(self, state: State, player: int) -> str:
        return state._node.tree.recall(player) if self._perfect_recall else state._node.tree.view(player)


@functools.lru_cache(maxsize=64)
def load(game: str) -> Any:
    return pyspiel.load_game(game)


def restore(format: int, game: str, actions: list[int]) -> Node:
    if format != FORMAT:
        raise ValueError(f"the state has format {format}, and this version of mazzo reads format {FORMAT}")
    node = Node(game, load(game).root.copy(), [])
    for action in actions:
        node.apply(action)
    return node


def state_of(game: mazzo.Game, spiel_game: Any = None) -> State:
    """A game as it stands, as a state of `spiel_game`, or else of the OpenSpiel game with the same rules."""
    if spiel_game is None:
        rules = ",".join(f"{rule}={value}" for rule, value in game.rules.items() if value)
        spiel_game = load(f"mazzo_{game.name}({rules})")
    state = State(spiel_game)
    for action in spiel_game.root.path_to(game._live):
        state.apply_action(action)
    return state


def endgame_of(game: mazzo.Game) -> str:
    """The parameter `endgame` for a game of Briscola at the start of trick 15, 16 or 17.

    In the endgame, seat 0 is whoever led the first trick.
    """
    if game.name != "briscola":
        raise ValueError("only Briscola has endgames")
    (deal,) = game.record()["rounds"]
    if len(deal["moves"]) not in (28, 30, 32):
        raise ValueError(f"an endgame begins after 28, 30 or 32 cards, not {len(deal['moves'])}")
    return "-".join([deal["deck"][-1], *deal["moves"]])


for _game in (Briscola, Cactus):
    pyspiel.register_game(game_type(_game.name), _game)
