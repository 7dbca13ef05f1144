// "Wrong name": say which winner it is, and who really won.

import { byId, fill, make } from "./dom.js";

const dialog = byId("renaming");
const form = dialog.querySelector("form");
let subject = "";

export function offerRenaming(offer) {
  byId("rename").hidden = !offer;
  // An open form must never come to mean other winners.
  const now = offer ? JSON.stringify([offer.title, offer.winners, offer.players]) : "";
  if (now === subject) return;
  subject = now;
  if (dialog.open) dialog.close();
  if (!offer) return;
  const winner = (name, at) => {
    const choice = { type: "radio", name: "winner", value: at + 1, defaultChecked: at + 1 === offer.winners.length };
    return make("label", "", Object.assign(make("input", ""), choice), make("bdi", "", name));
  };
  const player = (name) => Object.assign(make("button", "", name), { type: "button" });
  fill(byId("wrong-names").lastElementChild, ...offer.winners.map(winner));
  fill(byId("right-names").lastElementChild, ...offer.players.map(player));
}

export function setUpRenaming(send) {
  function rename(name) {
    send(`winner ${form.elements.winner.value} ${name.trim()}`);
    dialog.close();
  }

  byId("rename").addEventListener("click", () => {
    form.reset();
    dialog.showModal();
  });
  byId("keep-name").addEventListener("click", () => dialog.close());
  byId("right-names").addEventListener("click", ({ target }) => {
    if (target.matches("button")) rename(target.textContent);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    rename(form.elements.other.value);
  });
}
