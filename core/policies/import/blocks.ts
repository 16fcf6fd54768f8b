import { Parser } from "htmlparser2";

/** Every format is first reduced to this: a heading (level 1 to 6) or a paragraph (level 0) of plain text. */
export interface Block {
  level: number;
  text: string;
}

const DROPPED = new Set([
  "script",
  "style",
  "nav",
  "footer",
  "aside",
  "noscript",
  "template",
  "svg",
  "select",
  "button",
  "title",
]);
const DROPPED_ROLES = new Set(["navigation", "banner", "contentinfo", "search", "menu"]);
const BREAKS = new Set([
  "p",
  "div",
  "li",
  "tr",
  "br",
  "hr",
  "blockquote",
  "pre",
  "section",
  "article",
  "header",
  "dt",
  "dd",
  "ul",
  "ol",
  "table",
]);

export function blocksFromHtml(html: string): Block[] {
  const blocks: Block[] = [];
  const open: { dropped: boolean; link?: string }[] = [];
  let text = "";
  let inRow = false;

  const finish = (level: number): void => {
    const tidy = text
      .replace(/\s+/g, " ")
      .replace(/(?<=[\p{Script=Han}，。；：]) (?=\p{Script=Han}{2})/gu, level ? " " : "")
      .replace(/^[ |]+|[ |]+$/g, "");
    if (tidy === "•") return;
    if (tidy) blocks.push({ level, text: tidy });
    text = "";
  };
  const edge = (name: string, closing: boolean): void => {
    if (name === "tr") inRow = !closing;
    const level = Number(/^h([1-6])$/.exec(name)?.[1] ?? 0);
    if (inRow && name !== "tr")
      text += name === "td" || name === "th" ? (closing ? " | " : "") : BREAKS.has(name) ? " " : "";
    else if (level || BREAKS.has(name)) finish(closing ? level : 0);
    if (name === "li" && !inRow) text = closing ? "" : "• ";
  };

  new Parser({
    onopentag(name, { role = "", href = "", hidden }) {
      const dropped = open.at(-1)?.dropped || DROPPED.has(name) || DROPPED_ROLES.has(role) || hidden !== undefined;
      open.push({ dropped, link: name === "a" && /^https?:\/\//.test(href) ? href : undefined });
      if (!dropped) edge(name, false);
    },
    ontext(words) {
      if (!open.at(-1)?.dropped) text += words;
    },
    onclosetag(name) {
      const { dropped, link } = open.pop() ?? {};
      if (dropped) return;
      if (link && !text.trimEnd().endsWith(link)) text += ` (${link})`;
      edge(name, true);
    },
  }).end(html);
  finish(0);
  return blocks;
}

export const LANGUAGE_MARK = /^[[(（【]?(zh|en|zh-cn|中文|english)[\])）】:：]?$/i;
const SENTENCE_END = /[.!?,;:。！？，；：、”"）)]$/;
const LIST_ITEM = /^[-*•]\s/;
const HEADING_WIDTH = 64;

/** Plain text has no markup: a short line that is not a sentence, with text after it, is a heading. */
export function blocksFromText(content: string): Block[] {
  const lines = content.split(/\r\n|\r|\n/).map((line) => line.replace(/\s+/g, " ").trim());
  const blocks: Block[] = [];
  let unfinished: Block | null = null;
  for (const [position, text] of lines.entries()) {
    const next = lines[position + 1] ?? "";
    if (!text || LANGUAGE_MARK.test(text)) {
      unfinished = null;
    } else if (unfinished && !LIST_ITEM.test(text)) {
      unfinished.text += /\p{Script=Han}$/u.test(unfinished.text) ? text : ` ${text}`;
      if (/[.!?。！？]$/.test(text)) unfinished = null;
    } else {
      const runsOn = /^[a-z]+\b/.test(next) && !LANGUAGE_MARK.test(next);
      const isHeading =
        widthOf(text) <= HEADING_WIDTH &&
        !SENTENCE_END.test(text) &&
        !LIST_ITEM.test(text) &&
        !/[，。]/.test(text) &&
        !runsOn;
      const block = { level: isHeading ? (blocks.length === 0 ? 1 : 2) : 0, text };
      blocks.push(block);
      unfinished = isHeading || LIST_ITEM.test(text) || /[.!?:。！？：]$/.test(text) ? null : block;
    }
  }
  // A "heading" with nothing under it was a short line of text after all.
  return blocks.map((block, position) =>
    block.level === 2 && blocks[position + 1]?.level !== 0 ? { ...block, level: 0 } : block,
  );
}

/** A Chinese character says about as much as two or three letters. */
export function widthOf(text: string): number {
  return text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0);
}
