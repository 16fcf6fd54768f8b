import { isHan, simplified, termsOf } from "../../values/tokenizer.ts";

const [BEFORE, LENGTH] = [40, 160];
const UNITS = /\p{Script=Han}|(?:[^\P{L}\p{Script=Han}]|\p{M})+(?:['’][a-z]+)?|\p{N}+/giu;

export interface Piece {
  text: string;
  isHit: boolean;
}

interface Hit {
  term: string;
  start: number;
  end: number;
}

/** A line from whichever text holds most of the terms, cut where they stand as they were written. */
export function passageHolding(terms: string[], texts: string[]): Piece[] | undefined {
  const wanted = new Set(terms);
  const [best] = texts
    .map((text) => text.replace(/\s+/g, " "))
    .map((text) => ({ text, hits: hitsIn(text, wanted) }))
    .sort((a, b) => variety(b.hits) - variety(a.hits));
  const first = best?.hits[0];
  if (!first) return undefined;
  const { text, hits } = best;
  const from = first.start <= BEFORE ? 0 : edgeNear(text, first.start - BEFORE, first.start);
  const to = edgeNear(text, Math.min(text.length, Math.max(first.end, from + LENGTH)), text.length);
  const pieces: Piece[] = from > 0 ? [{ text: "…", isHit: false }] : [];
  let at = from;
  for (const { start, end } of hits.filter((hit) => hit.end <= to)) {
    const [between, last] = [text.slice(at, Math.max(at, start)), pieces.at(-1)];
    // Overlapping pairs of characters are one word, and so are the halves of "QH-1001".
    if (last?.isHit && /^-?$/.test(between)) last.text += text.slice(at, end);
    else pieces.push({ text: between, isHit: false }, { text: text.slice(start, end), isHit: true });
    at = Math.max(at, end);
  }
  return [...pieces, { text: text.slice(at, to) + (to < text.length ? "…" : ""), isHit: false }];
}

function variety(hits: Hit[]): number {
  return new Set(hits.map(({ term }) => term)).size;
}

function hitsIn(text: string, wanted: Set<string>): Hit[] {
  const plain = simplified(text);
  const units = [...(plain.length === text.length ? plain : text).matchAll(UNITS)];
  return units.flatMap(({ 0: unit, index: start }, at) => {
    const [end, next] = [start + unit.length, units[at + 1]];
    const pair = next?.index === end ? unit + next[0] : "";
    if (wanted.has(pair) && isHan(pair)) return { term: pair, start, end: start + pair.length };
    const term = isHan(unit) ? unit : termsOf(unit)[0];
    return term && wanted.has(term) ? { term, start, end } : [];
  });
}

/** The next space if one is near, and never the middle of an emoji. */
function edgeNear(text: string, at: number, most: number): number {
  const space = text.indexOf(" ", at);
  if (space >= 0 && space < Math.min(most, at + 15)) return space;
  return /[\udc00-\udfff]/.test(text[at] ?? "") ? at + 1 : at;
}
