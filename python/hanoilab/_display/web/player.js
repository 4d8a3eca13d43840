// The player: a film, move by move.

bringToLife("player", ({ film, at, delay = 0.5, playing, ending }, svg, insert) => {
  const board = new Board(svg, film);
  const last = film.moves.length;
  const controls = new Controls(last, delay, (count, seconds) => {
    board.showAfter(count, seconds);
    board.showMark(count === last);
    return board.caption(count) + (ending && count === last ? `. ${ending}` : "");
  });
  // A presenter's clicker sends PageUp and PageDown.
  const keys = {
    ArrowLeft: [-1],
    ArrowUp: [-1],
    PageUp: [-1],
    ArrowRight: [1],
    ArrowDown: [1],
    PageDown: [1],
  };
  const [previous, next] = controls.stepButtons("move");
  const bar = div("bar", previous, controls.toggle, next, controls.scrubber, controls.speed);
  const player = panel(
    "Tower of Hanoi player",
    (key) => controls.press(key, keys),
    board.svg,
    controls.caption,
    bar,
  );
  player.style = board.size;
  insert(player);
  controls.go(at);
  controls.setPlaying(Boolean(playing) && last > 0);
});
