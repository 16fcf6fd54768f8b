import { findMentions, numberKey } from "../../shop/order-numbers.ts";
import { anyOf } from "../../values/patterns.ts";
import type { Prompt, Turn } from "../assistant.ts";
import { unrecordedClaims } from "./claims.ts";

export interface Fault {
  code: "empty" | "too_long" | "citation" | "amount" | "number" | "link" | "claim";
  /** For the model's one repair. */
  advice: string;
}

const REPLY_CHARACTERS_MAX = 8000;
const NUMBER = String.raw`\d+(?:,\d{3})*(?:\.\d+)?`;
const AMOUNT = new RegExp(
  String.raw`(?:[¥$€£]|\b(?:CNY|RMB|USD|JPY|EUR|GBP|HKD)|人民币)\s*(${NUMBER})` +
    String.raw`|(${NUMBER})\s*(?:元|块|美元|日元|欧元|円|(?:yuan|CNY|RMB|USD|JPY|EUR|dollars?|yen|euros?)\b)` +
    String.raw`|(?<![\d.])(\d+(?:,\d{3})*\.\d\d)(?![\d.]*\d)`,
  "gi",
);
const LINK = anyOf(
  "gi",
  /\b(?:[a-z][a-z0-9+]*:\/\/|mailto:|www\.)[^\s<>|()[\]"'，。；、]+/,
  /\b[a-z0-9-]+(?:\.[a-z0-9-]+)*\.(?:com|net|org|cn|io|co|cc|me|app|xyz|top|example)\b(?:\/[^\s<>|()[\]"'，。；、]*)?/,
);

export function linksIn(text: string): string[] {
  return (text.match(LINK) ?? []).map((link) => link.replace(/[.,;:!?]+$/, ""));
}

function amountsIn(text: string): number[] {
  return [...text.matchAll(AMOUNT)].map(([, before, after, bare]) =>
    Number((before ?? after ?? bare)?.replaceAll(",", "")),
  );
}

/** Holds a draft against what its writer was given. No faults means that it may be sent. */
export function checkDraft(
  { text: written, citedIds }: Pick<Turn, "text" | "citedIds">,
  { facts, request, history }: Pick<Prompt, "facts" | "request" | "history">,
): Fault[] {
  const text = written.normalize("NFKC");
  const asked = [request, ...history.map((message) => message.text)].join("\n").normalize("NFKC");
  const supplied = `${facts
    .flatMap(({ title, lines }) => [title, ...lines])
    .join("\n")
    .normalize("NFKC")}\n${asked}`;
  const faults: Fault[] = [];
  const flag = (code: Fault["code"], found: unknown[], advice: string): void => {
    if (found.length > 0) faults.push({ code, advice: `${advice}: ${found.join(", ").slice(0, 300)}` });
  };

  if (!text.trim()) faults.push({ code: "empty", advice: "The reply was empty" });
  if (text.length > REPLY_CHARACTERS_MAX) return [{ code: "too_long", advice: "The reply was far too long" }];
  flag(
    "citation",
    citedIds.filter((id) => !facts.some((fact) => fact.id === id)),
    "These sources were not supplied",
  );

  const knownAmounts = new Set([...amountsIn(supplied), ...(asked.match(/\d+(?:\.\d+)?/g) ?? []).map(Number)]);
  flag(
    "amount",
    amountsIn(text).filter((amount) => !knownAmounts.has(amount)),
    "These amounts stand in no source",
  );

  const links = linksIn(text);
  const knownKeys = new Set(findMentions(supplied).map(({ key }) => key));
  const numbers = findMentions(links.reduce((rest, link) => rest.replace(link, " "), text)).filter(
    ({ looksLikeOrder }) => looksLikeOrder,
  );
  const isKnown = ({ key, written }: (typeof numbers)[number]): boolean =>
    knownKeys.has(key) || knownKeys.has(numberKey(written.split(" ").at(-1) ?? ""));
  flag(
    "number",
    numbers.filter((mention) => !isKnown(mention)).map((mention) => mention.written),
    "These order or tracking numbers stand in no source",
  );

  const linkable = facts
    .filter(({ kind }) => kind === "passage" || kind === "shipment")
    .flatMap(({ lines }) => linksIn(lines.join("\n").normalize("NFKC")));
  const isSupplied = (link: string): boolean =>
    linkable.some((known) => known === link || known.replace(/^https?:\/\//, "") === link);
  flag(
    "link",
    links.filter((link) => !isSupplied(link)),
    "These links come from neither policy nor a shipment",
  );

  flag("claim", unrecordedClaims(text, facts), "The record does not show what these sentences claim");
  return faults;
}
