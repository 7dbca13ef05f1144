// Draw the view that the caller sends.

import { drawControls, setUpControls } from "./controls.js";
import { setUpDisplay } from "./display.js";
import { byId, fill, make } from "./dom.js";
import { drawBoard, drawCard, makeRoom, patternPicture, textOf, withColour, withFace, withLetter } from "./grids.js";
import { connect } from "./link.js";
import { offerPhoto } from "./photo.js";
import { offerRenaming, setUpRenaming } from "./renaming.js";
import { markScrolling, readFromStart } from "./scrolling.js";

const flag = (name, on) => document.body.classList.toggle(name, Boolean(on));

function item({ title, names, prize }) {
  const won = prize ? [" (", make("bdi", "prize", prize), ")"] : [];
  return make("li", "", title && names ? `${title}: ` : title, make("bdi", "", names), ...won);
}

// The call may be all digits, so the language's own name goes before it.
function inLanguage(line, code) {
  Object.assign(line, { lang: code, dir: "auto" });
  line.dataset.language = Intl.DisplayNames ? new Intl.DisplayNames(code, { type: "language" }).of(code) : code;
}

// A page that was scrolled down to the called balls must not miss a verdict.
function backToTop() {
  readFromStart(byId("middle"));
  scrollTo(0, 0);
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
    const face = ball || { letter: "", text: "Ready" };
    const name = ball ? `${ball.letter} ${textOf(ball)}`.trim() : "No ball yet";
    withColour(withLetter(byId("letter"), face.letter), face.colour);
    fill(byId("number"));
    makeRoom(withFace(byId("number"), face), [face]);
    byId("ball").setAttribute("aria-label", name);
    document.title = ball ? `${name} - Bingo board` : "Bingo board";
    flag("no-ball", !ball);
  },
  recent(balls) {
    const item = (ball) => withFace(make("li", "", withLetter(make("small", ""), ball.letter), " "), ball);
    fill(byId("recent"), ...balls.map(item));
    makeRoom(byId("recent"), balls);
    byId("earlier").classList.toggle("none", !balls.length);
  },
  board(rows) {
    drawBoard(byId("board"), rows);
    flag("worded", rows.some(({ squares }) => squares.some(({ text }) => isNaN(text))));
  },
  pattern({ title, description, pictures, place, prize, over }) {
    fill(byId("pattern-title"), title);
    fill(byId("pattern-description"), description);
    fill(byId("place"), place);
    fill(byId("prize"), ...(prize ? ["Prize: ", make("bdi", "", prize)] : []));
    fill(byId("pictures"), ...pictures.map(patternPicture));
    byId("pictures").hidden = !pictures.length;
    flag("over", over);
  },
  hands(hands) {
    const hand = ({ title, detail, grid, others = [] }) =>
      make("div", "hand", make("h2", "", title), make("p", "", detail), drawCard(make("div", "card"), grid),
        ...others.map((line) => make("p", "", line)));
    fill(byId("hands"), ...hands.map(hand));
    byId("hands").hidden = !hands.length;
    byId("hands").setAttribute("aria-label", hands.length === 1 ? "The host's own" : "The race");
    flag("with-hands", hands.length);
    flag("race", hands.length > 1);
  },
  check(check) {
    const outcome = check ? check.outcome : "";
    if (byId("check").dataset.outcome !== outcome) backToTop();
    byId("check").dataset.outcome = outcome;
    byId("check").hidden = !check;
    flag("with-card", check && check.known);
    flag("with-numbers", check && !check.known);
    flag("enrolling", outcome === "enrolling");
    if (!check) return;
    fill(byId("check-title"), check.title);
    fill(byId("check-detail"), check.detail);
    drawCard(byId("check-grid"), check.grid);
  },
  winners: (lines) => fill(byId("winners"), ...lines.map(item)),
  playing_on: (text) => fill(byId("playing-on"), text),
  away: (names) => fill(byId("away"), ...(names.length ? [`Away: ${names.join(", ")}`] : [])),
  lists(lists) {
    const list = ({ title, items, inline }) => [
      make("h2", "", title),
      make("ul", inline ? "inline" : "", ...items.map(item)),
    ];
    fill(byId("lists"), ...lists.flatMap(list));
    byId("evening").hidden = !lists.length;
    flag("listing", lists.length);
    // Between rounds the winners head the lists, which leaves the called balls their room.
    if (lists.length) byId("evening").prepend(byId("results"));
    else byId("record").append(byId("results"));
    readFromStart(byId("middle"));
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
      const line = make("span", "", `${text} `);
      line.dataset.serial = serial;
      if (shown.languages[serial]) inLanguage(line, shown.languages[serial]);
      said.append(line);
    }
  },
  asking: (text) => fill(byId("question"), text),
  heard(text) {
    fill(byId("heard"), text);
    readFromStart(byId("heard"));
  },
  faults: (messages) => fill(byId("faults"), messages.join(" ")),
  photo: offerPhoto,
  renaming: offerRenaming,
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
  const asked = shown.asking;
  shown = { ...shown, ...parts };
  for (const part of Object.keys(parts)) {
    const content = JSON.stringify(parts[part]);
    if (draw[part] && content !== drawn[part]) draw[part](parts[part]);
    drawn[part] = content;
  }
  // The open question and the faults have places of their own, so the captions need not show them.
  const elsewhere = [shown.asking, ...(shown.faults || [])];
  for (const line of byId("said").children) {
    line.className = elsewhere.includes(line.textContent.slice(0, -1)) ? "unseen" : "";
  }
  flag("asking", shown.asking);
  byId("results").hidden = !(shown.winners?.length || shown.playing_on || shown.away?.length);
  flag("with-winners", !byId("results").hidden);
  drawControls(shown);
  markScrolling();
  if (shown.asking && shown.asking !== asked) {
    for (const id of ["answers", "choices", "question"]) byId(id).scrollIntoView({ block: "nearest" });
  }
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
    show({ status: { kind: "offline", text }, photo: null, renaming: null });
  },
);

setUpControls(send);
setUpRenaming((line) => send(JSON.stringify({ line, question: shown.question })));
setUpDisplay(markScrolling);
