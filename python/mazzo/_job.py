"""A run whose arguments have been checked. It pickles, so any machine can play a shard of it."""

import contextlib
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
    games: int
    seed: int
    threads: int | None
    move_timeout: float | None
    sprt: dict[str, float] | None
    shard: tuple[int, int] | None

    def run(self) -> Summary:
        functions = {place: bot for place, bot in enumerate(self.bots) if not isinstance(bot, str)}

        def answer(place: int, message: str) -> str:
            return _bots.ask(functions[place], self.game, self.rules, json.loads(message))

        job = self._to_json()
        is_quick = functions and self.threads == 1 and not _core.has_external(job)
        run = _core.run_here if is_quick and threading.current_thread() is threading.main_thread() else _run_apart
        summary: Summary = json.loads(run(job, answer))
        return summary

    def describe(self) -> Summary:
        """The summary before the first game: the version of mazzo, and each bot's fingerprint."""
        summary: Summary = json.loads(_core.describe(self._to_json()))
        return summary

    def _to_json(self) -> str:
        bots = [{"named": bot} if isinstance(bot, str) else {"function": _bots.name_of(bot)} for bot in self.bots]
        return json.dumps(vars(self) | {"bots": bots})


def _run_apart(job: str, answer: Callable[[int, str], str]) -> str:
    with contextlib.closing(_core.Run(job)) as run:
        while True:
            place, message = run.wait()
            if place is None:
                return message
            run.answer(answer(place, message))
