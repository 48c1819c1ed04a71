// Lists text that is cut off, sticks out of its control, overlaps other text or breaks in a word.
() => {
  const root = document.querySelector("dialog:modal") ?? document.body;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const SLACK = 1.5;
  const faults = new Set();
  const words = [];

  const isShown = (element) => {
    for (let each = element; each; each = each.parentElement) {
      if (getComputedStyle(each).clipPath === "inset(50%)") return false;
    }
    return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  };

  /** The box that it may not leave: a control, what clips it, or the window. Null if it scrolls. */
  function frameOf(element) {
    for (let each = element; each !== document.body; each = each.parentElement) {
      const { overflowX } = getComputedStyle(each);
      if (overflowX === "auto" && each !== root) return null;
      if (
        overflowX !== "visible" ||
        each.matches("button, .button, .menu-links a, td, th, .panel")
      ) {
        return each.getBoundingClientRect();
      }
    }
    return { left: 0, right: innerWidth };
  }

  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!isShown(element) || element.closest("svg, pre, textarea, [translate=no]")) continue;
    const frame = frameOf(element);
    const mayBreak = getComputedStyle(element).hyphens === "auto";
    for (const { 0: word, index } of node.data.matchAll(/[\p{sc=Latin}\d]+|\S/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const boxes = [...range.getClientRects()].filter(({ width }) => width);
      if (boxes.length > 1 && !mayBreak && word.length < 30) faults.add(`broken: ${word}`);
      for (const box of boxes) {
        if (frame && (box.left < frame.left - SLACK || box.right > frame.right + SLACK)) {
          faults.add(`cut off: ${node.data.trim()}`);
        }
        words.push({ box, node });
      }
    }
  }

  // A line's box is taller than its letters, so only the middles count.
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) >
      Math.min(one.height, other.height) / 2;
  const isOnTop = ({ box, node }) => {
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return !top?.closest(".summary-actions") || top.contains(node);
  };
  for (const [index, one] of words.entries()) {
    for (const other of words.slice(index + 1)) {
      if (
        one.node !== other.node &&
        overlap(one.box, other.box) &&
        isOnTop(one) &&
        isOnTop(other)
      ) {
        faults.add(`overlap: ${one.node.data.trim()} / ${other.node.data.trim()}`);
      }
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.add("scrolls sideways");
  return [...faults];
};
