// Making elements. Text only ever goes in as text nodes, so it can never become markup.

const SVG_TAGS = ["svg", "path", "text"];

function element(tag, attributes = {}, ...children) {
  const made = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

const div = (name, ...children) => element("div", { class: `hl-${name}` }, ...children);

function button(name, onclick, ...children) {
  return element(
    "button",
    { type: "button", "aria-label": name, title: name, onclick },
    ...children,
  );
}

// A line that screen readers announce whenever it changes.
const announcer = () =>
  element("div", { class: "hl-caption", role: "status", "aria-live": "polite" });

// The frame of something to operate. `onKey` says whether it used a key; the notebook never gets those.
function panel(name, onKey, ...children) {
  const frame = element(
    "div",
    { class: "hl", role: "group", "aria-label": name, tabindex: 0 },
    ...children,
  );
  frame.dataset.lmSuppressShortcuts = "true";
  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isForControl =
      event.target.matches("select") ||
      (event.target.matches("button") && [" ", "Enter"].includes(event.key));
    if (isForControl) return event.stopPropagation();
    // Even a letter that we have no use for would add, cut or delete a cell.
    if (!onKey(event.key) && event.key.length > 1) return;
    event.preventDefault();
    event.stopPropagation();
  });
  return frame;
}
