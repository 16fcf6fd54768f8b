// The inbox by keyboard. A verb is for the ticked rows if there are any, and otherwise for the case that is open.
import { write } from "./composer.js";
import { all, one, whenDrawn } from "./dom.js";
import { leaveField } from "./place.js";
import { hasTicks, tickAll } from "./ticks.js";

const KEYS_OFF = "qinghe.keys-off";
const CONTROLS = "button, a, select, input:not([type=hidden])";
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio])";

/** Keys pressed while the next page is on its way are meant for that page. Null when none is. */
let waiting = null;
/** A page that is this late may never come, as when a link led to a file. */
const WAIT_MS = 10_000;
let waitsUntil = 0;

function press(control) {
  const menu = control.closest(".menu");
  if (control.closest(".for-reply")) one(".modes [value=reply]").checked = true;
  if (control.matches("[popovertarget=beside]") && !control.checkVisibility()) return one(".beside a")?.focus();
  if (!menu || control.matches("a")) return control.click();
  menu.open = true;
  (menu.querySelector("button[aria-current]") ?? menu.querySelector(CONTROLS))?.focus();
}

function shortcutFor(key) {
  const own = {
    r: () => write("reply"),
    n: () => write("note"),
    f: () => one(".finder input").select(),
    x: () =>
      (one(".cases > li:focus-within") ?? one(".cases > li:has([aria-current])"))?.querySelector("input").click(),
    "*": () => tickAll(),
  };
  const outOfPlay = hasTicks() ? ".standing" : ".ticked";
  const control = all(`[data-key="${CSS.escape(key)}"]`).find((each) => !each.closest(outOfPlay));
  return own[key] ?? (control && (() => press(control)));
}

function step(among, by) {
  const place = among.indexOf(document.activeElement);
  among[Math.max(0, Math.min(among.length - 1, place + by))]?.focus();
}

function escapeFrom(target, menu) {
  if (one(":popover-open")) return null;
  if (menu)
    return () => {
      menu.open = false;
      menu.querySelector("summary").focus();
    };
  return target.matches(FIELDS) ? leaveField : () => tickAll(false);
}

function actionOn({ key, ctrlKey, metaKey, altKey, shiftKey, repeat }) {
  const [target, menu] = [document.activeElement, one(".menu[open]")];
  if (key === "Enter" && (ctrlKey || metaKey) && target.matches("textarea"))
    return () => repeat || target.form.requestSubmit(shiftKey ? target.form.querySelector("[value=close]") : null);
  if (ctrlKey || metaKey || altKey) return null;
  if (key === "Escape") return escapeFrom(target, menu);
  if (/^Arrow(?:Up|Down)$/.test(key) && !target.matches("select, [type=datetime-local]")) {
    const among = menu ? all(CONTROLS, menu) : target.matches(".subject") && all(".subject");
    return among && (() => step(among, key === "ArrowUp" ? -1 : 1));
  }
  const isOn = !target.matches(FIELDS) && !localStorage.getItem(KEYS_OFF);
  return isOn && key.length === 1 && (!repeat || /[jk]/.test(key)) && shortcutFor(key);
}

/** Does what the browser would have done with a key that is no shortcut. */
function replay(event) {
  const [act, target] = [actionOn(event), document.activeElement];
  if (act) act();
  else if (event.key === "Enter" && target.matches("button, a")) target.click();
  else if (event.key.length === 1 && target.matches("textarea, [type=text], [type=search]")) {
    target.setRangeText(event.key, target.selectionStart, target.selectionEnd, "end");
    target.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

addEventListener("keydown", (event) => {
  const { key, target, isComposing, ctrlKey, metaKey, altKey, repeat } = event;
  // Keys that an input method is using are not ours.
  if (isComposing || !one(".inbox")) return;
  if (Date.now() > waitsUntil) waiting = null;
  const isPlain = !(ctrlKey || metaKey || altKey) && (key.length === 1 || /^(?:Enter|Escape|Arrow\w+)$/.test(key));
  const mustWait = waiting && isPlain && !target.matches(FIELDS);
  const act = mustWait ? () => repeat || waiting.push(event) : actionOn(event);
  if (!act) return;
  event.preventDefault();
  act();
});

for (const type of ["turbo:visit", "turbo:submit-start"])
  addEventListener(type, () => {
    waiting ??= [];
    waitsUntil = Date.now() + WAIT_MS;
  });
addEventListener("turbo:fetch-request-error", () => {
  waiting = null;
});
addEventListener("turbo:render", () => {
  // Whoever is shown a refusal or another page must read it before anything more is done.
  const keys = one(".inbox") && !one("[role=alert]:not([hidden])") ? (waiting ?? []) : [];
  waiting = null;
  for (const event of keys) waiting ? waiting.push(event) : replay(event);
});

addEventListener("click", ({ target }) => {
  for (const menu of all(".menu[open]")) if (!menu.contains(target)) menu.open = false;
  // A menu that opens with a field is there to be typed in. It opens only after this click.
  const first = target.closest(".menu:not([open]) > summary")?.parentElement.querySelector(CONTROLS);
  if (first?.type === "text") requestAnimationFrame(() => first.focus());
});
addEventListener("change", ({ target }) => {
  if (target.matches("[data-keys-on]")) localStorage.setItem(KEYS_OFF, target.checked ? "" : "1");
});
whenDrawn(() => {
  one("[data-keys-on]").checked = !localStorage.getItem(KEYS_OFF);
});
