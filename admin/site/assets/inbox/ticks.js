// Which rows are ticked. That outlasts a refresh, and a look at one case after another, but not a change of list.
import { all, one, whenDrawn } from "./dom.js";

/** Each with its case as it stood when it was ticked. */
const ticked = new Map();
const boxes = () => all(".cases .pick > input");
let list;
let lastTicked;

function show() {
  const [tickAll, tally] = [one("[data-all]"), one("[data-ticked]")];
  if (!tickAll) return;
  for (const name of ticked.keys()) if (!boxes().some((box) => box.name === name)) ticked.delete(name);
  for (const box of boxes()) {
    box.checked = ticked.has(box.name);
    if (box.checked) box.value = ticked.get(box.name);
  }
  tickAll.checked = ticked.size > 0 && ticked.size === boxes().length;
  tickAll.indeterminate = ticked.size > 0 && !tickAll.checked;
  tally.textContent = tally.dataset.ticked.replace("#", ticked.size);
}

function tick(some, isTicked) {
  for (const { name, value } of some) isTicked ? ticked.set(name, value) : ticked.delete(name);
  show();
}

export const hasTicks = () => ticked.size > 0;
export const tickAll = (isTicked = ticked.size < boxes().length) => tick(boxes(), isTicked);

addEventListener("click", ({ target, shiftKey }) => {
  if (target.matches("[data-all]")) tickAll(target.checked);
  const place = boxes().indexOf(target);
  if (place < 0) return;
  const other = shiftKey ? boxes().findIndex(({ name }) => name === lastTicked) : -1;
  tick(other < 0 ? [target] : boxes().slice(Math.min(place, other), Math.max(place, other) + 1), target.checked);
  lastTicked = target.name;
});
// The server draws them again if it refuses the change.
addEventListener("turbo:submit-end", ({ target, detail }) => {
  if (detail.fetchResponse && target.closest(".case-list")) ticked.clear();
});
addEventListener("refreshed", show);
whenDrawn(() => {
  if (list !== one("[data-list]").dataset.list) ticked.clear();
  list = one("[data-list]").dataset.list;
  tick(
    boxes().filter(({ defaultChecked }) => defaultChecked),
    true,
  );
});
