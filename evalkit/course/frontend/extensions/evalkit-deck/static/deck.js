// A JupyterLab plugin that fits jupyterlab-deck to a lecture. It is idle outside a deck.
(() => {
  const stylesheet = new URL("deck.css", document.currentScript.src);
  const FORWARD = { direction: "down", alternate: "forward" };
  const BACK = { direction: "up", alternate: "back" };
  const CLICKER = { PageDown: FORWARD, PageUp: BACK };
  const ARROWS = { ArrowRight: FORWARD, ArrowDown: FORWARD, ArrowLeft: BACK, ArrowUp: BACK };

  function activate(app) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
    document.head.append(Object.assign(link, { href: stylesheet }));

    // Listen while capturing: a slider with the focus would otherwise take PageDown for itself.
    window.addEventListener("keydown", (event) => {
      if (document.body.dataset.jpDeckMode !== "presenting") return;
      const controls = ".evalkit-lab, .jupyter-widgets, input, [contenteditable]";
      const inControl = event.target.closest?.(controls);
      const move = CLICKER[event.key] ?? (!inControl && ARROWS[event.key]);
      if (!move) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (inControl) event.target.blur();
      app.commands.execute("deck:go", move);
    }, true);
  }

  // JupyterLab loads an extension as an object of this shape, so there is no build step.
  const plugin = { id: "evalkit-deck:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["evalkit-deck"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
