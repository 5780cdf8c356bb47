"""Runs every command of the tutorial on the debug build, in a scratch folder. Each SPRT must pass."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug"


class Tutorial(unittest.TestCase):
    def test_commands(self):
        blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
        verdicts = []
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "bots", Path(folder, "bots"))
            for line in "".join(blocks).splitlines():
                program, *arguments = shlex.split(
                    re.sub(r"cargo run --release --example (\w+) --", r"examples/\1", line)
                )
                proving = "--sprt" in arguments
                command = [BUILD / program, *arguments, *["--json"] * proving]
                ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
                self.assertEqual(ended.returncode, 0, f"{line}\n{ended.stderr}")
                if proving:
                    verdicts.append(json.loads(ended.stdout)["sprt"]["verdict"])
            self.assertEqual(sorted(path.name for path in Path(folder).glob("*.svg")), ["greed.svg", "ladder.svg"])
        self.assertEqual(verdicts, ["H1", "H1"])


if __name__ == "__main__":
    unittest.main()
