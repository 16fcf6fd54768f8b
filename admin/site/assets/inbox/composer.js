// The reply box: saved replies, and news of what happened while one was writing.
import { one, whenDrawn } from "./dom.js";

const reply = () => one(".for-reply textarea");
let notingOn;

/** Reads what `lastSeenMark` wrote, in core/cases/desk/last-seen.ts. */
function lastSeenIn(mark) {
  const [heard, replies, holder, place] = mark.split(".");
  return { heard, replies, holder, place };
}

/** With nothing typed, whatever is on the screen counts as read. Otherwise the writer is told, here and on sending. */
function showNews({ isRead = reply()?.value.trim() === "" } = {}) {
  if (!reply()) return;
  const [carried, { read }] = [reply().form.elements.read, one("[data-read]").dataset];
  if (isRead) carried.value = read;
  const [then, now] = [carried.value, read].map(lastSeenIn);
  const isTaken = ![then.holder, "", one("main").dataset.member.split("/").at(-1)].includes(now.holder);
  const hasLeft = then.place !== now.place && now.place !== "staff";
  one("[data-news]").hidden = then.replies === now.replies && then.heard === now.heard && !isTaken && !hasLeft;
}

/** A case from outside Slack takes only notes. With no box to go to, what is typed next would act as shortcuts. */
export function write(wanted) {
  const mode = reply() ? wanted : "note";
  const choice = one(`.modes [value=${mode}]`);
  if (!choice) return;
  choice.checked = true;
  const box = one(`.for-${mode} textarea`);
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
}

function insert(words) {
  const box = reply();
  const isAfterWords = /\S$/.test(box.value.slice(0, box.selectionStart));
  box.focus();
  box.setRangeText((isAfterWords ? "\n\n" : "") + words, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

addEventListener("click", (event) => {
  const { target, detail: clicks } = event;
  const saved = target.closest("[data-words]");
  if (saved) {
    event.preventDefault();
    saved.closest(".menu").open = false;
    insert(saved.dataset.words);
  }
  if (target.matches("[data-news] button")) {
    showNews({ isRead: true });
    reply().focus();
  }
  // Arrow keys click too, and must be able to go on to the other choice.
  if (target.matches(".modes input") && clicks > 0 && one(`.for-${target.value} textarea`)) write(target.value);
});
addEventListener("refreshed", () => showNews());
addEventListener("turbo:before-render", () => {
  notingOn = one(".modes [value=note]:checked") && one("main").dataset.page;
});
whenDrawn(() => {
  showNews();
  // Whoever goes on typing after a note must not find that they are writing to the customer.
  const isNoting = notingOn === one("main").dataset.page || (one(".for-note textarea")?.value && !reply()?.value);
  if (one(".composer .result")) write("reply");
  else if (isNoting) one(".modes [value=note]").checked = true;
});
