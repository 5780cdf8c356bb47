"""Why players lose: the luck and the costs of recorded games."""

import json
import os
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias

from mazzo import _checks, _core

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]


def review(
    records: Source | Iterable[Source],
    player: str | None = None,
    reference: str | os.PathLike[str] = "policy",
    *,
    by: str | None = None,
    threads: int | None = None,
    seed: SupportsIndex = 1,
) -> dict[str, Any]:
    """Gives each player's score, luck, cost and leaks, as `review --json` prints them.

    Args:
        records: Files of records, folders of such files, or records as dicts. The first tells which game is reviewed.
        player: The only player to review.
        reference: The bot beside which moves are costed: whatever `--bots` takes.
        by: A fact by which each player's cost is split, such as "trick" or "round".
        threads: One a core if left out. It never changes the result.
        seed: The seed of the games that are played on.
    """
    if not isinstance(reference, str | os.PathLike):
        raise TypeError(f"reference must be a bot's name or file, not {reprlib.repr(reference)}")
    sources = [records] if isinstance(records, str | os.PathLike | Mapping) else records
    threads = None if threads is None else _checks.whole("threads", threads, 1, _core.MAX_THREADS)
    text = _core.review(map(_source, sources), player, os.fsdecode(reference), by, threads, _checks.seed(seed))
    result: dict[str, Any] = json.loads(text)
    return result


def _source(source: object) -> tuple[str, str] | str:
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    if isinstance(source, Mapping):
        return str(source.get("game")), _checks.to_json(source)
    raise TypeError(f"a record must be a path or a dict, not {reprlib.repr(source)}")
