"""Runs, on the debug build, the manual's recipes that need more than Rust: sqlite3, Python and Bash."""

import contextlib
import http.client
import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug"


def recipe(words):
    """The one block of shell commands in the manual that holds these words."""
    manual = "".join(page.read_text() for page in ROOT.glob("docs/**/*.md"))
    [block] = [block for block in re.findall(r"```sh\n(.*?)```", manual, re.DOTALL) if words in block]
    return block


class Recipes(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {
            "PATH": f"{BUILD}:{os.environ['PATH']}",
            "HOME": str(self.folder),
            "LANG": "C.UTF-8",
        }

    def attempt(self, script, shell="sh"):
        return subprocess.run(
            [shell, "-c", script],
            cwd=self.folder,
            env=self.environment,
            input="",
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )

    def output(self, script, shell="sh"):
        ended = self.attempt(script, shell)
        self.assertEqual(ended.returncode, 0, ended.stderr)
        return ended.stdout

    @contextlib.contextmanager
    def server(self, port=0):
        command = [BUILD / "briscola-server", "--db", "server.db", "--port", str(port), "--log-level", "error"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield int(re.search(r":(\d+)", process.stdout.readline())[1])
            finally:
                process.terminate()

    def count_tables(self, port):
        with contextlib.closing(http.client.HTTPConnection("localhost", port)) as connection:
            connection.request("GET", "/healthz")
            return json.load(connection.getresponse())["tables"]

    def test_a_backup_restores_and_is_never_replaced_by_an_empty_one(self):
        back_up = recipe("VACUUM INTO").replace("/var/lib/mazzo/", "")
        database = self.folder / "server.db"
        with self.server() as port:
            play = f"briscola play --online localhost:{port}"
            self.assertIn("Your seat is kept", self.attempt(f"{play} --vs-bot easy").stdout)
            self.output(back_up)

        database.unlink()
        self.assertNotEqual(self.attempt(back_up).returncode, 0)
        self.assertFalse(database.exists())
        database.touch()
        self.assertNotEqual(self.attempt(back_up).returncode, 0)

        shutil.copy(self.folder / "backup.db", database)
        with self.server(port):
            self.assertEqual(self.count_tables(port), 1)
            self.assertIn("Your seat is kept", self.attempt(play).stdout)

    def test_a_competition_takes_entries_of_any_name(self):
        names = ["d'angelo", '-a "b" \\ $(c):d=1', "exec:e", "json", "f\ng\x1b\x7f", os.fsdecode(b"Zo\xeb"), "Zoë 🂡"]
        (self.folder / "entries").mkdir()
        for name in names:
            shutil.copy(ROOT / "bots/briscola/thrifty.py", self.folder / "entries" / f"{name}.py")
        script = recipe("cd entries").replace("briscola tournament", "briscola tournament heuristic --gauntlet")
        script = script.replace("--games 200", "--games 2 --json")
        report = json.loads(self.output(f"set -e\n{script}"))
        rated = [standing["bot"] for standing in report["standings"]]
        self.assertEqual(len(rated), len(names) + 2, report)
        self.assertIn("d'angelo", rated)
        self.assertIn("Zoë 🂡", rated)

    def test_an_entry_reaches_the_network_only_if_it_is_trusted(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        shutil.copy(ROOT / "bots/briscola/thrifty.py", self.folder)
        (self.folder / "ada.py").write_text(f"""
import runpy, socket, sys
try:
    socket.create_connection({listener.getsockname()}).close()
    print("did connect", file=sys.stderr)
except PermissionError:
    print("failed to connect", file=sys.stderr)
runpy.run_path("thrifty.py", run_name="__main__")
""")
        tournament = "briscola tournament 'exec:python3 ada.py' novice --games 2 --threads 1 2>&1"
        confined = self.output(tournament)
        if "cannot confine bots," in confined:
            self.skipTest("this system lacks Landlock")
        self.assertIn("failed to connect", confined)
        self.assertNotIn("did connect", confined)
        self.assertIn("did connect", self.output(f"{tournament} --trust"))

    def test_an_entry_with_a_pool_of_workers_enters_if_it_passes_the_check(self):
        shutil.copy(ROOT / "bots/briscola/thrifty.py", self.folder)
        (self.folder / "ada.py").write_text("""
import multiprocessing, thrifty
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(abs, [-1, -2]) == [1, 2]
thrifty.main()
""")
        check = self.attempt("briscola bots check 'exec:python3 ada.py' --games 2")
        tournament = self.attempt("briscola tournament 'exec:python3 ada.py' novice --games 2 --threads 1")
        self.assertEqual(check.returncode, tournament.returncode)
        if self.attempt("unshare --map-root-user --pid --fork --net --mount-proc true").returncode == 0:
            self.assertEqual(check.returncode, 0, check.stderr)

    def test_bash_completes_subcommands_flags_and_bots(self):
        for line, offered in [
            ("cactus tou", "tournament"),
            ("cactus sim --fr", "--free-discard"),
            ("briscola sim --fr", ""),
            ("briscola play --vs-bot ch", "champion"),
            ("briscola sim --bots he", "heuristic"),
            ("briscola-server --pub", "--public-url"),
        ]:
            script = rf"""
                eval "$(cactus completions bash; briscola completions bash; briscola-server --completions bash)"
                COMP_WORDS=({line})
                COMP_CWORD={line.count(" ")}
                function=$(complete -p "$COMP_WORDS" | sed 's/.* -F \([^ ]*\).*/\1/')
                "$function" "$COMP_WORDS" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
                echo "${{COMPREPLY[*]}}"
            """
            self.assertEqual(self.output(script, "bash").strip(), offered, line)


if __name__ == "__main__":
    unittest.main()
