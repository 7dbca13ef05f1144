// The Display menu. Each browser keeps its own choices.

const STORED = "voicecaller-display-1";
const SWITCHES = ["huge", "buttonless", "quiet"];

export function setUpDisplay(onChange) {
  const menu = document.getElementById("display");
  const form = menu.querySelector("form");
  const fields = form.elements;

  function apply() {
    document.documentElement.dataset.theme = fields.theme.value;
    document.documentElement.style.setProperty("--text-size", fields.size.value / 100);
    for (const name of SWITCHES) document.body.classList.toggle(name, fields[name].checked);
    for (const id of ["said", "status"]) {
      document.getElementById(id).setAttribute("aria-live", fields.quiet.checked ? "off" : "polite");
    }
    onChange();
  }

  const saved = load();
  fields.theme.value = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  fields.theme.value = saved.theme; // One that is not on offer changes nothing.
  fields.size.value = saved.size;
  for (const name of SWITCHES) fields[name].checked = Boolean(saved[name]);
  apply();

  form.addEventListener("change", () => {
    apply();
    save(Object.fromEntries(new FormData(form)));
  });
  function close() {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
  menu.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close();
  });
  // It must not cover whatever is used next.
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (!menu.contains(target)) menu.open = false;
    });
  }

  const fullScreen = document.getElementById("full-screen");
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
    close();
  });

  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
}

// Browsers allow this only on the caller's own computer.
function stayAwake() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

function load() {
  try {
    return JSON.parse(localStorage.getItem(STORED)) || {};
  } catch {
    return {};
  }
}

function save(choices) {
  try {
    localStorage.setItem(STORED, JSON.stringify(choices));
  } catch {
    // Storage is switched off, so the choices last until the page closes.
  }
}
