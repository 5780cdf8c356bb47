import json
import os
import random
import subprocess
from pathlib import Path

import pytest

import mazzo

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug"

VARIANTS = {
    "briscola": ("briscola", {}),
    "cactus": ("cactus", {}),
    "cactus-match": ("cactus", {"limit": 60, "free_discard": True}),
}


@pytest.fixture(params=VARIANTS.values(), ids=VARIANTS)
def variant(request):
    """A game's name and its rules."""
    return request.param


@pytest.fixture
def command(tmp_path):
    """Runs a command of the debug build in a scratch folder, and returns what it printed."""

    def run(program, *arguments):
        ended = subprocess.run(
            [BUILD / program, *map(str, arguments)], cwd=tmp_path, capture_output=True, text=True, check=False
        )
        assert ended.returncode == 0, ended.stderr
        return ended.stdout

    return run


@pytest.fixture
def sim(command):
    """What `sim --json` prints."""

    def run(game, *arguments, limit=None, free_discard=False):
        rules = ["--limit", limit] * (limit is not None) + ["--free-discard"] * free_discard
        return json.loads(command(game, "sim", "--json", *arguments, *rules))

    return run


@pytest.fixture
def positions(variant):
    """Every position of some random games. Calls are rare, so that rounds reach full fields and reshuffles."""

    def walk(games):
        name, rules = variant
        for seed in range(games):
            game, rng = mazzo.Game(name, seed=seed, **rules), random.Random(seed)
            while not game.over:
                yield game
                game.play("end" if "end" in game.legal and rng.random() < 0.9 else rng.choice(game.legal))

    return walk
