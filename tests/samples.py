"""Runs the manual's commands on the debug build, in a scratch folder. Each sample of output must be what they print."""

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


class Samples(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_commands(self, block):
        printed = ""
        for line in block.splitlines():
            line = re.sub(r"cargo run --release --example (\w+) --", r"examples/\1", line)
            program, *arguments = shlex.split(line.replace("cargo run --release --", "cactus"), comments=True)
            if program == "cargo":
                continue
            command = [BUILD / program, *arguments]
            ended = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
            self.assertEqual(ended.returncode, 0, f"{line}\n{ended.stderr}")
            printed += ended.stdout
        return printed

    def follow(self, page, *, every_command=False):
        """Saves the files that name themselves, and runs the commands above each sample. Gives all that they print."""
        blocks = re.findall(r"```(\w*)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        self.assertIn("text", dict(blocks))
        printed = ""
        for (kind, block), (next_kind, sample) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
            if name := re.match(r"# (\S+)\n", block):
                (self.folder / name[1]).write_text(block)
            elif kind == "sh" and (every_command or next_kind == "text"):
                output = self.run_commands(block)
                # A line of three dots stands for lines that are left out.
                for part in sample.split("...\n") if next_kind == "text" else []:
                    self.assertIn(part, output, f"{page} should show a part of:\n{output}")
                printed += output
        return printed

    def test_the_readme(self):
        self.follow("README.md")

    def test_the_tutorial(self):
        printed = self.follow("docs/tutorial.md", every_command=True)
        self.assertEqual(re.findall(r"H\d accepted", printed), ["H1 accepted"] * 3)
        self.assertTrue(all((self.folder / name).stat().st_size for name in ["greed.svg", "review.html"]))

    def test_the_other_pages(self):
        for page in ["review", "simulation", "lab"]:
            self.follow(f"docs/{page}.md")


if __name__ == "__main__":
    unittest.main()
