// Offers the lessons to a newcomer, once.

const WELCOMED_KEY = "freecell-welcomed";

/** Note that this browser knows of the lessons, and say whether it did before. */
export function noteLessonsAreKnown() {
  try {
    const wereKnown = localStorage.getItem(WELCOMED_KEY) !== null;
    localStorage.setItem(WELCOMED_KEY, "yes");
    return wereKnown;
  } catch {
    return false;
  }
}

export function welcome() {
  const offer = document.getElementById("welcome");
  if (!offer) return;
  offer.hidden = noteLessonsAreKnown();
  offer.querySelector("button")?.addEventListener("click", () => offer.remove());
}
