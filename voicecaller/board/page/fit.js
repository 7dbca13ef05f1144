// Fit the page to its screen and text size. What has no room scrolls.

import { byId } from "./dom.js";

const SQUARE = { wide: 1.62, high: 1.2 }; // What two bold digits need, in em.
const LARGEST_NUMERALS = 3; // In rem.
const NARROWEST_SQUARE = 1.95; // In rem.
const LONGEST_ROW = 10; // A longer one may be folded.
const AT_A_GLANCE = ["wide", "tall"];
const SQUEEZES = ["tight", "tighter", "tightest"];
const SCROLLING = ["middle", "dock", "said", "faults", "results", "evening"];
const SELF_TURNING = ["said", "faults", "results", "evening"];
const CHARACTERS_A_SECOND = 15;

// In rem, so that larger text gets the layout of a smaller screen.
function layoutFor(width, height) {
  if (width >= 44 && height >= 27 && width > height) return "wide";
  if (width >= 34 && height >= 44) return "tall";
  if (width >= 30 && height >= 17 && width > 1.2 * height) return "side";
  return width >= 17.5 && height >= 26 ? "phone" : "flow";
}

export function fit() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  document.body.dataset.layout = layoutFor(innerWidth / rem, innerHeight / rem);
  const grids = [...document.querySelectorAll(".grid")].filter((grid) => grid.children.length);
  for (const grid of grids) arrange(grid, rem);
  squeeze();
  for (const grid of grids) {
    const size = Math.min(numerals(grid), LARGEST_NUMERALS * rem);
    grid.style.setProperty("--numerals", `${size}px`);
  }
  for (const box of SCROLLING.map(byId)) {
    if (overflows(box)) box.tabIndex = 0;
    else if (box !== document.activeElement) box.removeAttribute("tabindex");
  }
}

// Where all should be seen at once, the least needed parts give way before anything scrolls.
function squeeze() {
  const { classList, dataset } = document.body;
  classList.remove(...SQUEEZES);
  if (!AT_A_GLANCE.includes(dataset.layout)) return;
  for (const step of SQUEEZES) if (overflows(byId("middle"))) classList.add(step);
}

// Long rows fold where they would be cramped. Captions come and go, so height plays no part.
function arrange(grid, rem) {
  const length = grid.firstChild.querySelectorAll(".square").length;
  const heading = grid.querySelector(".letter") ? 1 : 0;
  const layout = document.body.dataset.layout;
  const cramped = grid.clientWidth / (length + heading) < NARROWEST_SQUARE * rem;
  const spareHeight = layout === "wide" && innerWidth < 1.45 * innerHeight;
  const mayFold = heading || !AT_A_GLANCE.includes(layout);
  let fold = length > LONGEST_ROW && mayFold && (cramped || spareHeight) ? 2 : 1;
  if (grid.children.length === 1) fold = Math.ceil(length / 8);
  grid.style.setProperty("--fold", fold);
  grid.style.setProperty("--lines", fold * grid.children.length);
  grid.style.setProperty("--columns", Math.ceil(length / fold) + heading);
}

function numerals(grid) {
  const { width, height } = grid.querySelector(".square").getBoundingClientRect();
  return Math.min(width / SQUARE.wide, height / SQUARE.high);
}

function overflows(box) {
  return getComputedStyle(box).overflowY === "auto" && box.scrollHeight > box.clientHeight + 2;
}

// Nobody scrolls a television, so long text turns its own pages until someone touches it.
const reading = new Map();

export function readFromStart(box) {
  box.scrollTop = 0;
  reading.set(box, { since: Date.now(), touched: false });
}

function turnPage(box) {
  const place = reading.get(box);
  if (place.touched || !overflows(box)) {
    place.since = Date.now();
    return;
  }
  const inView = (box.textContent.length * box.clientHeight) / box.scrollHeight;
  if (Date.now() - place.since < 1000 * Math.max(4, inView / CHARACTERS_A_SECOND)) return;
  const line = parseFloat(getComputedStyle(box).lineHeight);
  const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
  const lines = Math.max(1, Math.floor((box.clientHeight + 2) / line));
  box.scrollTop = atEnd ? 0 : box.scrollTop + lines * line;
  place.since = Date.now();
}

for (const box of SELF_TURNING.map(byId)) {
  readFromStart(box);
  for (const type of ["pointerdown", "wheel", "focus"]) {
    box.addEventListener(type, () => (reading.get(box).touched = true), { passive: true });
  }
  setInterval(turnPage, 1000, box);
}
