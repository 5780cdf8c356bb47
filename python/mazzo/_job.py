"""A run whose arguments have been checked. It pickles, so any machine can play a shard of it."""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from mazzo import _bots, _core

Summary: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Job:
    game: str
    rules: dict[str, Any]
    bots: tuple[str | _bots.Function, ...]
    """The two bots, and then any baseline."""
    games: int
    seed: int
    is_seed_given: bool
    luck: bool
    precision: float | None
    threads: int | None
    move_timeout: float | None
    sprt: dict[str, float] | None
    shard: tuple[int, int] | None
    outputs: dict[str, str]

    def run(self) -> Summary:
        functions = _bots.answerers(self.bots, self.game, self.rules)

        def answer(place: int, question: Any) -> str | bytes:
            return functions[place](question)

        job = self._to_json()
        is_quick = functions and self.threads == 1 and not _core.has_external(job)
        is_here = is_quick and threading.current_thread() is threading.main_thread()
        text = _core.run_here(job, answer) if is_here else _run_apart(job, answer, holds_files=bool(self.outputs))
        summary: Summary = json.loads(text)
        return summary

    def describe(self) -> Summary:
        """The summary before the first game: the version of mazzo, and what is known of the bots without a move."""
        summary: Summary = json.loads(_core.describe(self._to_json()))
        return summary

    def _to_json(self) -> str:
        return json.dumps(vars(self) | {"bots": [_bots.describe(bot) for bot in self.bots]})


def _run_apart(job: str, answer: Callable[[int, Any], str | bytes], *, holds_files: bool) -> str:
    run = _core.Run(job)
    try:
        while True:
            place, message = run.wait()
            if place is None:
                return str(message)
            run.answer(answer(place, message))
    finally:
        run.close(holds_files)
