// Keeps a page fresh: asks for it again and morphs each `data-live` part, so that focus and scrolling stay.
const EVERY_MS = 5000;

const partsOf = (root) => new Map([...root.querySelectorAll("[data-live]")].map((part) => [part.dataset.live, part]));
let isAsking = false;
let isPressing = false;
/** An answer that was asked for before the page was last drawn is out of date. */
let drawings = 0;

/** A part is left alone while someone has a menu of it open, has typed in it or is selecting its text. */
function isInUse(part) {
  const typed = [...part.querySelectorAll("input:not([type=checkbox], [type=hidden])")].some(({ value }) => value);
  const selection = getSelection();
  return typed || part.querySelector(".menu[open]") || (!selection.isCollapsed && selection.containsNode(part, true));
}

async function fetchPage() {
  const edition = document.querySelector("[data-edition]")?.dataset.edition ?? "";
  const options = { headers: { "x-edition": edition }, redirect: "error", signal: AbortSignal.timeout(3 * EVERY_MS) };
  const response = await fetch(location.href, options);
  return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
}

function keepFolds(event) {
  if (event.detail.attributeName === "open") event.preventDefault();
}

async function refresh() {
  const warning = document.querySelector("[data-out-of-touch]");
  if (!warning || isAsking || document.hidden || document.documentElement.ariaBusy) return;
  const asked = drawings;
  isAsking = true;
  const page = await fetchPage().catch(() => null);
  isAsking = false;
  if (asked !== drawings) return;
  warning.hidden = page !== null;
  // Another tab may have switched the language.
  if (!page || isPressing || page.documentElement.lang !== document.documentElement.lang) return;
  const [parts, freshParts] = [partsOf(document), partsOf(page)];
  // The marks of what has been read may not run ahead of the conversation on the screen.
  if (freshParts.has("timeline") && isInUse(parts.get("timeline"))) return;
  const focused = document.activeElement;
  addEventListener("turbo:before-morph-attribute", keepFolds);
  for (const [name, fresh] of freshParts) {
    const part = parts.get(name);
    fresh.remove();
    if (part && !isInUse(part)) window.Turbo.morphElements(part, fresh);
  }
  removeEventListener("turbo:before-morph-attribute", keepFolds);
  // A row that moves in its list may drop the focus on the way.
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  dispatchEvent(new Event("refreshed"));
}

/** A slow search, or a busy server, is asked less often. */
async function keepFresh() {
  const begun = performance.now();
  await refresh().finally(() => {
    setTimeout(keepFresh, Math.min(6 * EVERY_MS, Math.max(EVERY_MS, 20 * (performance.now() - begun))));
  });
}

setTimeout(keepFresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);
addEventListener("turbo:before-render", () => {
  drawings += 1;
});
// Nothing moves from under a press.
for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"])
  addEventListener(type, ({ buttons }) => {
    isPressing = buttons === 1;
  });
