// Keeps a page fresh: asks for it again and swaps each `data-live` part that has changed, keeping ticks and focus.
const EVERY_MS = 5000;

const partsOf = (root) => new Map([...root.querySelectorAll("[data-live]")].map((part) => [part.dataset.live, part]));
const drawnAs = new Map([...partsOf(document)].map(([name, part]) => [name, part.outerHTML]));
const CONTROLS = "a, button, input, summary";
let isAsking = false;
let isPressing = false;

/** A part is left alone while someone has a menu of it open, has typed in it or is selecting its text. */
function isInUse(part) {
  const typed = [...part.querySelectorAll("input:not([type=checkbox], [type=hidden])")].some(({ value }) => value);
  const selection = getSelection();
  return typed || part.querySelector(".menu[open]") || (!selection.isCollapsed && selection.containsNode(part, true));
}

function identityOf(control) {
  if (control.type === "checkbox") return control.name;
  return control.getAttribute("href") ?? control.value ?? control.textContent;
}

function swap(part, fresh) {
  const focused = part.contains(document.activeElement) && identityOf(document.activeElement);
  const twinOf = (identity) => [...fresh.querySelectorAll(CONTROLS)].find((each) => identityOf(each) === identity);
  for (const tick of part.querySelectorAll("li :checked")) {
    const twin = twinOf(tick.name);
    // A ticked row that has left the view stays, as it was seen, until it is unticked.
    if (twin) twin.checked = true;
    else fresh.append(Object.assign(tick.closest("li"), { className: "left" }));
  }
  const folds = fresh.querySelectorAll("details");
  for (const [place, fold] of part.querySelectorAll("details").entries())
    folds[place]?.toggleAttribute("open", fold.open);
  part.replaceWith(fresh);
  if (focused) twinOf(focused)?.focus({ preventScroll: true });
}

async function fetchPage() {
  const edition = document.querySelector("[data-edition]")?.dataset.edition ?? "";
  const options = { headers: { "x-edition": edition }, redirect: "error", signal: AbortSignal.timeout(3 * EVERY_MS) };
  const response = await fetch(location.href, options);
  return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
}

async function refresh() {
  if (isAsking || document.hidden) return;
  isAsking = true;
  const page = await fetchPage().catch(() => null);
  isAsking = false;
  document.querySelector("[data-out-of-touch]").hidden = page !== null;
  // Another tab may have switched the language.
  if (!page || isPressing || page.documentElement.lang !== document.documentElement.lang) return;
  const [parts, freshParts] = [partsOf(document), partsOf(page)];
  // The marks of what has been read may not run ahead of the conversation on the screen.
  if (freshParts.has("timeline") && isInUse(parts.get("timeline"))) return;
  const typing = document.activeElement.closest("textarea");
  const top = typing?.getBoundingClientRect().top;
  for (const [name, fresh] of freshParts) {
    const part = parts.get(name);
    if (!part || drawnAs.get(name) === fresh.outerHTML || isInUse(part)) continue;
    drawnAs.set(name, fresh.outerHTML);
    swap(part, document.adoptNode(fresh));
  }
  dispatchEvent(new Event("refreshed"));
  if (typing) scrollBy(0, typing.getBoundingClientRect().top - top);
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
// Nothing moves from under a press.
for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"])
  addEventListener(type, ({ buttons }) => {
    isPressing = buttons === 1;
  });
