// Boxes whose text may be too long for them.

import { byId } from "./dom.js";

const CHARACTERS_A_SECOND = 15;
const LEAST_SECONDS = 4;
const boxes = ["middle", "said", "heard", "faults"].map(byId);
const reading = new Map();

function overflows(box) {
  return box.scrollHeight > box.clientHeight + 2;
}

// The keyboard can scroll only what it can reach.
export function markScrolling() {
  for (const box of boxes) {
    if (overflows(box)) box.tabIndex = 0;
    else if (box !== document.activeElement) box.removeAttribute("tabindex");
  }
}

export function readFromStart(box) {
  box.scrollTop = 0;
  reading.set(box, { since: Date.now(), touched: false });
}

// In play the ball must stay in view, and whoever holds a screen upright can scroll it.
function mayTurn(box) {
  return box.id !== "middle" || (document.body.matches(".listing") && innerWidth > innerHeight);
}

// Nobody scrolls a television, so long text turns its own pages until someone touches it.
function turnPage(box) {
  const place = reading.get(box);
  if (place.touched || !mayTurn(box) || !overflows(box)) {
    place.since = Date.now();
    return;
  }
  const inView = (box.textContent.length * box.clientHeight) / box.scrollHeight;
  if (Date.now() - place.since < 1000 * Math.max(LEAST_SECONDS, inView / CHARACTERS_A_SECOND)) return;
  const line = parseFloat(getComputedStyle(box).lineHeight);
  const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
  const lines = Math.max(1, Math.floor((box.clientHeight + 2) / line));
  box.scrollTop = atEnd ? 0 : box.scrollTop + lines * line;
  place.since = Date.now();
}

const resizing = new ResizeObserver(markScrolling);
for (const box of boxes) {
  readFromStart(box);
  resizing.observe(box);
  for (const type of ["pointerdown", "wheel", "focus"]) {
    box.addEventListener(type, () => (reading.get(box).touched = true), { passive: true });
  }
  setInterval(turnPage, 1000, box);
}
