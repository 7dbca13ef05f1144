// Balls, squares and grids. Wherever a number stands, a `text` with a `picture` may stand instead.

import { fill, make } from "./dom.js";

export function withLetter(element, letter) {
  element.textContent = element.dataset.letter = letter;
  return element;
}

export function withColour(element, colour) {
  element.classList.toggle("coloured", Boolean(colour));
  element.style.setProperty("--colour", colour || "");
  return element;
}

export const textOf = ({ text, number }) => String(text ?? number);

export function withFace(element, shown) {
  if (shown.picture) element.append(Object.assign(new Image(), { src: shown.picture, alt: "" }));
  element.append(make("span", "", textOf(shown)));
  element.classList.toggle("pictured", Boolean(shown.picture));
  return element;
}

// The style sheet makes room for the longest word, and for two digits at least.
export function makeRoom(element, shown) {
  const lengths = shown.flatMap((each) => textOf(each).split(" ")).map((word) => word.length);
  element.style.setProperty("--characters", Math.max(2, ...lengths));
}

function square(shown) {
  const marks = ["square", ...shown.marks, ...(shown.text ? [] : ["blank"])];
  return withColour(withFace(make("span", marks.join(" ")), shown), shown.colour);
}

// A screen reader gets one sentence a row, not every square.
function row(words, ...parts) {
  const element = make("div", "row", ...parts);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", words);
  return element;
}

// Twenty squares fold into tens, ten or fifteen into fives, and five one by one. So do words.
function run(squares, length) {
  const worded = squares.some((each) => isNaN(each.textContent));
  const each = worded ? 1 : length > 15 ? 10 : length > 5 ? 5 : 1;
  const parts = [];
  for (let at = 0; at < length; at += each) {
    parts.push(each > 1 ? run(squares.slice(at, at + each), each) : squares[at] || make("span", ""));
  }
  const element = make("div", "run", ...parts);
  element.style.setProperty("--each", each);
  return element;
}

export function drawBoard(board, rows) {
  const boardRow = ({ letter, colour, words, squares }) => {
    const heading = letter || colour ? [withColour(withLetter(make("span", "letter"), letter), colour)] : [];
    return row(words, ...heading, run(squares.map(square), rows[0].squares.length));
  };
  fill(board, ...rows.map(boardRow));
  makeRoom(board, rows.flatMap((each) => each.squares));
}

export function drawCard(card, rows) {
  fill(card, ...rows.map(({ words, squares }) => row(words, ...squares.map(square))));
  card.classList.toggle("strip", rows.length === 1);
  card.style.setProperty("--columns", rows.length ? rows[0].squares.length : 1);
  card.style.setProperty("--rows", rows.length);
  makeRoom(card, rows.flatMap((each) => each.squares).filter(({ marks }) => !marks.includes("free")));
  return card;
}

export function patternPicture(rows) {
  const dots = (line) => line.map((needed) => make("span", needed ? "needed" : ""));
  return make("div", "picture", ...rows.map((line) => make("div", "", ...dots(line))));
}
