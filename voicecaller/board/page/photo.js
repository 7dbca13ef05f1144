// "Add a card from a photo". The picture goes to the caller's computer, and nowhere else.

import { byId, fill } from "./dom.js";

const [button, camera, news] = ["photo", "camera", "photo-news"].map(byId);
let limit = null;
let sending = false;

export function offerPhoto(offer) {
  button.hidden = !offer;
  limit = offer || limit;
  if (!offer) fill(news);
}

// Returns what went wrong, if anything did. The caller itself says what it found.
async function upload(picture) {
  if (picture.size > limit.most_bytes) return limit.too_big;
  try {
    const reply = await fetch("photo", { method: "POST", body: picture });
    return reply.ok ? "" : await reply.text();
  } catch {
    return "The picture could not be sent. Try again.";
  }
}

button.addEventListener("click", () => {
  if (!sending) camera.click();
});

camera.addEventListener("change", async () => {
  const [picture] = camera.files;
  if (!picture) return;
  button.setAttribute("aria-disabled", (sending = true));
  fill(news, "Reading the picture.");
  fill(news, await upload(picture));
  button.setAttribute("aria-disabled", (sending = false));
  camera.value = ""; // So that the same file can be chosen again.
});
