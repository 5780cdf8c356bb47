"""What a function bot is known by in checkpoints and shards: its code, what it closes over, and the user's modules."""

import contextlib
import dis
import functools
import hashlib
import importlib.util
import logging
import os
import random
import site
import sys
import sysconfig
import types
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path, PurePath
from typing import Any, TypeAlias

Parts: TypeAlias = dict[str, str]
"""The SHA-256 of each part, by its name."""

# A small dict or object has a part for each entry, so that a counter in it does not hide a setting beside it.
MOST_ENTRIES = 32
MOST_DEPTH = 3
DEFINED_IN_PYTHON = 1 << 9
PLAIN = (type(None), bool, int, float, complex, str, type(...))

_written: dict[str, set[str]] = {}
"""By the digest of a bot's code, the variables that it has been seen to change. They are no part of it."""


def parts_of(bot: Callable[..., object]) -> Parts:
    parts = _Survey(bot).parts
    written = _written.get(parts["its code"], set())
    return {name: digest for name, digest in parts.items() if name not in written}


def note_what_it_wrote(bot: Callable[..., object], before: Parts) -> None:
    """Looks at a bot again after its run."""
    now = _Survey(bot).parts
    changed = {name for name in before.keys() | now.keys() if before.get(name) != now.get(name)}
    _written.setdefault(before["its code"], set()).update(name for name in changed if name.startswith("its variable"))


class _Survey:
    """Follows all that a bot names. Code is taken as it is loaded, since its file may have been edited since."""

    def __init__(self, bot: Callable[..., object]) -> None:
        # A policy is the same bot in batches of any size.
        bot = getattr(bot, "_mazzo_policy", bot)
        self.parts: Parts = {}
        self._package = _package_of(bot)
        self._code: set[str] = set()
        self._seen: dict[int, object] = {}
        self._open: set[int] = set()
        self._add_variable("self", bot, 0)
        self.parts["its code"] = _sha256(*sorted(self._code))
        for name, module in list(sys.modules.items()):
            if name not in ("__main__", "__mp_main__") and self._is_users(module):
                self._add_file(name, vars(module)["__file__"])

    def _is_users(self, module: object) -> bool:
        if not isinstance(module, types.ModuleType):
            return False
        name, file = vars(module).get("__name__", ""), vars(module).get("__file__")
        return isinstance(file, str) and self._is_users_file(str(name), file)

    def _is_users_file(self, module: str, file: str) -> bool:
        package = module.partition(".")[0]
        return package != "mazzo" and (package == self._package or not _is_installed(file))

    def _add_file(self, module: str, file: str) -> None:
        with contextlib.suppress(OSError), open(file, "rb") as source:
            self.parts[f"the module {module}"] = hashlib.file_digest(source, "sha256").hexdigest()

    def _add_variable(self, name: str, value: object, depth: int) -> None:
        entries = _entries(value) if depth < MOST_DEPTH else None
        if entries is None:
            # Plain values stand for themselves, and one may be a password.
            digest = _sha256(self._digest(value))
        else:
            digest = _sha256(self._digest(type(value)), *entries)
            for key, entry in entries.items():
                self._add_variable(f"{name}.{key}", entry, depth + 1)
        # Two functions may each have a variable of this name.
        key = f"its variable {name}"
        self.parts[key] = digest if self.parts.get(key, digest) == digest else _sha256(self.parts[key], digest)

    def _digest(self, value: object) -> str:
        if type(value) in PLAIN:
            return repr(value)
        if id(value) in self._open:
            return "itself"
        self._open.add(id(value))
        try:
            return _sha256(type(value).__name__, *self._contents(value))
        except Exception:  # noqa: BLE001
            # What cannot be looked into, such as a lock or a file, is left to the replay of stored games.
            return type(value).__name__
        finally:
            self._open.remove(id(value))

    def _contents(self, value: Any) -> Iterator[str]:
        if isinstance(value, types.FunctionType | type):
            self._follow(value)
            # A class that is sent to another process loses the rest of its name.
            yield value.__name__
        elif isinstance(value, types.ModuleType):
            yield value.__name__
        elif isinstance(value, types.CodeType):
            yield from map(self._digest, (value.co_code, value.co_consts, value.co_names, value.co_freevars))
        elif isinstance(value, PurePath):
            yield value.name
        elif isinstance(value, bytes | bytearray):
            yield hashlib.sha256(value).hexdigest()
        elif type(value) in (list, tuple):
            yield from map(self._digest, value)
        elif type(value) in (set, frozenset):
            yield from sorted(map(self._digest, value))
        elif type(value) in (dict, types.MappingProxyType):
            yield from sorted(map(self._digest, list(value.items())))
        elif hasattr(type(value), "detach") and hasattr(type(value), "numpy"):
            # A tensor's pickle holds its address.
            yield self._digest(value.detach().cpu().numpy())
        elif hasattr(type(value), "cache_info"):
            yield self._digest(value.__wrapped__)
        elif not _is_opaque(value):
            pickled = value.__reduce_ex__(4)
            for part in [pickled] if isinstance(pickled, str) else pickled:
                yield self._digest(list(part) if isinstance(part, Iterator) else part)

    def _follow(self, named: types.FunctionType | type) -> None:
        """Adds the code of a function or a class, and the variables that it reads."""
        if id(named) in self._seen:
            return
        self._seen[id(named)] = named
        module = sys.modules.get(named.__module__)
        is_users = named.__module__ == "__main__" or module is None or self._is_users(module)
        if isinstance(named, type):
            for base in named.__bases__ if is_users else ():
                self._follow(base)
            for name, member in list(vars(named).items()) if is_users else ():
                inner = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
                if isinstance(inner, types.FunctionType) or not name.startswith("_"):
                    self._add_variable(f"{named.__name__}.{name}", inner, 1)
            return
        # A library's wrapper closes over the user's function.
        for name, cell in zip(named.__code__.co_freevars, named.__closure__ or (), strict=True):
            with contextlib.suppress(ValueError):
                self._add_variable(name, cell.cell_contents, 0)
        if is_users:
            for key, value in vars(named).items():
                self._add_variable(f"{named.__name__}.{key}", value, 1)
            self._code.add(self._digest(named.__code__))
            defaults = dict(enumerate(named.__defaults__ or ())) | (named.__kwdefaults__ or {})
            for argument, value in defaults.items():
                self._add_variable(f"{named.__name__}.default.{argument}", value, 1)
            self._follow_names(named)

    def _follow_names(self, function: types.FunctionType) -> None:
        steps = list(_instructions(function.__code__))
        attributes = {step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")}
        for name in sorted(
            {step.argval for step in steps if step.opname == "LOAD_GLOBAL"} & function.__globals__.keys()
        ):
            value = function.__globals__[name]
            self._add_variable(name, value, 0)
            for attribute in sorted(attributes & vars(value).keys()) if self._is_users(value) else ():
                self._add_variable(f"{name}.{attribute}", vars(value)[attribute], 0)
        # What it imports when it is called may not be loaded yet.
        for name in {step.argval.partition(".")[0] for step in steps if step.opname == "IMPORT_NAME"}:
            with contextlib.suppress(ImportError, ValueError):
                spec = importlib.util.find_spec(name)
                if spec and spec.has_location and spec.origin and self._is_users_file(name, spec.origin):
                    self._add_file(name, spec.origin)


def _instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _instructions(constant)


def _entries(value: object) -> Mapping[str, object] | None:
    """Those of a small dict with text for keys, or the attributes of a small, plain object."""
    if isinstance(value, functools.partial):
        return {"func": value.func, "args": value.args, "keywords": value.keywords}
    if isinstance(value, types.MethodType):
        return {"__func__": value.__func__, "__self__": value.__self__}
    entries = value if type(value) is dict else getattr(value, "__dict__", None) if _is_plain(value) else None
    if isinstance(entries, dict) and len(entries) <= MOST_ENTRIES and all(type(key) is str for key in entries):
        return dict(sorted(entries.items()))
    return None


def _is_plain(value: object) -> bool:
    """Whether all that an object holds is in its `__dict__`."""
    kinds: tuple[type, ...] = type(value).__mro__[:-1]
    marks = ("__slots__", "__reduce__", "__reduce_ex__", "__getstate__")
    is_simple = all(kind.__flags__ & DEFINED_IN_PYTHON and not any(map(vars(kind).get, marks)) for kind in kinds)
    return is_simple and not _is_opaque(value)


def _is_opaque(value: object) -> bool:
    """Whether its state decides no more than a coin would, or differs from process to process."""
    return isinstance(value, random.Random | logging.Logger) or type(value).__module__.startswith("numpy.random")


def _package_of(bot: object) -> str:
    """The package that a bot comes from counts as the user's, even if it is installed."""
    inner = bot.func if isinstance(bot, functools.partial) else bot
    return str(getattr(inner, "__module__", "")).partition(".")[0]


@functools.cache
def _is_installed(file: str) -> bool:
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "scripts")] + site.getsitepackages()
    path = Path(os.path.realpath(file))
    is_packaged = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return is_packaged or any(path.is_relative_to(os.path.realpath(library)) for library in libraries)


def _sha256(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).hexdigest()
