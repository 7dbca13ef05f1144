// Draw the view that the caller sends. Its text only ever becomes text nodes, never markup.

import { setUpDisplay } from "./display.js";
import { connect } from "./link.js";

const DOUBLE_TAP_MS = 500;
const SMALLEST_FIT = 0.4;

const byId = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function fill(element, ...children) {
  element.textContent = "";
  element.append(...children);
}

// A screen reader gets one sentence a row, not every square.
function gridRow({ letter, words, squares }) {
  const cells = squares.map(({ text, marks }) => make("span", ["square", ...marks].join(" "), text));
  const row = make("div", "row", ...(letter ? [make("span", "letter", letter)] : []), ...cells);
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", words);
  return row;
}

function picture(rows) {
  const dots = (row) => row.map((needed) => make("span", needed ? "needed" : ""));
  return make("div", "picture", ...rows.map((row) => make("div", "", ...dots(row))));
}

const draw = {
  game(name) {
    document.body.dataset.game = name;
  },
  status({ kind, text }) {
    byId("status").dataset.kind = kind;
    fill(byId("status"), text);
  },
  count: (text) => fill(byId("count"), text),
  ball(ball) {
    const name = ball ? `${ball.letter} ${ball.number}`.trim() : "No ball yet";
    fill(byId("letter"), ball ? ball.letter : "Ready");
    fill(byId("number"), ball ? ball.number : "");
    byId("ball").classList.toggle("none", !ball);
    byId("ball").setAttribute("aria-label", name);
    document.title = ball ? `${name} - Bingo board` : "Bingo board";
  },
  recent(balls) {
    const item = ({ letter, number }) => make("li", "", make("small", "", letter), ` ${number}`);
    fill(byId("recent"), ...balls.map(item));
    byId("earlier").classList.toggle("none", !balls.length);
  },
  board: (rows) => fill(byId("board"), ...rows.map(gridRow)),
  pattern({ title, description, pictures }) {
    fill(byId("pattern-title"), title);
    fill(byId("pattern-description"), description);
    fill(byId("pictures"), ...pictures.map(picture));
    byId("pictures").hidden = !pictures.length;
  },
  hands(hands) {
    const hand = ({ title, grid }) =>
      make("div", "hand", make("h2", "", title), make("div", "grid", ...grid.map(gridRow)));
    fill(byId("hands"), ...hands.map(hand));
    byId("hands").hidden = !hands.length;
  },
  check(check) {
    byId("check").hidden = !check;
    byId("stage").className = !check ? "" : check.known ? "with-card" : "with-numbers";
    if (!check) return;
    byId("check").dataset.outcome = check.outcome;
    fill(byId("check-title"), check.title);
    fill(byId("check-detail"), check.detail);
    fill(byId("check-grid"), ...check.grid.map(gridRow));
    byId("check-grid").classList.toggle("many", check.grid.some((row) => row.squares.length > 10));
  },
  winners(lines) {
    const item = ({ title, names }) => make("li", "", `${title}: `, make("bdi", "", names));
    fill(byId("winners"), ...lines.map(item));
    byId("results").hidden = !lines.length;
  },
  said: ({ text }) => fill(byId("said"), text),
  heard: (text) => fill(byId("heard"), text),
  faults: (messages) => fill(byId("faults"), messages.join(" ")),
  buttons(buttons) {
    const answers = byId("answers");
    const hadFocus = answers.contains(document.activeElement);
    const button = ({ line, label }) =>
      Object.assign(make("button", "", label), { type: "button", value: line });
    fill(answers, ...buttons.map(button));
    // To a button that is safe to press by mistake, so that the keyboard keeps its place.
    if (hadFocus) document.querySelector("[value=repeat]").focus();
  },
  invitation(link) {
    byId("invitation").hidden = !link;
    if (!link) return;
    const code = Object.assign(new Image(), { src: "qr.svg", alt: "QR code of the link" });
    fill(byId("invitation"), code, make("figcaption", "", link));
  },
};

// Long text shrinks to its box, so that nothing else moves and nothing is cut off.
function fitText() {
  for (const id of ["said", "check", "results"]) {
    const box = byId(id);
    for (let fit = 1; fit >= SMALLEST_FIT; fit -= 0.075) {
      box.style.setProperty("--fit", fit);
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }
}

// Only what changed is drawn again, so a screen reader keeps its place.
const drawn = {};
function show(view) {
  for (const part of Object.keys(view)) {
    const content = JSON.stringify(view[part]);
    if (draw[part] && content !== drawn[part]) draw[part](view[part]);
    drawn[part] = content;
  }
  const offline = view.status.kind === "offline";
  document.body.classList.toggle("offline", offline);
  for (const button of byId("controls").querySelectorAll("button")) {
    button.setAttribute("aria-disabled", offline);
  }
  fitText();
}

let expired = false;
const send = connect(
  (view) => {
    expired = false;
    show(view);
  },
  (keyRefused) => {
    expired = expired || keyRefused;
    const text = expired ? "Old link: scan the new code" : "Not connected. Trying again";
    show({ status: { kind: "offline", text } });
  },
);

// A shaky second tap must not draw two balls, or land on the button that replaced the first.
const lastPress = new Map();
byId("controls").addEventListener("click", ({ target, timeStamp }) => {
  if (!target.matches("button")) return;
  const place = target.closest("#answers") || target;
  if (timeStamp - lastPress.get(place) < DOUBLE_TAP_MS) return;
  lastPress.set(place, timeStamp);
  send(target.value);
});

addEventListener("resize", fitText);
setUpDisplay(fitText);
