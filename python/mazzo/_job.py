"""A run whose arguments have been checked. It pickles, so any machine can play a shard of it."""

import json
import logging
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from mazzo import _bots, _core, _identity, _tips

Summary: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Job:
    game: str
    rules: dict[str, Any]
    bots: tuple[str | _bots.Function, ...]
    """The two bots, and then any baseline. A coach's are its pupil, and then the opponents."""
    seed: int
    threads: int | None
    move_timeout: float | None
    games: int = 0
    is_seed_given: bool = True
    luck: bool = False
    precision: float | None = None
    sprt: dict[str, float] | None = None
    shard: tuple[int, int] | None = None
    outputs: dict[str, str] = field(default_factory=dict)
    coaching: dict[str, Any] | None = None

    def run(self) -> Summary:
        functions = _bots.answerers(self._bases(), self.game, self.rules)
        parts = self._parts() if self.shard is not None or "checkpoint" in self.outputs else {}
        job = self._to_json(parts)
        is_quick = functions and self.threads == 1 and not _core.has_external(job)
        is_here = is_quick and threading.current_thread() is threading.main_thread()
        try:
            text = _core.run_here(job, functions) if is_here else _run_apart(job, functions, bool(self.outputs))
        finally:
            for place, bot in enumerate(self._bases()):
                if callable(bot) and place in parts:
                    _identity.note_what_it_wrote(bot, parts[place])
        ending = json.loads(text)
        summary: Summary = ending["summary"]
        for warning in ending["warnings"]:
            warnings.warn(warning, stacklevel=3)
        if ending["welcome"]:
            logging.getLogger("mazzo").info("%s", ending["welcome"])
        if ending["failure"]:
            error = OSError(ending["failure"])
            vars(error)["summary"] = summary
            error.add_note(
                f"The error's `summary` has the result of {summary['games']:,} games, with seed {summary['seed']}."
            )
            raise error
        return summary

    def describe(self) -> Summary:
        """The summary before the first game: the version of mazzo, and what is known of the bots without a move."""
        summary: Summary = json.loads(_core.describe(self._to_json(self._parts())))["summary"]
        return summary

    def _bases(self) -> list[str | _bots.Function]:
        """The bots, without any tips on top of a function."""
        return [bot.base if isinstance(bot, _tips.Tipped) else bot for bot in self.bots]

    def _parts(self) -> dict[int, _identity.Parts]:
        return {place: _identity.parts_of(bot) for place, bot in enumerate(self._bases()) if callable(bot)}

    def _to_json(self, parts: dict[int, _identity.Parts]) -> str:
        tipped = ((place, bot) for place, bot in enumerate(self.bots) if isinstance(bot, _tips.Tipped))
        tips = {place: {"tips": bot.tips, "name": bot.__name__} for place, bot in tipped}
        return json.dumps(vars(self) | {"bots": list(map(_bots.describe, self._bases())), "parts": parts, "tips": tips})


def _run_apart(job: str, functions: dict[int, Callable[[Any], str | bytes]], holds_files: bool) -> str:
    run = _core.Run(job)
    try:
        while True:
            place, message = run.wait()
            if place is None:
                return str(message)
            run.answer(functions[place](message))
    finally:
        run.close(holds_files)
