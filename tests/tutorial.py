"""Runs every command of the tutorial on the debug build, in a scratch folder. It must print what the page shows."""

import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
os.environ["LC_ALL"] = "C.UTF-8"
BUILD = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug"


class Tutorial(unittest.TestCase):
    def test_commands(self):
        page = (ROOT / "docs/tutorial.md").read_text()
        blocks = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
        verdicts, printed = [], ""
        with tempfile.TemporaryDirectory() as folder:
            for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL):
                Path(folder, name).write_text(code)
            for line in "".join(blocks).splitlines():
                program, *arguments = shlex.split(
                    re.sub(r"cargo run --release --example (\w+) --", r"examples/\1", line)
                )
                proving = "--sprt" in arguments
                command = [BUILD / program, *arguments, *["--json"] * proving]
                ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
                self.assertEqual(ended.returncode, 0, f"{line}\n{ended.stderr}")
                printed += ended.stdout
                if proving:
                    verdicts.append(json.loads(ended.stdout)["sprt"]["verdict"])
            self.assertTrue(all(Path(folder, name).stat().st_size for name in ["greed.svg", "review.html"]))
        [shown] = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
        self.assertIn(shown, printed)
        self.assertEqual(verdicts, ["H1", "H1"])


if __name__ == "__main__":
    unittest.main()
