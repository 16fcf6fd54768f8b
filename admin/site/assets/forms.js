// Every form works without this. It keeps what is typed in the forms that a press or a language switch leaves behind.
const KEY = "qinghe.typed";
const KEPT_MS = 30 * 60 * 1000;
/** A choice of rows or a filter, which is no work to lose. */
const PASSING = "[data-passing]";

const main = document.querySelector("main");
const { page, member } = main.dataset;
// Asked afresh each time, since a page that updates itself replaces some of its forms.
const forms = () => [...document.querySelectorAll("form[data-form]")];
let lastEdited = document.querySelector("form[data-returned]");
let isLeavingByForm = false;

const isTick = (control) => control.type === "checkbox" || control.type === "radio";
const idOf = (control) => (control.type === "radio" ? `${control.name}=${control.value}` : control.name);
const stateOf = (control) => (isTick(control) ? control.checked : control.value);

function isEdited(control) {
  if (isTick(control)) return control.checked !== control.defaultChecked;
  if (!control.options) return control.value !== control.defaultValue;
  const drawn = [...control.options].findIndex((option) => option.defaultSelected);
  return control.options.length > 0 && control.selectedIndex !== Math.max(0, drawn);
}

/** Secrets and files are never kept. */
function typedIn(form) {
  const controls = form.querySelectorAll("input:not([type=hidden], [type=password], [type=file]), select, textarea");
  return [...controls].filter(
    (control) => !control.matches(PASSING) && (form.hasAttribute("data-unsaved") || isEdited(control)),
  );
}

/** With the marks of the values that were edited, so that a change made meanwhile is still noticed. */
function snapshotOf(form) {
  const typed = typedIn(form);
  const marks = typed.flatMap((control) => form.elements[`_seen.${control.name}`] ?? []);
  if (typed.length > 0) marks.push(...form.querySelectorAll("[data-kept]"));
  return Object.fromEntries([...typed, ...marks].map((control) => [idOf(control), stateOf(control)]));
}

function keepAllBut(sent) {
  isLeavingByForm = true;
  const others = forms()
    .filter((form) => form !== sent)
    .map((form) => [form.dataset.form, snapshotOf(form)]);
  const kept = { page, member, at: Date.now(), scrollY, typed: Object.fromEntries(others) };
  sessionStorage.setItem(KEY, JSON.stringify(kept));
}

/** What was kept is for the next page of the site, and only if that is the same page for the same person. */
function restore() {
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  if (!kept || kept.page !== page || kept.member !== member || Date.now() - kept.at > KEPT_MS) return;
  for (const form of forms()) {
    const typed = kept.typed[form.dataset.form] ?? {};
    for (const control of form.elements) {
      if (!Object.hasOwn(typed, idOf(control))) continue;
      control[isTick(control) ? "checked" : "value"] = typed[idOf(control)];
      control.closest("details")?.setAttribute("open", "");
    }
  }
  if (!document.querySelector("[autofocus]")) scrollTo(0, kept.scrollY);
}

/** The form in hand goes by way of the server, which may have to draw rows that the saved page lacks. */
function switchLanguage(event) {
  const form = lastEdited;
  keepAllBut(form);
  if (!form) return;
  event.preventDefault();
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "_show", value: "1" }));
  form.setAttribute("action", form.getAttribute("action").split("?")[0] + event.currentTarget.search);
  HTMLFormElement.prototype.submit.call(form);
}

/** A later step acts on what the form last sent, so it waits while the form says something else. */
function holdLaterSteps(form) {
  const isOutdated =
    form.hasAttribute("data-unsaved") || [...form.querySelectorAll("input, select, textarea")].some(isEdited);
  for (const note of document.querySelectorAll(`[data-waits-for="${CSS.escape(form.dataset.form)}"]`)) {
    const buttons = note.parentElement.querySelectorAll("button");
    for (const button of buttons) button.disabled = isOutdated;
    note.hidden = !isOutdated || buttons.length === 0;
  }
}

// Left alone on the way through a new sign-in.
if (page) {
  restore();
  // A reload then opens the page, where it would have sent the form again or repeated "Saved".
  const address = new URL(location.href);
  address.pathname = page;
  address.searchParams.delete("done");
  history.replaceState(null, "", address);

  document.querySelector("a[data-language]").addEventListener("click", switchLanguage);
  forms().forEach(holdLaterSteps);
  addEventListener("input", ({ target }) => {
    const form = target.closest("form[data-form]");
    if (!form || target.matches(PASSING)) return;
    lastEdited = form;
    holdLaterSteps(form);
  });
  addEventListener("submit", ({ target, defaultPrevented }) => {
    if (target.matches("[data-form]") && !defaultPrevented) keepAllBut(target);
  });
  addEventListener("beforeunload", (event) => {
    if (!isLeavingByForm && forms().some((form) => typedIn(form).length > 0)) event.preventDefault();
    isLeavingByForm = false;
  });
}
