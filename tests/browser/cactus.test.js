import assert from "node:assert/strict";
import { PHONE } from "./support/chromium.js";
import {
  act,
  asked,
  control,
  hotSeat,
  NEVER_CALLING,
  playOut,
  playUntil,
  reviewFromStart,
  slot,
} from "./support/player.js";
import { scenario, suite } from "./support/scenario.js";
import { cardsInDom, faces, nameOf, sees } from "./support/sight.js";
import { lastScene, messages, movesSent } from "./support/wire.js";

const MAY_MATCH = '[data-key="match"]';

function discards(page) {
  return messages(page, "step").map(({ event }) => event.discarded);
}

/** Nothing but what has been discarded may be in the document, and a card that was `shown` to both. */
async function assertNoSecret(page, shown) {
  assert.deepEqual(
    (await cardsInDom(page)).filter((card) => ![shown, ...discards(page)].includes(card)),
    [],
  );
}

/** Runs in a page: fills both fields of a new hot-seat table by wrong matches, and gives its player's token. */
function fillFields() {
  const socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
  const send = (message) => socket.send(JSON.stringify(message));
  const peeked = [];
  let token;
  socket.onopen = () => send({ type: "hello", protocol: 1, nickname: "Ada", with_words: true });
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      const { type, ply, event, scene, ...rest } = JSON.parse(data);
      token ??= rest.token;
      if (type === "welcome") send({ type: "create", game: "cactus", guest: "Bea" });
      if (event?.type === "peek") peeked[event.seat] = Number.parseInt(event.cards[0], 10);
      if (!scene) return;
      if (scene.board.fields.flat().length === 32) return resolve(token);
      if (scene.seat === null) return send({ type: "look" });
      const wrong = peeked[scene.seat] !== Number.parseInt(scene.board.pile, 10) && "match 1";
      const move = ["peek 1 2", wrong, "draw", "replace 2", "end"].find((move) => scene.legal.includes(move));
      send({ type: "move", ply, move });
    };
  }).finally(() => socket.close());
}

suite("Cactus", () => {
  scenario("a match against a bot has its score sheet, and a review of every round", {}, async ({ open }) => {
    const page = await open();
    await control(page, "game-cactus").check();
    await control(page, "length-match").check();
    await control(page, "limit").fill("55");
    await control(page, "medium").click();
    await playUntil(page, '.placard:has-text("Round 1")');
    assert.ok(!(await faces(page, ".hand")).includes("?"));
    await playOut(page);
    const { sheet, fields } = lastScene(page).board;
    assert.ok(sheet.at(-1).totals.some((total) => total > 55));
    await sees(page, ".placard p", `Last round: ${sheet.at(-1).points.join(" – ")}`);

    await control(page, "sheet").click();
    assert.deepEqual(
      await page.locator(".sheet td").allTextContents(),
      sheet.flatMap(({ points, totals, halved }) =>
        [0, 1].map((seat) => `+${points[seat]} ${totals[seat]}${halved[seat] ? " halved" : ""}`),
      ),
    );
    await control(page, "close").click();

    await reviewFromStart(page);
    await control(page, "next").focus();
    for (const { round } of sheet) {
      if (round > 1) await control(page, "next").click();
      await sees(page, ".prompt", /^Move 0/);
      assert.equal(await control(page, "round").inputValue(), String(round));
      for (let left = Number(await control(page, "step").getAttribute("max")); left > 0; left--) {
        await page.keyboard.press("ArrowRight");
        assert.ok(!(await faces(page, ':is(.hand, [data-place="drawn"])')).includes("?"));
      }
    }
    await sees(page, ".prompt", /wins|A draw/);
    await control(page, "verdict").click();
    await sees(page, "dialog", "Easy bot averages");
    await control(page, "close").click();
    assert.deepEqual(await faces(page, ".hand"), fields.toReversed().flat().filter(Boolean));
    await control(page, "step").fill("0");
    await control(page, "previous").click();
    await sees(page, ".prompt", `of round ${sheet.length - 1} ·`);
    await control(page, "round").selectOption("1");
    await sees(page, ".prompt", /^Move 0/);
    await control(page, "close-review").click();
    await control(page, "rematch").waitFor();
  });

  scenario("hot-seat holds no secret at the pass screen, and recounts the whole turn", {}, async ({ open }) => {
    const page = await hotSeat(open, "?game=cactus");
    for (let pass = 0; pass < 5; pass++) {
      await playUntil(page, '[data-key="take-over"]', NEVER_CALLING);
      await assertNoSecret(page);
      await act(page);
    }
    await slot(page, "own", 4).click();
    await control(page, "match").click();
    await playUntil(page, '[data-key="take-over"]', NEVER_CALLING);
    await sees(page, ".placard p", /match(es)? card 4/);
    await page.reload();
    await sees(page, ".placard p", /match(es)? card 4/);
    await assertNoSecret(page, messages(page, "step").findLast(({ event }) => event.type === "mismatch")?.event.card);
    await playOut(page);
    assert.ok(!(await faces(page, ".hand")).includes("?"));
  });

  scenario("a card seen by a peek, spy, look or wrong match leaves the DOM, and a swap shows none", {}, async (at) => {
    const page = await hotSeat(at.open, "?game=cactus");
    const lastEvent = () => messages(page, "step").at(-1).event;
    const seesAndForgets = async (cardsOf) => {
      await control(page, "continue").waitFor();
      const cards = cardsOf(lastEvent());
      assert.deepEqual(
        (await faces(page, ".hand")).filter((face) => face !== "?"),
        cards,
      );
      for (const card of cards) await sees(page, ".caption", nameOf(card));
      await act(page);
      await asked(page);
      await assertNoSecret(page);
    };
    for (const _ of ["Ada", "Bea"]) {
      await control(page, "take-over").click();
      for (const number of [1, 3]) await slot(page, "own", number).and(page.locator("button")).click();
      await seesAndForgets(({ cards }) => cards);
    }

    // Of each value there are four cards, and replacing frees those in the fields, so every effect comes.
    const effects = new Map(
      Object.entries({
        6: [["theirs", 2]],
        7: [["own", 2]],
        8: [
          ["own", 2],
          ["theirs", 3],
        ],
      }),
    );
    for (let turn = 0; effects.size; turn++) {
      await playUntil(page, '[data-place="drawn"] .card', NEVER_CALLING);
      const value = (await faces(page, '[data-place="drawn"]'))[0].slice(0, -1);
      for (const tap of effects.get(value) ?? [["own", 1 + (Math.floor(turn / 2) % 4)]])
        await slot(page, ...tap).click();
      if (!effects.delete(value)) {
        if (await control(page, "replace").count()) await control(page, "replace").click();
      } else if (value !== "8") {
        if (value === "7") await control(page, "look").click();
        await seesAndForgets(({ seen }) => [seen]);
      }
      await control(page, "end").waitFor();
      await assertNoSecret(page);
    }
    for (const move of ["spy 2", "look 2", "swap 2 3"]) assert.ok(movesSent(page).includes(move), move);

    do {
      await playUntil(page, MAY_MATCH, NEVER_CALLING);
      await act(page, []);
      await control(page, "match").click();
      await control(page, "draw").or(control(page, "continue")).waitFor();
    } while (lastEvent().type !== "mismatch");
    await sees(page, ".caption", nameOf(lastEvent().card));
    await act(page);
    await control(page, "draw").waitFor();
    await assertNoSecret(page);
  });

  scenario("stray taps never send a match", { hasTouch: true }, async ({ open }) => {
    const page = await hotSeat(open, "?game=cactus");
    await playUntil(page, MAY_MATCH, NEVER_CALLING);
    const before = movesSent(page).length;
    const own = [1, 1, 1, 2, 3, 3, 4, 4, 4].map((number) => slot(page, "own", number));
    for (const target of [page.locator('[data-place="pile"]'), ...own, slot(page, "theirs", 1)]) await target.tap();
    await sees(page, '[data-key="match"]:enabled', "Match card 4");
    assert.equal(await page.locator(".actions .primary").count(), 0);
    // Hammering on Draw draws once, even with a card chosen.
    const { x, y } = await control(page, "draw").boundingBox();
    for (let tap = 0; tap < 3; tap++) await page.touchscreen.tap(x + 10, y + 10);
    await page.locator('[data-place="drawn"] .card').waitFor();
    assert.deepEqual(movesSent(page).slice(before), ["draw"]);
  });

  scenario("a chosen card is matched by a tap on the pile", {}, async ({ open }) => {
    const page = await hotSeat(open, "?game=cactus");
    await playUntil(page, MAY_MATCH, NEVER_CALLING);
    await slot(page, "own", 3).click();
    await page.locator('[data-place="pile"]').click();
    await control(page, "draw").or(control(page, "continue")).waitFor();
    assert.equal(movesSent(page).at(-1), "match 3");
  });

  scenario("sixteen cards a side fit on a phone", { viewport: PHONE }, async ({ open, context }) => {
    const token = await (await open()).evaluate(fillFields);
    await context.addInitScript(
      (token) => location.host && sessionStorage.setItem("mazzo:1:/:player", JSON.stringify({ token, second: true })),
      token,
    );
    const page = await open();
    await playUntil(page, '[data-place="drawn"] .card', NEVER_CALLING);
    assert.equal((await faces(page, ".hand")).length, 32);

    const measure = (all) => all.map((one) => ({ ...one.getBoundingClientRect().toJSON(), ...one.dataset }));
    const [felt, ...spots] = await page.locator(".felt, .spot").evaluateAll(measure);
    for (const [at, a] of spots.entries()) {
      const inside = a.left >= felt.left && a.right <= felt.right && a.top >= felt.top && a.bottom <= felt.bottom;
      assert.ok(inside, `${a.place} is off the felt`);
      assert.ok(a.width >= 24, `${a.place} is too narrow to tap`);
      for (const b of spots.slice(0, at)) {
        const apart = a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
        assert.ok(apart, `${a.place} overlaps ${b.place}`);
      }
    }
    const size = ({ scrollWidth, scrollHeight }) => ({ width: scrollWidth, height: scrollHeight });
    assert.deepEqual(await page.locator("html").evaluate(size), PHONE);

    await playUntil(page, '[data-key="review"]');
    const [rim, placard, ...cards] = await Promise.all(
      [".felt", ".placard", ".hand .card"].map((selector) => page.locator(selector).evaluateAll(measure)),
    ).then((lists) => lists.flat());
    const isClear = ({ top, bottom }) =>
      (top >= rim.top && bottom <= placard.top + 1) || (top >= placard.bottom - 1 && bottom <= rim.bottom);
    assert.ok(cards.length >= 30 && cards.every(isClear), "a revealed card is covered, or off the felt");
  });
});
