// Starts the page, or says that the browser is too old. It must itself run in any browser, so its syntax is old too.

if ("toReversed" in Array.prototype && window.HTMLDialogElement && CSS.supports("selector(:has(a))")) {
  document.head.appendChild(Object.assign(document.createElement("script"), { type: "module", src: "js/main.js" }));
} else {
  document.documentElement.className = "too-old";
}
