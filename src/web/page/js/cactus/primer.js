import { figure, valueFigures } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** The rules of Cactus, short and illustrated. */
export function primer() {
  const turn = t(
    [
      "You may match: discard a card of the same value as the top of the pile. If you are wrong, you get an extra card.",
      "Draw a card.",
      "Put it in place of one of yours, or discard a 6, 7 or knave for its effect.",
      "End your turn, or call Cactus if you think you are lower. The other plays once more, and all cards are shown.",
    ],
    [
      "Puoi abbinare: scarta una carta dello stesso valore dell'ultimo scarto. Se sbagli ricevi una carta di penalità.",
      "Pesca una carta.",
      "Mettila al posto di una delle tue, oppure scarta un 6, un 7 o un fante per il suo effetto.",
      "Passa, oppure chiama Cactus se pensi di avere meno punti. L'altro gioca un ultimo turno, poi si scopre tutto.",
    ],
  );
  return [
    h(
      "p",
      {},
      t(
        "Finish with fewer points than the other player. You have four cards face down, and peek at two of them, once.",
        "Chiudi con meno punti dell'avversario. Hai quattro carte coperte e ne sbirci due, una volta sola.",
      ),
    ),
    valueFigures({ "10d": 0, "1b": 1, "5c": 5, "8s": 8, "9d": 9 }),
    h("h3", {}, t("A turn", "Il turno")),
    h("ol", {}, ...turn.map((part) => h("li", {}, part))),
    h(
      "div",
      { class: "figures" },
      figure("6d", t("6: spy on one of theirs", "6: spia una delle sue")),
      figure("7c", t("7: look at one of yours", "7: guarda una delle tue")),
      figure(
        "8b",
        t("knave: swap one of yours for one of theirs, unseen", "fante: scambia alla cieca una tua con una sua"),
      ),
    ),
    h("h3", {}, t("A match of several rounds", "La partita")),
    h(
      "p",
      {},
      t(
        "Rounds add up, and whoever passes the limit loses. If both do, the lower total wins. A total exactly on " +
          "the limit is halved. With the house rule of the free discard, a drawn card may simply be thrown away.",
        "Le mani si sommano e chi supera il limite perde. Se lo superano entrambi, vince il totale più basso. Un " +
          "totale uguale al limite si dimezza. Con la variante dello scarto libero, la carta pescata si può semplicemente scartare.",
      ),
    ),
  ];
}
