// A tab as the careless test sees it: whose it is meant to be, what it shows, and what passes over its socket.

/** Runs in a page: notes what each tap lands on. */
export function noteTaps() {
  const note = ({ target, timeStamp }) => {
    const control = target.closest?.("button");
    window.lastTap = {
      at: timeStamp,
      key: control?.dataset.key,
      isAction: Boolean(control?.closest(".stage:not(.review) .actions")),
      isAtResult: Boolean(document.querySelector('.actions [data-key="review"]')),
    };
  };
  addEventListener("click", note, { capture: true });
}

/** Runs in a page. */
function look() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const faces = (selector) => all(`.stage:not(.review) ${selector} .card`).map((card) => card.dataset.face);
  const dialog = document.querySelector("dialog[open]");
  const usable = (dialog ?? document).querySelectorAll(":is(button, input, select):enabled, a.button");
  window.controls = [...usable].filter((control) => control.checkVisibility({ visibilityProperty: true }));
  const describe = (control) => ({
    key: control.dataset.key ?? "download",
    kind: control.matches("input:not([type]):not([readonly])") ? "text" : control.localName,
    area: ["dialog.question", "dialog", "#header", ".actions", ".cards"].find((area) => control.closest(area)),
    link: control.readOnly && control.value,
  });
  return {
    screen: document.querySelector("#screen > *")?.className ?? "",
    isConnected: document.querySelector("#connection")?.dataset.state === "up",
    dialog: dialog && (dialog.className || "plain"),
    controls: window.controls.map(describe),
    near: faces(".side:last-child .hand"),
    far: faces(".side:first-child .hand"),
    stock: Number(document.querySelector(".count")?.textContent ?? 0),
    notice: all(".parting, #toast").some((notice) => notice.textContent),
    name: document.querySelector('.home [data-key="nickname"]')?.value,
    seats: all('[data-key^="resume-"]').map((button) => button.dataset.key.slice("resume-".length)),
  };
}

export class Tab {
  /** The server's last word on its table, if it is at one, and on its seats. */
  table;
  seats;
  movesSent = 0;
  /** The control that was last pressed, and the name that was last typed. */
  pressed;
  typedName;

  /** `hear` gets each message, and whether this tab sent it. */
  constructor(page, device, hear) {
    Object.assign(this, { page, device, player: device.player });
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => {
        const message = JSON.parse(payload);
        if (message.type === "move") this.movesSent++;
        hear(this, message, true);
      });
      socket.on("framereceived", ({ payload }) => {
        const message = JSON.parse(payload);
        this.#follow(message);
        hear(this, message, false);
      });
    });
  }

  #follow(message) {
    if (message.type === "table") this.table = message;
    if (message.type === "step" && this.table) this.table = { ...this.table, scene: message.scene };
    if (message.type === "left" || (message.type === "welcome" && !message.seated)) this.table = undefined;
    if (message.type === "seats") this.seats = message.tables.map(({ code }) => code);
  }

  /** Nothing, while the page is being loaded. */
  look() {
    return this.page.evaluate(look).catch(() => undefined);
  }

  /** Brings one of the controls of the last look into view. Gives its middle, and what covers it there, if anything. */
  reach(place) {
    const reach = (place) => {
      const control = window.controls[place];
      if (!control?.isConnected) return;
      control.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const middle = { x: x + width / 2, y: y + height / 2 };
      const top = document.elementFromPoint(middle.x, middle.y);
      if (top?.id === "shield") return;
      const isFree = control.contains(top) || control.closest("label")?.contains(top);
      return { ...middle, cover: isFree ? undefined : (top?.outerHTML.slice(0, 80) ?? "the screen's edge") };
    };
    return this.page.evaluate(reach, place);
  }

  /** The control at a spot, if there is one. */
  async under(spot) {
    const sight = await this.look();
    const place = ({ x, y }) => window.controls.findIndex((it) => it.contains(document.elementFromPoint(x, y)));
    return sight?.controls[await this.page.evaluate(place, spot)];
  }

  /** Gives what the tap landed on. */
  async tap({ x, y }) {
    await this.page.evaluate(() => delete window.lastTap);
    await this.page.mouse.click(x, y);
    return this.page.evaluate(() => window.lastTap).catch(() => undefined);
  }
}
