import { App } from "./app.js";
import { GAMES, isGame } from "./games.js";
import { exchangeToken } from "./lib/api.js";
import { loadDeck } from "./lib/cards.js";
import { fixture, sleep, write } from "./lib/dom.js";
import { guardAgainstRepeats } from "./lib/guard.js";
import { become, isGuest, ownTokens } from "./lib/identity.js";
import { settings } from "./lib/settings.js";
import { t } from "./lib/words.js";
import { onKey } from "./table/keyboard.js";

// `cactus gui` and `briscola gui` put their game and its flags in the address.
const asked = new URLSearchParams(location.search);
const game = asked.get("game");
settings.game = [game ?? "", settings.game].find(isGame) ?? GAMES[0].name;
if (asked.has("limit")) Object.assign(settings, { match: true, limit: Number(asked.get("limit")) });
if (asked.has("free_discard")) settings.freeDiscard = true;

guardAgainstRepeats();
addEventListener("keydown", onKey);
// Nothing can be played without the cards' faces.
while (!(await loadDeck().catch(() => false))) {
  write(fixture("connection"), t("The cards did not load. Trying again…", "Le carte non sono arrivate. Riprovo…"));
  await sleep(2000);
}
write(fixture("connection"), "");
// The browser may have deleted the page's storage, and kept its cookie.
if (!isGuest && !ownTokens().length) become(false, await exchangeToken());
new App().start();
