// Draw the view that the caller sends.

import { drawControls, setUpControls } from "./controls.js";
import { setUpDisplay } from "./display.js";
import { byId, fill, make } from "./dom.js";
import { fit, readFromStart } from "./fit.js";
import { connect } from "./link.js";

const flag = (name, on) => document.body.classList.toggle(name, Boolean(on));

function withLetter(element, letter) {
  element.textContent = element.dataset.letter = letter;
  return element;
}

function withColour(element, colour) {
  element.classList.toggle("coloured", Boolean(colour));
  element.style.setProperty("--colour", colour || "");
  return element;
}

// A screen reader gets one sentence a row, not every square.
function gridRow({ letter, colour, words, squares }) {
  const cell = ({ text, marks, colour }) =>
    withColour(make("span", ["square", ...marks].join(" "), text), colour);
  const row = make("div", "row", ...squares.map(cell));
  if (letter || colour) row.prepend(withColour(withLetter(make("span", "letter"), letter), colour));
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", words);
  return row;
}

function drawGrid(grid, rows) {
  fill(grid, ...rows.map(gridRow));
  grid.classList.toggle("headed", Boolean(grid.querySelector(".square.coloured")));
  return grid;
}

function picture(rows) {
  const dots = (row) => row.map((needed) => make("span", needed ? "needed" : ""));
  return make("div", "picture", ...rows.map((row) => make("div", "", ...dots(row))));
}

function item({ title, names }) {
  return make("li", "", title && names ? `${title}: ` : title, make("bdi", "", names));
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
    withColour(byId("badge"), ball && ball.colour);
    fill(byId("number"), ball ? ball.number : "Ready");
    byId("ball").dataset.kind = !ball ? "none" : ball.letter || ball.colour ? "badged" : "plain";
    byId("ball").setAttribute("aria-label", name);
    document.title = ball ? `${name} - Bingo board` : "Bingo board";
    flag("no-ball", !ball);
  },
  recent(balls) {
    const item = ({ letter, number }) =>
      make("li", "", withLetter(make("small", ""), letter), ` ${number}`);
    fill(byId("recent"), ...balls.map(item));
    byId("earlier").classList.toggle("none", !balls.length);
  },
  board: (rows) => drawGrid(byId("board"), rows),
  pattern({ title, description, pictures, place, prize, over }) {
    fill(byId("pattern-title"), title);
    fill(byId("pattern-description"), description);
    fill(byId("place"), place);
    fill(byId("prize"), ...(prize ? ["Prize: ", make("bdi", "", prize)] : []));
    fill(byId("pictures"), ...pictures.map(picture));
    byId("pictures").hidden = !pictures.length;
    flag("over", over);
    flag("billed", place || prize);
  },
  hands(hands) {
    const hand = ({ title, detail, grid }) =>
      make("div", "hand", make("h2", "", title), make("p", "", detail), drawGrid(make("div", "grid"), grid));
    fill(byId("hands"), ...hands.map(hand));
    byId("hands").hidden = !hands.length;
    const own = hands.length === 1;
    const long = own && hands[0].grid[0].squares.length > 2 * hands[0].grid.length;
    byId("hands").setAttribute("aria-label", own ? "The host's own" : "The race");
    flag("race", hands.length > 1);
    flag("own-card", own && !long);
    flag("own-ticket", long);
  },
  check(check) {
    byId("check").hidden = !check;
    flag("with-card", check && check.known);
    flag("with-numbers", check && !check.known);
    flag("enrolling", check && check.outcome === "enrolling");
    if (!check) return;
    // A phone that was scrolled down to the called balls must not miss a verdict.
    if (byId("check").dataset.outcome !== check.outcome) byId("middle").scrollTop = 0;
    byId("check").dataset.outcome = check.outcome;
    fill(byId("check-title"), check.title);
    fill(byId("check-detail"), check.detail);
    drawGrid(byId("check-grid"), check.grid);
  },
  winners(lines) {
    fill(byId("winners"), ...lines.map(item));
    byId("results").hidden = !lines.length;
    readFromStart(byId("results"));
  },
  lists(lists) {
    const list = ({ title, items, inline }) => [
      make("h2", "", title),
      make("ul", inline ? "inline" : "", ...items.map(item)),
    ];
    fill(byId("evening"), ...[].concat(...lists.map(list)));
    byId("evening").hidden = !lists.length;
    flag("listing", lists.length);
    readFromStart(byId("evening"));
  },
  said(lines) {
    // A line that stays is left alone, so that it is not announced twice.
    const said = byId("said");
    const fresh = { ...lines };
    for (const line of [...said.children]) {
      if (fresh[line.dataset.serial] === line.textContent.slice(0, -1)) delete fresh[line.dataset.serial];
      else line.remove();
    }
    if (!said.children.length) readFromStart(said);
    for (const [serial, text] of Object.entries(fresh)) {
      said.appendChild(make("span", "", `${text} `)).dataset.serial = serial;
    }
  },
  asking: (text) => fill(byId("question"), text),
  heard: (text) => fill(byId("heard"), text),
  faults: (messages) => fill(byId("faults"), messages.join(" ")),
  invitation(link) {
    byId("invitation").hidden = !link;
    if (!link) return;
    const code = Object.assign(new Image(), { src: "qr.svg", alt: "QR code of the link" });
    fill(byId("invitation"), code, make("figcaption", "", link));
  },
};

// Only what changed is drawn again, so a screen reader keeps its place.
const drawn = {};
let shown = { buttons: [] };
function show(parts) {
  shown = { ...shown, ...parts };
  for (const part of Object.keys(parts)) {
    const content = JSON.stringify(parts[part]);
    if (draw[part] && content !== drawn[part]) draw[part](parts[part]);
    drawn[part] = content;
  }
  // The open question stands by its buttons, so the captions need not show it too.
  for (const line of byId("said").children) {
    line.className = line.textContent === `${shown.asking} ` ? "unseen" : "";
  }
  flag("asking", shown.asking);
  drawControls(shown);
  fit();
}

let expired = false;
const send = connect(
  (view) => {
    expired = false;
    show(view);
  },
  (keyRefused) => {
    expired = expired || keyRefused;
    if (!expired && shown.status && shown.status.kind === "ended") return;
    const text = expired ? "Old link: scan the new code" : "Not connected. Trying again";
    show({ status: { kind: "offline", text } });
  },
);

setUpControls(send);
setUpDisplay(fit);
addEventListener("resize", fit);
