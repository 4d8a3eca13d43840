// Going through a timeline: play and pause, the scrubber, the speed, and the keys.

const ICONS = {
  play: "M5 3v12l10-6z",
  pause: "M4 3h4v12H4zM10 3h4v12h-4z",
  previous: "M3 4h2v10H3zM14 4v10L6 9z",
  next: "M13 4h2v10h-2zM4 4v10l8-5z",
};
const icon = (name) =>
  element(
    "svg",
    { viewBox: "0 0 18 18", "aria-hidden": true },
    element("path", { d: ICONS[name] }),
  );

class Controls {
  // `show(at, seconds)` draws the moment `at`, from 0 to `last`, and returns its caption.
  constructor(last, delay, show) {
    Object.assign(this, { last, delay, show, at: 0, timer: null, caption: announcer() });
    this.toggle = button("Play", () => this.setPlaying(!this.timer), icon("play"));
    this.toggle.className = "hl-primary";
    this.scrubber = element("input", {
      type: "range",
      min: 0,
      max: last,
      value: 0,
      "aria-label": "Position",
      oninput: () => this.jump(Number(this.scrubber.value)),
    });
    const speeds = [0.25, 0.5, 1, 2, 4, 16].map(
      (speed) => new Option(`${speed}×`, speed, false, speed === 1),
    );
    this.speed = element("select", { "aria-label": "Speed", title: "Speed" }, ...speeds);
  }

  go(at) {
    const seconds = 0.85 * Math.min(this.delay / this.speed.value, 1.5);
    this.at = Math.max(0, Math.min(at, this.last));
    this.scrubber.value = this.at;
    this.caption.textContent = this.show(this.at, seconds);
    this.scrubber.setAttribute("aria-valuetext", this.caption.textContent);
  }

  // What the user does by hand ends the playing.
  jump(at) {
    this.setPlaying(false);
    this.go(at);
  }

  setPlaying(isPlaying) {
    clearTimeout(this.timer);
    this.timer = null;
    if (isPlaying && this.at === this.last) this.go(0);
    const wait = () => {
      this.timer = setTimeout(
        () => {
          this.go(this.at + 1);
          if (this.at < this.last && this.toggle.isConnected) wait();
          else this.setPlaying(false);
        },
        (1000 * this.delay) / this.speed.value,
      );
    };
    if (isPlaying) wait();
    this.toggle.replaceChildren(icon(isPlaying ? "pause" : "play"));
    this.toggle.title = isPlaying ? "Pause" : "Play";
    this.toggle.setAttribute("aria-label", this.toggle.title);
  }

  // Goes to the nearest moment in a direction that `isStop` accepts, or else to the end.
  step(direction, isStop = () => true) {
    let at = this.at + direction;
    while (at > 0 && at < this.last && !isStop(at)) at += direction;
    this.jump(at);
  }

  stepButtons(unit, isStop) {
    return [
      button(`Previous ${unit}`, () => this.step(-1, isStop), icon("previous")),
      button(`Next ${unit}`, () => this.step(1, isStop), icon("next")),
    ];
  }

  // `steps` maps keys to the arguments of `step`. Tells whether the key was one of ours.
  press(key, steps) {
    if (key in steps) this.step(...steps[key]);
    else if (key === "Home" || key === "End") this.jump(key === "Home" ? 0 : this.last);
    else if (key === " ") this.setPlaying(!this.timer);
    else return false;
    return true;
  }
}

// Replaces the fallback of each output of a kind that is not alive yet by what `build` makes.
// An untrusted notebook has no scripts left, so its outputs are never picked up by another's script.
function bringToLife(kind, build) {
  const scope = document.currentScript?.parentElement ?? document;
  for (const data of scope.querySelectorAll(
    `.hanoilab-${kind}:not([data-alive]) > script[type="application/json"]`,
  )) {
    const fallback = data.parentElement.querySelector(".hanoilab-fallback");
    data.parentElement.dataset.alive = "";
    const bytes = decode(fallback.querySelector("img").src.split(",")[1]);
    build(JSON.parse(data.textContent), new TextDecoder().decode(bytes), (made) => {
      fallback.replaceWith(made);
      if (document.body.matches(".hanoilab-page")) made.focus({ preventScroll: true });
    });
  }
}

const decode = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
