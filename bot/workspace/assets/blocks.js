import { h } from "./dom.js";
import { words } from "./words.js";

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const decode = (text) => text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity]);

/** Slack's mrkdwn: mentions, dates, links, bold and quotations. */
export function markup(text, scene) {
  if (text.startsWith("> ")) return h("blockquote", null, markup(text.replace(/^> /gm, ""), scene));
  return text.split(/(<[^<>]+>|(?<!\S)\*[^*\n]+\*(?!\S))/).map((part, position) => {
    if (position % 2 === 0) return decode(part);
    if (part.startsWith("*")) return h("strong", null, decode(part.slice(1, -1)));
    const [target, label = target] = part.slice(1, -1).split("|").map(decode);
    if (target.startsWith("!date^"))
      return new Date(target.split("^")[1] * 1000).toLocaleString("sv", {
        dateStyle: "short",
        timeStyle: "short",
        timeZone: scene.timeZone,
      });
    if (/^[@#!]/.test(target)) return h("span", { class: "mention" }, target[0] + scene.nameOf(target.slice(1)));
    const [, channel, digits] = /^https:\/\/slack\.com\/archives\/(\w+)\/p(\d+)/.exec(target) ?? [];
    return channel
      ? h(
          "button",
          { type: "button", class: "link", onclick: () => scene.reveal(channel, digits.replace(/\d{6}$/, ".$&")) },
          label,
        )
      : link(target, label, scene);
  });
}

/** Nothing leaves the simulation: a link to Qinghe's own site opens, and any other is only shown. */
function link(url, label, scene, attributes) {
  if (!url.startsWith(`${location.origin}/`)) return h("u", { title: url }, label);
  const href = url.includes("/admin/sign-in") ? url : scene.siteLink(url.slice(location.origin.length));
  return h("a", { href, target: "_blank", rel: "noopener", ...attributes }, label);
}

const textOf = (object, scene) => (object.type === "mrkdwn" ? markup(object.text, scene) : object.text);

function button({ action_id, text, value, style, confirm, url }, scene) {
  if (url)
    return link(url, text.text, scene, {
      class: `button ${style ?? ""}`,
      onclick: () => scene.press(action_id, value),
    });
  const onclick = async ({ currentTarget }) => {
    if (confirm && !window.confirm(`${confirm.title.text}\n${confirm.text.text}`)) return;
    currentTarget.disabled = true;
    await scene.press(action_id, value);
    currentTarget.disabled = false;
  };
  return h("button", { type: "button", class: style, "data-action": action_id, onclick }, text.text);
}

function overflow({ action_id, options }, scene) {
  const choices = options.map((option) => button({ action_id, ...option }, scene));
  const menu = h(
    "details",
    { class: "overflow", name: "overflow", onkeydown: ({ key }) => key === "Escape" && close() },
    h("summary", { "aria-label": words.more, title: words.more }, "⋯"),
    h("div", { onclick: () => close() }, choices),
  );
  const close = () => menu.removeAttribute("open");
  return menu;
}

function input({ block_id: name, label, hint, optional, element }) {
  const options = element.options?.map(({ value, text }) =>
    h("option", { value, selected: value === element.initial_option?.value }, text.text),
  );
  const typed = { name, required: !optional, maxlength: element.max_length, autocomplete: "off" };
  const box = element.multiline
    ? h("textarea", { ...typed, rows: 5 }, element.initial_value)
    : h("input", { ...typed, value: element.initial_value });
  const field = options
    ? h("select", { name, required: !optional }, h("option", { value: "" }, words.choose), options)
    : box;
  return h(
    "label",
    null,
    h("span", null, h("strong", null, label.text), optional && ` ${words.optional}`),
    field,
    hint && h("small", null, hint.text),
    h("small", { class: "error", "data-error": name }),
  );
}

const DRAW = {
  header: ({ text }) => h("p", { class: "heading" }, text.text),
  rich_text: ({ elements }, scene) =>
    h(
      "div",
      { class: "text" },
      elements.map(({ type, elements: parts }) =>
        h(
          type === "rich_text_quote" ? "blockquote" : "span",
          null,
          parts.map(({ url, text = url }) => (url ? link(url, text, scene) : text)),
        ),
      ),
    ),
  divider: () => h("hr"),
  section: ({ text, fields }, scene) =>
    h(
      "div",
      { class: fields ? "fields" : "text" },
      text && textOf(text, scene),
      fields?.map((field) => h("div", { class: "text" }, textOf(field, scene))),
    ),
  context: ({ elements }, scene) =>
    h(
      "div",
      { class: "context" },
      elements.map((element) => textOf(element, scene)),
    ),
  actions: ({ elements }, scene) =>
    h(
      "div",
      { class: "actions" },
      elements.map((element) => (element.type === "overflow" ? overflow : button)(element, scene)),
    ),
  input,
};

export function drawBlocks(blocks, scene) {
  return blocks.map((block) => DRAW[block.type](block, scene));
}
