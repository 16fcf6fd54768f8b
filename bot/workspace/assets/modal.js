import { drawBlocks } from "./blocks.js";
import { call, h } from "./dom.js";
import { words } from "./words.js";

export function openModal(view, user, scene) {
  const dismiss = () => call("modal", { user, values: null });
  const submit = async (event) => {
    event.preventDefault();
    const answer = await call("modal", { user, values: Object.fromEntries(new FormData(event.target)) });
    for (const slot of dialog.querySelectorAll("[data-error]")) {
      slot.textContent = answer?.response?.errors?.[slot.dataset.error] ?? "";
      form.elements[slot.dataset.error].ariaInvalid = Boolean(slot.textContent);
    }
    form.querySelector('[aria-invalid="true"]')?.focus();
  };
  const pick = ({ target: { name } }) => {
    if (view.blocks.some(({ block_id, dispatch_action }) => dispatch_action && block_id === name))
      call("modal", { user, values: Object.fromEntries(new FormData(form)), picked: name });
  };
  const buttons = [
    h("button", { type: "button", onclick: dismiss }, view.close?.text ?? words.cancel),
    view.submit && h("button", { class: "primary" }, view.submit.text),
  ];
  const form = h(
    "form",
    { onsubmit: submit, onchange: pick },
    h("h2", null, view.title.text),
    drawBlocks(view.blocks, scene),
    h("div", { class: "actions" }, buttons),
  );
  const dialog = h("dialog", { "aria-label": view.title.text, "data-view": view.hash, oncancel: dismiss }, form);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
