// The buttons. A press applies only to the question that its page was showing.

import { byId, fill, make } from "./dom.js";

const DOUBLE_TAP_MS = 500;
// A finger may already be on its way to the last question's button when the next one appears.
const SETTLE_MS = 800;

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
    clearTimeout(settling);
    settling = setTimeout(() => {
      settling = null;
      markDisabled();
    }, SETTLE_MS);
  }
  asked = question;
  markDisabled();
}

function drawButtons() {
  const hadFocus = document.activeElement.closest("#answers, #choices");
  const button = ({ line, label, any_time }) =>
    Object.assign(make("button", any_time ? "quiet" : "", label), { type: "button", value: line });
  const apart = view.buttons.filter((each) => each.apart);
  fill(byId("answers"), ...view.buttons.filter((each) => !each.apart).map(button));
  fill(byId("choices"), ...(view.card_field ? [cardField(view.card_field)] : []), ...apart.map(button));
  byId("choices").scrollTop = 0;
  document.body.classList.toggle("choosing", apart.length > 0);
  // To a button that is safe to press by mistake, so that the keyboard keeps its place.
  if (hadFocus) document.querySelector("[value=repeat]").focus();
}

function cardField(label) {
  const field = Object.assign(make("input", ""), { required: true, maxLength: 40, autocomplete: "off" });
  return make("form", "", make("label", "", label, field), make("button", "", "Check"));
}

function markDisabled() {
  const away = ["offline", "ended"].includes(view.status.kind);
  for (const button of byId("controls").querySelectorAll("button")) {
    const changing = Boolean(button.closest("#answers, #choices"));
    button.setAttribute("aria-disabled", away || (changing && settling !== null));
  }
}

export function setUpControls(send) {
  // A shaky second tap must not draw two balls.
  const lastPress = new Map();
  function press(button, line, time) {
    if (button.getAttribute("aria-disabled") !== "false") return;
    if (time - lastPress.get(line) < DOUBLE_TAP_MS) return;
    lastPress.set(line, time);
    send(JSON.stringify({ line, question: view.question }));
  }

  byId("controls").addEventListener("click", ({ target, timeStamp }) => {
    if (target.matches("button[value]")) press(target, target.value, timeStamp);
  });
  byId("controls").addEventListener("submit", (event) => {
    event.preventDefault();
    const [field, button] = event.target.elements;
    press(button, `card ${field.value.trim()}`, event.timeStamp);
    field.select();
  });
  addEventListener("keydown", (event) => {
    if (!event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
    const button = document.querySelector(`[aria-keyshortcuts="Alt+${event.code.replace("Key", "")}"]`);
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}
