// The picture that Rust drew, with discs that go wherever Rust says. A place is [peg, height].

class Board {
  constructor(svgText, film) {
    const parsed = new DOMParser().parseFromString(svgText, "image/svg+xml").documentElement;
    this.svg = document.importNode(parsed, true);
    const { width, height } = this.svg.viewBox.baseVal;
    this.size = `--width: ${width * 1.3}px; --aspect: ${width / height}`;
    this.svg.style = this.size;
    this.film = film;
    this.discs = [];
    for (const disc of this.svg.querySelectorAll("[data-disc]"))
      this.discs[disc.dataset.disc - 1] = disc;
    this.mark = this.svg.querySelector("[data-mark]");
    this.points = [];
  }

  // Shows the board after so many moves of the film.
  showAfter(count, seconds) {
    const places = [...this.film.start];
    for (const [disc, , target, height] of this.film.moves.slice(0, count))
      places[disc - 1] = [target, height];
    this.show(places, seconds);
    const towers = this.film.pegs.map(() => []);
    places.forEach(([peg], index) => towers[peg].unshift(index + 1));
    this.describe(
      towers
        .map((tower, peg) => `${this.film.pegs[peg]}: ${tower.join(", ") || "empty"}.`)
        .join(" "),
    );
  }

  show(places, seconds) {
    const points = places.map(([peg, height]) => [this.film.x[peg], height]);
    const moved = [...points.keys()].filter(
      (index) => `${points[index]}` !== `${this.points[index]}`,
    );
    for (const index of moved) this.put(index + 1, points[index], moved.length <= 2 ? seconds : 0);
  }

  // Lifts a disc, takes it across and drops it.
  put(disc, to, seconds = 0) {
    const [shape, from, sky] = [this.discs[disc - 1], this.points[disc - 1], this.film.sky];
    this.points[disc - 1] = to;
    shape.setAttribute("transform", `translate(${to[0]} ${to[1]})`);
    for (const flight of shape.getAnimations()) flight.cancel();
    if (!from || !seconds || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    // A disc in the hand, or on its way up or down, takes the straight way.
    const isStraight = from[0] === to[0] || !this.film.x.includes(from[0]);
    const stops = isStraight ? [from, to] : [from, [from[0], sky], [to[0], sky], to];
    const frames = stops.map(([x, y]) => ({
      transform: `translate(${x}px, ${y}px)`,
      easing: "ease-in-out",
    }));
    shape.animate(frames, seconds * (isStraight ? 400 : 1000));
  }

  showMark(isShown) {
    if (this.mark) this.mark.style.display = isShown ? "" : "none";
  }

  describe(words) {
    this.svg.setAttribute("aria-label", words);
    this.svg.querySelector("desc").textContent = words;
  }

  // "disc 2 from A to B"
  spell(index) {
    const [disc, source, target] = this.film.moves[index];
    return `disc ${disc} from ${this.film.pegs[source]} to ${this.film.pegs[target]}`;
  }

  // "Move 2 of 7: disc 2 from A to B". The numbers can be far too large for a double.
  caption(count) {
    const number = (value) => BigInt(value).toLocaleString("en-US");
    const place = `${number(BigInt(this.film.skipped) + BigInt(count))} of ${number(this.film.total)}`;
    if (count) return `Move ${place}: ${this.spell(count - 1)}`;
    return this.film.skipped === "0" ? `Move ${place}: the start` : `After move ${place}`;
  }
}
