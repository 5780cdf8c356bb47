// The debug build of `briscola-server` or of `gui`, on a free loopback port and a database of its own.

import { execFileSync, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const repository = resolve(import.meta.dirname, "../../..");
const programs = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug");

/** The seed of the deals: the one asked for, or a fresh one. */
export const seed = process.env.MAZZO_TEST_SEED ?? String(randomInt(2 ** 47));

/** Makes a test that fails say how to get its deals again. */
export function tellSeedOnFailure(t) {
  t.after(() => {
    if (!t.passed) t.diagnostic(`To repeat these deals, run the test with MAZZO_TEST_SEED=${seed}`);
  });
}

export class Server {
  url = "";
  #folder = mkdtempSync(join(tmpdir(), "mazzo-browser-"));
  #flags;
  #deals;
  #child;

  constructor(flags = [], deals = seed) {
    this.#flags = flags;
    this.#deals = deals;
  }

  /** Takes a free port the first time, and the same one after a `stop`. */
  start() {
    const port = this.url ? new URL(this.url).port : "0";
    const flags = ["--port", port, "--db", join(this.#folder, "server.db"), "--log-level", "warn", ...this.#flags];
    return this.#run("briscola-server", flags);
  }

  /** Runs `briscola gui` instead, on a new port each time. */
  startGui() {
    for (const data of ["mazzo", "Library/Application Support/mazzo"].map((path) => join(this.#folder, path))) {
      mkdirSync(data, { recursive: true });
      writeFileSync(join(data, "gui.port"), "0");
    }
    return this.#run("briscola", ["gui", "--no-open"]);
  }

  async #run(name, flags) {
    const program = join(programs, name);
    const env = { ...process.env, MAZZO_TEST_SEED: this.#deals, HOME: this.#folder, XDG_DATA_HOME: this.#folder };
    this.#child = spawn(program, flags, { env, stdio: ["ignore", "pipe", "inherit"] });
    await once(this.#child, "spawn").catch((cause) => {
      throw new Error(`cannot start ${program}: run \`cargo build\` first`, { cause });
    });
    for await (const line of createInterface(this.#child.stdout)) {
      const address = line.match(/http:\S+/);
      if (!address) continue;
      this.url = new URL(address[0]).href;
      return this;
    }
    throw new Error("the server ended without printing its address");
  }

  sql(statement) {
    execFileSync("sqlite3", [join(this.#folder, "server.db"), statement]);
  }

  async stop(signal = "SIGTERM") {
    if (this.#child?.kill(signal)) await once(this.#child, "exit");
  }

  async close() {
    await this.stop("SIGKILL");
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
