// Play in a notebook. This only reports what the player does; Python says what comes of it.

const COMMANDS = { u: "undo", r: "redo", h: "hint", n: "reset" };

// Turns clicks, taps and drags into choices of a peg, or whole moves.
function listen(board, model, send) {
  const locate = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      board.svg.getScreenCTM().inverse(),
    );
    const distances = board.film.x.map((middle) => Math.abs(middle - x));
    return { x, y, peg: distances.indexOf(Math.min(...distances)) };
  };
  let grip = null;
  board.svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    grip = locate(event);
    board.svg.setPointerCapture(event.pointerId);
  });
  board.svg.addEventListener("pointermove", (event) => {
    const [{ x, y }, disc] = [locate(event), grip && model.get("view").tops[grip.peg]];
    if (!disc || (!grip.isDragged && Math.hypot(x - grip.x, y - grip.y) < 10)) return;
    if (!grip.isDragged) board.svg.append(board.discs[disc - 1]); // in front of the others
    grip.isDragged = true;
    board.put(disc, [x, y + 10]);
  });
  board.svg.addEventListener("pointerup", (event) => {
    const { x, y, peg } = locate(event);
    const { width, height } = board.svg.viewBox.baseVal;
    const isOnBoard = x > -40 && x < width + 40 && y > -40 && y < height + 40;
    if (grip && peg !== grip.peg && isOnBoard) send({ move: [grip.peg, peg] });
    else if (grip) send(grip.isDragged ? { command: "cancel" } : { choose: peg });
    grip = null;
  });
  board.svg.addEventListener("pointercancel", () => {
    grip = null;
    send({ command: "cancel" });
  });
}

function render({ model, el }) {
  const board = new Board(model.get("picture"), model.get("view").film);
  const names = board.film.pegs;
  const [message, status] = [announcer(), announcer()];
  let silence;
  const send = (action) => {
    clearTimeout(silence);
    silence = setTimeout(
      () => (message.textContent = "Waiting for Python. After a restart, run this cell again."),
      3000,
    );
    model.send(action);
  };
  const targets = model.get("targets").map(([src, alt]) => element("img", { src, alt }));
  const pegs = names.map((name, peg) => button(`Peg ${name}`, () => send({ choose: peg }), name));
  const commands = Object.entries(COMMANDS).map(([key, command]) => {
    const name = command[0].toUpperCase() + command.slice(1);
    return Object.assign(
      button(name, () => send({ command }), name),
      { title: `${name} (${key})` },
    );
  });
  const onKey = (key) => {
    const named = names.findIndex(
      (name) => name === key || (name.toLowerCase() === key && !(key in COMMANDS)),
    );
    const peg = named >= 0 ? named : "123456789".indexOf(key);
    const turn = { ArrowLeft: pegs.length - 1, ArrowRight: 1 }[key];
    if (peg >= 0 && peg < pegs.length) send({ choose: peg });
    else if (key in COMMANDS || key === "Escape") send({ command: COMMANDS[key] ?? "cancel" });
    else if (turn) pegs[(pegs.indexOf(el.querySelector(":focus")) + turn) % pegs.length].focus();
    else return false;
    return true;
  };
  const game = panel(
    "Tower of Hanoi game",
    onKey,
    board.svg,
    message,
    div("bar", ...pegs, div("gap"), ...commands),
    status,
    ...targets,
  );
  game.classList.add("hl-game");
  game.style = board.size;
  const show = () => {
    clearTimeout(silence);
    const view = model.get("view");
    const places = view.film.start.map(([peg, height], index) => [
      peg,
      index + 1 === view.lifted ? view.film.sky : height,
    ]);
    board.show(places, 0.35);
    board.describe(view.description);
    [message.textContent, status.textContent] = [view.message, view.status];
    message.dataset.tone = view.tone;
    status.toggleAttribute("data-solved", view.solved);
  };
  listen(board, model, send);
  model.on("change:view", show);
  el.append(game);
  el.classList.add("hanoilab", "tex2jax_ignore", "mathjax_ignore");
  show();
}

export default { render };
