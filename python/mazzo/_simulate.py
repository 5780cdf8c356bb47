"""Bot against bot, on this machine or on many."""

import json
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias, Unpack

from mazzo import _bots, _checks, _core, _ray
from mazzo._job import Job, Summary

Path: TypeAlias = str | os.PathLike[str]

GAMES = 100_000
MOST_GAMES = 100_000_000
MAX_ELO = 1000
ERROR_RATE = 0.05


def simulate(
    game: str,
    bots: Sequence[_bots.Bot] = ("heuristic", "novice"),
    *,
    games: float | None = None,
    seed: SupportsIndex | None = None,
    threads: int | None = None,
    move_timeout: float | None = None,
    sprt: tuple[float, float] | None = None,
    alpha: float = ERROR_RATE,
    beta: float = ERROR_RATE,
    luck: bool = False,
    precision: float | None = None,
    baseline: _bots.Bot | None = None,
    checkpoint: Path | None = None,
    shard: tuple[int, int] | None = None,
    ray: bool | int = False,
    csv: Path | None = None,
    record: Path | None = None,
    decisions: Path | None = None,
    **rules: Unpack[_checks.Rules],
) -> Summary:
    """Plays duplicate deals between two bots, and returns what `sim --json` prints. Scores are the first bot's.

    The games are played without the GIL. A function bot is called on the calling thread, and whatever it raises ends
    the run, as Ctrl-C does.

    Args:
        games: 100,000 if left out. Under `sprt` or `precision` it is a maximum, 100 million if left out.
        seed: Drawn afresh if left out. The summary states it.
        rules: In Cactus, `limit` plays matches to that total, and `free_discard` lets a drawn card be thrown away.
        threads: One a core if left out, or just one with a function bot or on Ray. It never changes the result.
        move_timeout: The seconds that an `exec:` bot has for a move, 10 if left out.
        sprt: Stop once it is settled which of these two Elo leads the first bot has, with error rates `alpha`, `beta`.
        luck: Also give the score without the luck of the cards, as "adjusted".
        precision: Stop once the interval is within so many percentage points either way.
        baseline: Let this bot meet the second on the same deals, and give the first one's gain over it.
        checkpoint: Save progress in this file, and go on from it if it exists.
        shard: (i, n) plays only part i of n, counted from 1, for `merge`.
        ray: Spread the run over the Ray cluster. A number says in how many shards; otherwise there are 8 for each CPU,
            and at least 32. Each takes `threads` CPUs, and waits if no node has that many. A shard whose worker dies
            is played again. The run fails if it is lost 11 times while no other finishes.
        csv, record, decisions: Files for a row a game, for every record, and for a row a choice.
    """
    game = _checks.game(game)
    if games is None:
        games = GAMES if sprt is None and precision is None else MOST_GAMES
    if shard is not None and seed is None:
        raise ValueError("a shard needs a seed, the same as that of the other shards")
    if sprt is None and (alpha, beta) != (ERROR_RATE, ERROR_RATE):
        raise ValueError("alpha and beta are the error rates of an sprt, and there is none")
    players = tuple(_bots.check(bot, game) for bot in _checks.pair("bots", bots))
    if baseline is not None:
        players += (_bots.check(baseline, game),)
    if threads is None and any(map(callable, players)):
        threads = 1
    job = Job(
        game=game,
        rules=_checks.rules(game, rules),
        bots=players,
        games=_checks.whole("games", games, 1, _core.MAX_GAMES),
        seed=_checks.seed(seed),
        is_seed_given=seed is not None,
        luck=bool(luck),
        precision=None if precision is None else _checks.number("precision", precision, 0.001, 50),
        threads=None if threads is None else _checks.whole("threads", threads, 1, _core.MAX_THREADS),
        move_timeout=None if move_timeout is None else _checks.number("move_timeout", move_timeout, 0.001, 86_400),
        sprt=None if sprt is None else _test(sprt, alpha, beta),
        shard=None if shard is None else _part(shard),
        outputs=_outputs(csv=csv, record=record, decisions=decisions, checkpoint=checkpoint),
    )
    if not ray:
        return job.run()
    if sprt is not None or shard is not None or precision is not None:
        raise ValueError("ray makes shards of its own, so it takes neither sprt nor shard, and no precision")
    if job.outputs:
        raise ValueError("ray plays on other machines, so it writes no csv, record or decisions, and no checkpoint")
    shards = None if ray is True else _checks.whole("ray, unless it is True or False,", ray, 1, _core.MAX_SHARDS)
    return merge(_ray.run_shards(job, shards))


def merge(summaries: Iterable[Mapping[str, Any]]) -> Summary:
    """Joins the summaries of all the shards of a run, in any order, into exactly that of the whole run."""
    if isinstance(summaries, Mapping | str):
        raise TypeError(f"summaries must be a list of summaries, not {reprlib.repr(summaries)}")
    summary: Summary = json.loads(_core.merge([_checks.to_json(summary) for summary in summaries]))
    return summary


def _outputs(**paths: Path | None) -> dict[str, str]:
    for name, path in paths.items():
        if not isinstance(path, str | os.PathLike | None):
            raise TypeError(f"{name} must be a path, not {reprlib.repr(path)}")
    return {name: os.fsdecode(path) for name, path in paths.items() if path is not None}


def _test(sprt: object, alpha: float, beta: float) -> dict[str, float]:
    elo0, elo1 = (_checks.number("a lead in sprt", elo, -MAX_ELO, MAX_ELO) for elo in _checks.pair("sprt", sprt))
    rates = {"alpha": _checks.number("alpha", alpha, 0, 0.5), "beta": _checks.number("beta", beta, 0, 0.5)}
    return {"elo0": elo0, "elo1": elo1} | rates


def _part(shard: object) -> tuple[int, int]:
    index, count = _checks.pair("shard", shard)
    count = _checks.whole("the number of shards", count, 1, _core.MAX_SHARDS)
    return _checks.whole("the shard's index", index, 1, count), count
