"""Finding the tips that lift a bot, and pricing sayings."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, Unpack

from mazzo import _bots, _checks, _core, _tips
from mazzo._job import Job

MAX_OPPONENTS = 64
LANGUAGES = ("en", "it")


def coach(
    game: str,
    bot: _bots.Bot | None = None,
    against: _bots.Bot | Sequence[_bots.Bot] = "heuristic",
    tips: SupportsIndex = 7,
    seed: SupportsIndex | None = None,
    *,
    sayings: Iterable[str] | None = None,
    games: float | None = None,
    memory: float | None = None,
    lang: str = "en",
    threads: int | None = None,
    move_timeout: float | None = None,
    **rules: Unpack[_checks.Rules],
) -> dict[str, Any]:
    """Finds tips that lift a bot, and returns what `coach --json` prints. `with_tips` makes a bot of them.

    Args:
        bot: Any bot, or None for tips that are the whole strategy.
        against: The opponent, or a list of them that count equally.
        tips: The most tips to find. With 0, it prices those that the bot has.
        seed: Drawn afresh if left out. It gives the same tips on any number of threads.
        sayings: Tips to price on top of the bot, as `--try` does. It then finds none.
        games: The games behind each figure. The search grows with it.
        memory: In Cactus, the chance that the bot still remembers a card a turn later.
        lang: "en" or "it", for the sentences.
        threads, move_timeout, rules: As in `simulate`.
    """
    game = _checks.game(game)
    opponents = against if isinstance(against, Sequence) and not isinstance(against, str) else [against]
    if not 1 <= len(opponents) <= MAX_OPPONENTS:
        raise ValueError(f"against must have from 1 to {MAX_OPPONENTS} opponents, not {len(opponents):,}")
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {LANGUAGES}, not {lang!r}")
    pupil = _tips.with_tips(None, [], name="no base") if bot is None else bot
    players = tuple(_bots.check(player, game) for player in (pupil, *opponents))
    if threads is None and any(map(callable, players)):
        threads = 1
    coaching = {
        "tips": _checks.whole("tips", tips, 0, 99),
        "sayings": None if sayings is None else _tips.listed(sayings),
        "games": None if games is None else _checks.whole("games", games, 1, _core.MAX_GAMES),
        "memory": None if memory is None else _checks.number("memory", memory, 0, 1),
        "lang": LANGUAGES.index(lang),
    }
    return Job(
        game=game,
        rules=_checks.rules(game, rules),
        bots=players,
        seed=_checks.seed(seed),
        threads=None if threads is None else _checks.whole("threads", threads, 1, _core.MAX_THREADS),
        move_timeout=None if move_timeout is None else _checks.number("move_timeout", move_timeout, 0.001, 86_400),
        coaching=coaching,
    ).run()
