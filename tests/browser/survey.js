([sizes, inView]) => {
  const PARTS = "#ball, h2, p, li, button, summary, input, .square, .letter, .picture";
  const SCROLLERS = "#middle, #choices";
  const all = (css) => [...document.querySelectorAll(css)].filter(
    (part) => part.offsetHeight && !part.closest(".unseen") && part.checkVisibility({ visibilityProperty: true }));
  const name = (part) => part.id || part.textContent.slice(0, 16) || part.className;
  const rect = (part) => part.getBoundingClientRect().toJSON();
  const within = (a, b) => a.top > b.top - 1.5 && a.bottom < b.bottom + 1.5;
  const cross = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;

  function faults() {
    const found = [];
    const scrollers = all(SCROLLERS).filter((box) => getComputedStyle(box).overflowY === "auto");
    for (const box of [document.documentElement, ...scrollers]) {
      box.scrollTop = 0;
      if (box.scrollWidth > box.clientWidth + 1) found.push(`${box.id || "the page"} scrolls sideways`);
    }
    const parts = all(PARTS).map((part) => ({ part, box: rect(part), frame: scrollers.find((each) => each.contains(part)) }));
    for (const { part } of parts) {
      const scrolls = getComputedStyle(part).overflowY === "auto";
      const margin = parseFloat(getComputedStyle(part).fontSize) / 5; // A font has some of its own.
      const tooTall = !scrolls && part.scrollHeight > part.clientHeight + margin;
      if (tooTall || part.scrollWidth > part.clientWidth + 1) found.push(`${name(part)} is cut`);
    }
    // What shares a frame is compared unclipped, and each frame with all that is outside it.
    const pieces = [...parts, ...scrollers.map((part) => ({ part, box: rect(part) }))];
    pieces.forEach((a, at) => {
      for (const b of pieces.slice(at + 1)) {
        if (a.frame === b.frame && cross(a.box, b.box) && !a.part.contains(b.part)) {
          found.push(`${name(a.part)} overlaps ${name(b.part)}`);
        }
      }
    });
    for (const { part, box, frame } of parts) {
      if (part.id === "ball" && frame && !within(box, rect(frame))) found.push("the ball is cut");
    }
    for (const part of all("#always button")) {
      const label = document.createRange();
      label.selectNodeContents(part);
      if (label.getClientRects().length > 1) found.push(`${name(part)} is split`);
    }
    for (const part of inView ? all(inView) : []) {
      const frames = scrollers.filter((each) => each.contains(part)).map(rect);
      const seen = [{ top: 0, bottom: innerHeight }, ...frames].every((frame) => within(rect(part), frame));
      if (!seen) found.push(`${name(part)} is out of view`);
    }
    return found.slice(0, 8);
  }

  function pixels() {
    const hasText = (part) => [...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    return all("main *").filter(hasText).map((part) => [name(part), parseFloat(getComputedStyle(part).fontSize)]);
  }

  return sizes.map((size) => {
    if (size) document.documentElement.style.setProperty("--text-size", size / 100);
    return { faults: faults(), pixels: pixels() };
  });
}
