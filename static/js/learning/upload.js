// A picture is turned down before it is sent, since a proxy may cut a large one off without a word.

import { find } from "./page.js";

const file = find("#file", HTMLInputElement);
const problem = find("#file-problem", HTMLElement);

file.addEventListener("change", () => {
  const [chosen] = file.files ?? [];
  const { largest, notText, tooLong } = file.dataset;
  const isPicture = chosen?.type.startsWith("image/");
  const isRefused = isPicture || chosen?.size > Number(largest);
  const isText = chosen?.type.startsWith("text/");
  problem.textContent = isRefused ? ((isText ? tooLong : notText) ?? "") : "";
  problem.hidden = !isRefused;
  // Left chosen, it would be sent in place of anything that is typed next.
  if (isRefused) file.value = "";
});

// With nothing else to solve, sending the form would only replace that message with a vaguer one.
file.form?.addEventListener("submit", (event) => {
  if (!problem.hidden && !find("#board", HTMLTextAreaElement).value.trim()) event.preventDefault();
});
