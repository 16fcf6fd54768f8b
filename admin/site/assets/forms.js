// Every form works without this. It carries what is typed over whatever Turbo draws next, in memory alone.

/** A choice of rows or a filter, which is no work to lose. */
const PASSING = "[data-passing]";
/** What was typed on the pages that have been left, by person and page. */
const kept = new Map();
/** The form that the server is about to answer, and so to draw as it sees fit. */
let sent;
let lastEdited;

const forms = () => [...document.querySelectorAll("form[data-form]")];
const marksOf = (body) => body.querySelector("main")?.dataset ?? {};
const placeOf = (body) => `${marksOf(body).member} ${marksOf(body).page}`;
const isTick = (control) => control.type === "checkbox" || control.type === "radio";
const idOf = (control) => (control.type === "radio" ? `${control.name}=${control.value}` : control.name);
const stateOf = (control) => (isTick(control) ? control.checked : control.files ? [...control.files] : control.value);

function putBack(control, state) {
  control.closest("details")?.setAttribute("open", "");
  if (!control.files) return Object.assign(control, { [isTick(control) ? "checked" : "value"]: state });
  const chosen = new DataTransfer();
  for (const file of state) chosen.items.add(file);
  control.files = chosen.files;
  control.form.querySelector("[data-files-lost]")?.remove();
}

function isEdited(control) {
  if (isTick(control)) return control.checked !== control.defaultChecked;
  if (!control.options) return control.value !== control.defaultValue;
  const drawn = [...control.options].findIndex((option) => option.defaultSelected);
  return control.options.length > 0 && control.selectedIndex !== Math.max(0, drawn);
}

const filesIn = (form) => [...form.querySelectorAll("[data-draft] [type=file]")].filter(isEdited);

/** Secrets are never kept, and files only in a draft. */
function typedIn(form) {
  const controls = form.querySelectorAll("input:not([type=hidden], [type=password], [type=file]), select, textarea");
  const typed = [...controls].filter(
    (control) => !control.matches(PASSING) && (form.hasAttribute("data-unsaved") || isEdited(control)),
  );
  return [...typed, ...filesIn(form)];
}

/** With the marks of the values that were edited, so that a change made meanwhile is still noticed. */
function snapshotOf(form) {
  const typed = typedIn(form);
  const marks = typed.flatMap((control) => form.elements[`_seen.${control.name}`] ?? []);
  if (typed.length > 0) marks.push(...form.querySelectorAll("[data-kept]"));
  return statesOf([...typed, ...marks]);
}

const statesOf = (controls) => Object.fromEntries(controls.map((control) => [idOf(control), stateOf(control)]));

const unsavedForms = () => forms().filter((form) => form !== sent && typedIn(form).length > 0);

function noteSent({ target }) {
  // A download leaves the page as it is, and a filter is like a link.
  if (target.matches("[data-form]:not([data-turbo=false])")) sent = target;
}

function keep({ detail: { newBody } }) {
  const typed = unsavedForms().map((form) => [form.dataset.form, snapshotOf(form)]);
  // The server returns a form with everything but its files.
  if (sent && newBody.querySelector(`[data-returned][data-form="${CSS.escape(sent.dataset.form)}"]`))
    typed.push([sent.dataset.form, statesOf(filesIn(sent))]);
  if (typed.length > 0) kept.set(placeOf(document.body), new Map(typed));
  // A morph then starts from what the server drew, with no file or secret left in a field.
  for (const form of forms()) HTMLFormElement.prototype.reset.call(form);
}

function restore() {
  const place = placeOf(document.body);
  for (const form of forms()) {
    const typed = kept.get(place)?.get(form.dataset.form) ?? {};
    for (const control of form.elements)
      if (Object.hasOwn(typed, idOf(control))) putBack(control, typed[idOf(control)]);
  }
  kept.delete(place);
}

/** The form in hand goes by way of the server, which may have to draw rows that the saved page lacks. */
function switchLanguage(event, link) {
  const form = lastEdited?.isConnected ? lastEdited : document.querySelector("form[data-returned]");
  if (!form) return;
  event.preventDefault();
  const formAction = form.getAttribute("action").split("?")[0] + link.search;
  const marks = { type: "submit", name: "_show", value: "1", formAction, formNoValidate: true, hidden: true };
  const button = form.appendChild(Object.assign(document.createElement("button"), marks));
  button.click();
  button.remove();
}

/** A link to another page asks before it drops what was typed. A draft is not dropped, and waits for its page. */
function askBeforeLeaving(event) {
  const { page, leaving } = marksOf(document.body);
  const dropped = unsavedForms().filter((form) => !form.hasAttribute("data-draft"));
  if (sent || dropped.length === 0 || new URL(event.detail.url).pathname === page) return;
  if (!confirm(leaving)) return event.preventDefault();
  for (const form of dropped) {
    form.removeAttribute("data-unsaved");
    HTMLFormElement.prototype.reset.call(form);
  }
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

addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-form]");
  if (!form || target.matches(PASSING)) return;
  lastEdited = form;
  holdLaterSteps(form);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-language]");
  if (link) switchLanguage(event, link);
});
// Heard on the way down, since Turbo stops it on the way up.
addEventListener("submit", noteSent, { capture: true });
addEventListener("turbo:fetch-request-error", () => {
  sent = undefined;
});
addEventListener("turbo:before-visit", askBeforeLeaving);
addEventListener("turbo:before-render", keep);
addEventListener("turbo:render", () => {
  sent = lastEdited = undefined;
  restore();
  forms().forEach(holdLaterSteps);
});
addEventListener("beforeunload", (event) => {
  if (kept.size > 0 || unsavedForms().length > 0) event.preventDefault();
});
forms().forEach(holdLaterSteps);
