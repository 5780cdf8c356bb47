import importlib.metadata
import re
import subprocess
import sys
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


def test_the_manual_gives_the_layout_of_the_observations():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| (\d+) \|", (DOCS / "environments.md").read_text(), re.MULTILINE)
    parts = [*mazzo.envs.briscola_v0.LAYOUT.items(), *mazzo.envs.cactus_v0.LAYOUT.items()]
    assert rows == [(name, str(span.start), str(span.stop - span.start)) for name, span in parts]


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
