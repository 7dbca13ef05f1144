// Text only ever becomes text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function fill(element, ...children) {
  element.textContent = "";
  element.append(...children);
}
