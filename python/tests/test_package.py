import importlib.metadata
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import mazzo

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_version_is_that_of_the_engine():
    assert mazzo.__version__ == importlib.metadata.version("mazzo") == mazzo.simulate("cactus", games=1)["version"]


def test_importing_it_loads_no_other_library():
    script = "import sys, mazzo; assert not {'numpy', 'pettingzoo', 'pyspiel', 'ray'} & set(sys.modules); mazzo.envs.cactus_v0.env()"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("page", ["../README.md", "python.md", "environments.md"])
def test_the_manual_runs(page, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, stdin=subprocess.DEVNULL, check=True)


@pytest.mark.parametrize("module", [mazzo.envs.briscola_v0, mazzo.envs.cactus_v0])
def test_the_help_gives_the_layout_of_the_observations(module):
    rows = re.findall(r"^ +(\w+) +(\d+) +(\d+) ", module.__doc__, re.MULTILINE)
    assert rows == [(name, str(span.start), str(span.stop - span.start)) for name, span in module.LAYOUT.items()]


def test_only_pettingzoo_is_withheld_from_any_python():
    project = tomllib.loads((DOCS.parent / "python" / "pyproject.toml").read_text())["project"]
    assert [re.match(r"\w+", needed)[0] for needed in project["dependencies"] if ";" in needed] == ["pettingzoo"]


def test_gymnasium_needs_no_pettingzoo():
    script = """
import sys
sys.modules["pettingzoo"] = None
import gymnasium, mazzo.envs
gymnasium.make("mazzo/cactus-v0", render_mode="human").reset()
"""
    subprocess.run([sys.executable, "-c", script], stdout=subprocess.DEVNULL, check=True)


def test_the_manuals_debug_profile_optimizes_what_ours_does():
    def levels(manifest):
        packages = tomllib.loads(manifest)["profile"]["dev"]["package"]
        return {name: settings["opt-level"] for name, settings in packages.items() if "opt-level" in settings}

    [advised] = re.findall(r"```toml\n(.*?)```", (DOCS / "install.md").read_text(), re.DOTALL)
    assert levels(advised) == levels((DOCS.parent / "Cargo.toml").read_text())


def test_games_and_batches_work_where_pettingzoo_cannot_be_installed():
    script = """
import sys
sys.modules["pettingzoo"] = sys.modules["gymnasium"] = None
import mazzo
assert mazzo.simulate("cactus", games=2)["games"] == 2
mazzo.envs.briscola_v0.batch(2).reset(seed=1)
mazzo.envs.briscola_v0.env()
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert ended.stderr.splitlines()[-1].startswith("ModuleNotFoundError")
    assert "line 7" in ended.stderr
