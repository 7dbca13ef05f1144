// The buttons. A press applies only to the question that its page was showing.

import { byId, fill, make } from "./dom.js";

const DOUBLE_TAP_MS = 500;
// A finger may already be on its way to the last question's button when the next one appears.
const SETTLE_MS = 800;
const CHANGING = "#answers, #choices, #offered-tools";

let view = { buttons: [] };
let drawn = "";
let asked = "";
let settling = null;

export function drawControls(newView) {
  view = newView;
  const offer = JSON.stringify([view.buttons, view.card_field]);
  if (offer !== drawn) drawButtons();
  drawn = offer;
  const question = offer + (view.buttons.every((button) => button.any_time) ? "" : view.question);
  if (question !== asked) {
    if (byId("confirming").open) byId("confirming").close();
    clearTimeout(settling);
    settling = setTimeout(() => {
      settling = null;
      markDisabled();
    }, SETTLE_MS);
  }
  asked = question;
  markDisabled();
}

function button({ line, label, short, any_time }) {
  const element = make("button", short ? "short" : any_time ? "quiet" : "", short || label);
  if (short) element.setAttribute("aria-label", label);
  return Object.assign(element, { type: "button", value: line });
}

function drawButtons() {
  const hadFocus = document.activeElement.closest(CHANGING);
  const at = (place) => view.buttons.filter((each) => each.place === place).map(button);
  const noun = view.buttons.find((each) => each.short)?.label.split(" ")[0];
  const heading = view.card_field ? cardField(view.card_field) : noun && make("span", "noun", noun);
  fill(byId("answers"), ...at("answers"));
  fill(byId("choices"), ...(heading ? [heading] : []), ...at("choices"));
  fill(byId("offered-tools"), ...at("tools"));
  byId("choices").scrollTop = 0;
  // To a button that is safe to press by mistake, so that the keyboard keeps its place.
  if (hadFocus) document.querySelector("[value=repeat]").focus({ preventScroll: true });
}

function cardField(label) {
  const field = Object.assign(make("input", ""), { required: true, maxLength: 40, autocomplete: "off" });
  return make("form", "", make("label", "", label, field), make("button", "", "Check"));
}

function markDisabled() {
  const away = ["offline", "ended"].includes(view.status.kind);
  for (const button of document.querySelectorAll("#controls button, #offered-tools button")) {
    const changing = Boolean(button.closest(CHANGING));
    button.setAttribute("aria-disabled", away || (changing && settling !== null));
  }
}

function confirmFirst({ confirm, label }, act) {
  fill(byId("confirming-heading"), confirm);
  fill(byId("confirmed"), label);
  byId("confirmed").onclick = act;
  byId("confirming").showModal();
}

export function setUpControls(send) {
  // A shaky second tap must not draw two balls.
  const lastPress = new Map();
  function press(button, line, time) {
    if (button.getAttribute("aria-disabled") !== "false") return;
    if (time - lastPress.get(line) < DOUBLE_TAP_MS) return;
    lastPress.set(line, time);
    const message = JSON.stringify({ line, question: view.question });
    const offer = view.buttons.find((each) => each.line === line);
    if (offer?.confirm) confirmFirst(offer, () => send(message));
    else send(message);
  }

  addEventListener("click", ({ target, timeStamp }) => {
    if (target.matches("button[value]")) press(target, target.value, timeStamp);
  });
  byId("controls").addEventListener("submit", (event) => {
    event.preventDefault();
    const [field, button] = event.target.elements;
    press(button, `card ${field.value.trim()}`, event.timeStamp);
    field.select();
  });
  // A presentation clicker sends Page Up and Page Down.
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || document.querySelector("dialog[open], details[open]")) return;
    const keys = event.altKey ? `Alt+${event.code.replace("Key", "")}` : event.key;
    const button = [...byId("always").children].find((each) =>
      each.getAttribute("aria-keyshortcuts").split(" ").includes(keys));
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  });
}
