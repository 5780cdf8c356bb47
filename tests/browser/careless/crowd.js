// Two or three people on one server, who act at random.

import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, PHONE, watchFaults } from "../support/chromium.js";
import { calm } from "../support/player.js";
import { SERVER_AWAY } from "../support/scenario.js";
import { Server } from "../support/server.js";
import { noteTaps, Tab } from "./tab.js";
import { Player, Witness } from "./witness.js";

const NAMES = ["Ada", "Bea", "Cleo"];
const SCREENS = [PHONE, PHONE, { width: 667, height: 375 }, DESKTOP];
const [MOST_TABS, MOST_DEVICES] = [5, 4];
/** Short clocks bring claims. */
const FLAGS = ["--away-seconds", "8", "--idle-seconds", "50"];
/** While the server restarts, any request may fail. A link may be to something that is gone. */
const EXCUSED = new RegExp(`${SERVER_AWAY.source}|net::ERR_|status of 404.*api/(records|challenges)`);

/** How much likelier than others some controls are to be pressed, so that games get somewhere. */
const APPEAL = [
  [({ key }) => /^(accept|arrive|join-[^c]|create|challenge$|device$|resume-|rematch|claim)/.test(key), 10],
  [({ key }) => /^(easy|medium|private|no-clock|game-|second-player|guest-)/.test(key), 3],
  [({ key }) => key === "hot-seat", 8],
  [({ area }) => area === ".actions", 20],
  [({ area }) => area === ".cards", 8],
  [({ key }) => key === "close", 4],
  [({ area, key }) => area === "#header" && key !== "home", 0.4],
];

export class Crowd {
  steps = [];
  /** The first fault of each kind, with the number of its step. */
  faults = new Map();
  #witness = new Witness((kind, detail) => {
    if (!this.faults.has(kind)) this.faults.set(kind, { detail, step: this.steps.length });
  });
  #devices = [];
  #tabs = [];
  /** The links that have been on a screen, each with the player who had it. */
  #links = new Map();
  /** By habit, how much more than usual this crowd has it. Crowds that differ find more than an average one. */
  #leanings = new Map();
  #draws = 0;
  #seed;
  #browser;
  #server;

  constructor(seed, browser) {
    this.#seed = seed;
    this.#browser = browser;
    this.#server = new Server(FLAGS, seed);
  }

  /** From 0 up to 1. */
  #random() {
    return (
      createHash("sha256")
        .update(`${this.#seed} ${this.#draws++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32
    );
  }

  #pick(items, weight = () => 1) {
    let left = this.#random() * items.reduce((sum, item) => sum + weight(item), 0);
    for (const item of items) {
      left -= weight(item);
      if (left < 0) return item;
    }
  }

  #leaning(habit) {
    if (!this.#leanings.has(habit)) this.#leanings.set(habit, this.#pick([0.2, 1, 3]));
    return this.#leanings.get(habit);
  }

  #appeal(control) {
    const habit = APPEAL.find(([fits]) => fits(control));
    return habit ? habit[1] * this.#leaning(habit) : 1;
  }

  async run(steps, deadline) {
    try {
      await this.#server.start();
      for (const name of NAMES.slice(0, this.#pick([2, 3]))) await this.#open(await this.#device(new Player(name)));
      while (this.steps.length < steps && Date.now() < deadline) await this.#step();
    } catch (error) {
      this.faults.set("the test cannot go on", { detail: error.stack, step: this.steps.length });
    } finally {
      for (const { context } of this.#devices) await context.close();
      await this.#server.close();
    }
  }

  async #step() {
    // Whoever is asked for something is likelier to act.
    const tab = this.#pick(this.#tabs, ({ table }) => (table?.scene?.legal.length ? 3 : 1));
    const acts = [
      [70, () => this.#press(tab, false)],
      [50, () => this.#press(tab, true)],
      [10, () => this.#follow(tab)],
      [4, () => this.#back(tab)],
      [3, () => this.#note(tab, "reloads").page.reload()],
      [2, () => this.#close(tab)],
      [3, () => this.#tabs.length < MOST_TABS && this.#open(tab.device)],
      [1, () => this.#restart()],
    ];
    await this.#pick(acts, (act) => act[0] * this.#leaning(acts.indexOf(act)))[1]();
    // A request needs a moment to be answered.
    await sleep(50);
    await Promise.all(this.#tabs.map((tab) => this.#witness.checkScreen(tab)));
    for (const fault of this.#devices.flatMap(({ faults }) => faults.splice(0))) {
      if (!EXCUSED.test(fault)) this.faults.set("the console has an error", { detail: fault, step: this.steps.length });
    }
  }

  #note(tab, what) {
    const place = `device ${this.#devices.indexOf(tab.device)}, tab ${tab.number}`;
    this.steps.push(`${tab.player?.name} (${place}) ${what}`);
    return tab;
  }

  async #device(player) {
    const viewport = this.#pick(SCREENS);
    const context = await this.#browser.newContext({ viewport, reducedMotion: "reduce" });
    await context.addInitScript(noteTaps);
    const settings = {
      pace: "fast",
      sound: false,
      nickname: player.name,
      limit: 15,
      game: this.#pick(["briscola", "cactus"]),
    };
    await context.addInitScript((settings) => {
      const key = "mazzo:1:/:settings";
      if (location.host && !localStorage.getItem(key)) localStorage.setItem(key, JSON.stringify(settings));
    }, settings);
    const device = { context, player, guests: [], faults: await watchFaults(context, this.#server.url) };
    this.#devices.push(device);
    this.steps.push(`${player.name} has a device of ${viewport.width}×${viewport.height}`);
    return device;
  }

  async #open(device, link = this.#server.url) {
    const tab = new Tab(await device.context.newPage(), device, this.#witness.hear);
    tab.number = this.steps.length;
    this.#tabs.push(tab);
    await this.#note(tab, `opens ${link}`).page.goto(link);
    await this.#witness.checkScreen(tab);
    return tab;
  }

  async #close(tab) {
    this.#tabs.splice(this.#tabs.indexOf(tab), 1);
    await this.#note(tab, "closes").page.close();
    if (this.#tabs.some(({ device }) => device === tab.device)) return;
    // The server needs a moment to notice.
    await sleep(200);
    await this.#open(tab.device);
  }

  async #back(tab) {
    tab.pressed = undefined;
    await this.#note(tab, "goes Back").page.evaluate(() => setTimeout(() => history.back()));
    await sleep(400);
    if (tab.page.url() === "about:blank") await this.#close(tab);
  }

  async #restart() {
    const signal = this.#pick(["SIGTERM", "SIGKILL"]);
    this.steps.push(`the server restarts after ${signal}`);
    await this.#server.stop(signal);
    await sleep(300);
    await this.#server.start();
  }

  /** An invitation or a challenge is opened, pasted, or opened in a new tab. A device's link goes to its maker's new device. */
  async #follow(tab) {
    const [link, maker] = this.#pick([...this.#links].slice(-4)) ?? [];
    if (!link) return this.#press(tab, false);
    if (link.includes("#")) {
      this.#links.delete(link);
      if (this.#devices.length === MOST_DEVICES) return;
      const device = await this.#device(new Player(`${maker.name} elsewhere`));
      (await this.#open(device, link)).linkOf = maker;
      return;
    }
    const field = tab.page.locator('body:not(:has(dialog)) [data-key="code"]');
    if ((await field.count()) && (await tab.look())?.name && this.#random() < 0.5) {
      await this.#note(tab, `pastes ${link}`).page.waitForTimeout(700);
      await field.fill(link);
      await field.press("Enter");
    } else {
      tab.pressed = undefined;
      await this.#note(tab, `follows ${link}`).page.goto(link);
    }
    await this.#witness.checkArrival(tab, link);
  }

  async #press(tab, isRepeated) {
    await calm(tab.page);
    const { controls = [] } = (await tab.look()) ?? {};
    for (const { link } of controls) if (link) this.#links.set(link, tab.player);
    const control = this.#pick(controls, (control) => this.#appeal(control));
    const spot = control && (await tab.reach(controls.indexOf(control)));
    if (!spot) return;
    if (spot.cover)
      this.faults.set("a control is covered", { detail: `${control.key}: ${spot.cover}`, step: this.steps.length });
    if (control.kind === "text") return this.#type(tab, control.key);
    if (control.kind === "select") return this.#note(tab, "picks a round").page.selectOption("select", "1");

    const movesBefore = tab.movesSent;
    this.#intend(this.#note(tab, `presses ${control.key}`), control);
    const first = await tab.tap(spot);
    if (!isRepeated) return;
    const pause = Math.round(this.#pick([0, 500]) + this.#pick([200, 1000]) * this.#random());
    await sleep(pause);
    const under = await tab.under(spot);
    this.#intend(this.#note(tab, `presses there again after ${pause} ms, on ${under?.key}`), under);
    this.#witness.checkRepeat(first, await tab.tap(spot), tab.movesSent - movesBefore);
  }

  /** Takes note of who a press says that its tab is. */
  #intend(tab, control) {
    if (!control) return;
    const { device, player, linkOf } = tab;
    tab.pressed = control;
    if (/^(accept|join-)/.test(control.key)) tab.hasJustJoined = true;
    if (control.key === "second-player") {
      tab.player = new Player(`${device.player.name}'s guest ${device.guests.length}`);
      device.guests.push(tab.player);
    }
    if (/^guest-\d|own-seat/.test(control.key)) tab.player = undefined;
    if (control.key === "own-player") tab.player = device.player;
    if (control.key === "arrive") device.player.join(linkOf);
    if (tab.player !== player || control.key === "arrive") [tab.typedName, tab.seats] = [];
  }

  async #type(tab, key) {
    const text = key === "code" ? "NOSUCHCODE" : this.#pick([...NAMES, "W".repeat(24), "Dario", "Eva"]);
    await this.#note(tab, `types ${text} as ${key}`).page.locator(`[data-key="${key}"]`).fill(text);
    if (key === "code" || key === "guest") return;
    for (const other of this.#tabs) other.typedName = other === tab ? text : undefined;
  }
}
