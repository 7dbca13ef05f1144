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

function withLetter(element, letter) {
  element.textContent = element.dataset.letter = letter;
  return element;
}

// A screen reader gets one sentence a row, not every square.
function gridRow({ letter, words, squares }) {
  const cells = squares.map(({ text, marks }) => make("span", ["square", ...marks].join(" "), text));
  const row = make("div", "row", ...cells);
  if (letter) row.prepend(withLetter(make("span", "letter"), letter));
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
    document.body.dataset.status = kind;
    fill(byId("status"), text);
  },
  count: (text) => fill(byId("count"), text),
  ball(ball) {
    const name = ball ? `${ball.letter} ${ball.number}`.trim() : "No ball yet";
    withLetter(byId("letter"), ball ? ball.letter : "");
    fill(byId("number"), ball ? ball.number : "Ready");
    byId("ball").dataset.kind = !ball ? "none" : ball.letter ? "lettered" : "plain";
    byId("ball").setAttribute("aria-label", name);
    document.title = ball ? `${name} - Bingo board` : "Bingo board";
  },
  recent(balls) {
    const item = ({ letter, number }) =>
      make("li", "", withLetter(make("small", ""), letter), ` ${number}`);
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
  said(lines) {
    // A line that stays is left alone, so that it is not announced twice.
    const fresh = { ...lines };
    for (const line of [...byId("said").children]) {
      if (fresh[line.dataset.serial] === line.textContent.slice(0, -1)) delete fresh[line.dataset.serial];
      else line.remove();
    }
    for (const [serial, text] of Object.entries(fresh)) {
      byId("said").appendChild(make("span", "", `${text} `)).dataset.serial = serial;
    }
  },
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
  for (const id of ["faults", "said", "check", "results", "record"]) {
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

addEventListener("keydown", (event) => {
  if (!event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  const button = document.querySelector(`[aria-keyshortcuts="Alt+${event.code.replace("Key", "")}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

addEventListener("resize", fitText);
setUpDisplay(fitText);
