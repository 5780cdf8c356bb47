"""A function as an `exec:` bot."""

import contextlib
import json
import os
import reprlib
import sys
from collections.abc import Iterator
from typing import Any, TextIO

from mazzo import _bots

PROTOCOL = 1


def serve(bot: _bots.Function, *, name: str | None = None) -> None:
    """Speaks the bot protocol on stdin and stdout until stdin closes, so that this program can be `exec:python bot.py`.

    Whatever the bot prints goes to stderr. If it raises, the program ends with the traceback and forfeits that game.
    """
    if not callable(bot):
        raise TypeError(f"serve takes a function, not {reprlib.repr(bot)}")
    if sys.stdin.isatty():
        print(f'This is a bot. Try: briscola bots check "exec:python {sys.argv[0]}", or cactus', file=sys.stderr)
    hello: dict[str, Any] = {}
    with _reserved_stdout() as answers:
        for number, line in enumerate(sys.stdin, 1):
            match _read(line, number):
                case {"type": "hello", "format": format} if format != PROTOCOL:
                    raise ValueError(f"line {number}: this version of mazzo speaks format {PROTOCOL}, not {format}")
                case {"type": "hello", "game": game, "rules": _} as hello:
                    _bots.check(bot, game)
                    answer = {"name": name or _bots.name_of(bot)}
                case {"type": "move", "view": _, "legal": _, "seed": _, "params": _} as message if hello:
                    answer = {"move": _bots.ask(bot, hello["game"], hello["rules"], message)}
                case None:
                    continue
                case _:
                    raise ValueError(f"line {number} is neither a hello nor a move after one: {reprlib.repr(line)}")
            print(json.dumps(answer), file=answers, flush=True)


def _read(line: str, number: int) -> Any:
    try:
        return json.loads(line.lstrip("\ufeff").strip() or "null")
    except json.JSONDecodeError as error:
        raise ValueError(f"line {number} is not JSON: {error.msg} at column {error.colno}") from None


@contextlib.contextmanager
def _reserved_stdout() -> Iterator[TextIO]:
    """The real stdout, while its descriptor leads to stderr. That catches what native libraries print, too."""
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as real:
        os.dup2(2, 1)
        try:
            # Earlier prints may still be in the buffer.
            sys.stdout.flush()
            with contextlib.redirect_stdout(sys.stderr):
                yield real
        finally:
            os.dup2(real.fileno(), 1)
