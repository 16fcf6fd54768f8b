// What the site adds to Turbo, which follows links and sends forms without loading the page anew.
import "./forms.js";
import "./live.js";
import "./offers.js";
import "./inbox/keys.js";

const one = (selector) => document.querySelector(selector);

// A disabled button would lose the keyboard's place.
window.Turbo.config.forms.submitter = "aria-disabled";

// A form that leads back to its own page is morphed into it, whatever became of the query.
addEventListener("turbo:before-fetch-response", ({ target, detail }) => {
  if (!target.matches("form[method=post]:not(turbo-frame form)")) return;
  target.dataset.turboAction = detail.fetchResponse.location.pathname === location.pathname ? "replace" : "advance";
});

addEventListener("turbo:fetch-request-error", () => one("[data-unreachable]")?.removeAttribute("hidden"));

addEventListener("turbo:morph", () => {
  one("#sections:popover-open")?.hidePopover();
  // Turbo leaves the focus alone in a morph, but a fault or a result must be seen.
  one("[autofocus]")?.focus();
});

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, isComposing } = event;
  const isTyping = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  const box = one(".anywhere input");
  if (!box || isComposing || !(ctrlKey || metaKey ? key === "k" : key === "/" && !isTyping)) return;
  event.preventDefault();
  if (!box.checkVisibility()) one("#sections").showPopover();
  box.select();
});
