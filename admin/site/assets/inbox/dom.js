export const one = (selector) => document.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Runs now, and whenever Turbo has drawn a page, if that page is the inbox. */
export function whenDrawn(act) {
  const run = () => one(".inbox") && act();
  addEventListener("turbo:render", run);
  run();
}
