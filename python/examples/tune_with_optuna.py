"""Tunes a Briscola function's parameters with Optuna, and then tests on fresh deals whether they are better.

pip install optuna
python python/examples/tune_with_optuna.py
"""

import functools

import optuna

import mazzo

POINTS = {1: 11, 3: 10, 10: 4, 9: 3, 8: 2}
STRENGTH = [2, 4, 5, 6, 7, 8, 9, 10, 3, 1]
OPPONENT = "heuristic"


def frugal(turn: mazzo.Turn, trump_cost: float = 1.0, rank_cost: float = 0.0, risk: float = 0.0) -> str:
    """Plays the card that gains the most points now, less what the card might be worth later."""
    trump: str = turn.view["trump"][-1]
    led: str | None = turn.view["table"]

    def worth(card: str) -> float:
        points, rank = POINTS.get(int(card[:-1]), 0), STRENGTH.index(int(card[:-1]))
        cost = (trump_cost + rank_cost * rank) * (card[-1] == trump)
        if led is None:
            return -risk * points - cost
        takes = rank > STRENGTH.index(int(led[:-1])) if card[-1] == led[-1] else card[-1] == trump
        at_stake = POINTS.get(int(led[:-1]), 0) + points * (card[-1] != trump or not takes)
        return (at_stake if takes else -at_stake) - cost

    return max(turn.legal, key=worth)


def score(trial: optuna.Trial) -> float:
    ranges = {"trump_cost": (0, 20), "rank_cost": (0, 3), "risk": (0, 3)}
    bot = functools.partial(frugal, **{name: trial.suggest_float(name, *span) for name, span in ranges.items()})
    # Every trial plays the same deals, so that luck does not decide between them.
    return float(mazzo.simulate("briscola", [bot, OPPONENT], games=2000, seed=1)["score"])


def main() -> None:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(score, n_trials=40)
    print(f"The best trial scores {study.best_value:.1%} against {OPPONENT}, with {study.best_params}")
    tuned = functools.partial(frugal, **study.best_params)
    test = mazzo.simulate("briscola", [tuned, frugal], sprt=(0, 10), seed=2)
    print(f"Against the defaults: {test['sprt']['verdict']} after {test['games']:,} games, {test['elo']:+.0f} Elo")


if __name__ == "__main__":
    main()
