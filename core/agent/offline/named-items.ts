import { isHan, termsOf } from "../../policies/search/tokenizer.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import type { FactOf } from "../tools/facts.ts";

const COUNT_WORDS: Record<string, number> = {
  one: 1,
  two: 2,
  three: 3,
  four: 4,
  five: 5,
  一: 1,
  两: 2,
  二: 2,
  三: 3,
  四: 4,
  五: 5,
};
const COUNT =
  /(?<![\w.¥$-])(\d{1,2}|one|two|three|four|five)\b(?!\s*(?:days?|weeks?|months?|yuan|天|元|块|%))|([一两二三四五])[个只件套盒把]/i;
export const KEPT = /\b(?:keep|keeping|except|not the)\b|留|除了|不退/i;

/** Which of an order's items the words pick out, for the offline assistant. Null means the whole order. */
export function itemsNamedIn(text: string, { items }: FactOf<"order">): ItemQuantity[] | null {
  const telling = (words: string): string[] =>
    termsOf(words).filter((term) => term.length > 1 && (isHan(term) || !/^\d/.test(term)));
  const names = items.map(({ name, nameZh = "" }) => new Set(telling(`${name} ${nameZh}`)));
  const chosen = new Map<string, number>();
  const kept = new Set<string>();

  for (const clause of text.split(/[,，.。;；、]|\band\b|和|(?=\b(?:but|except)\b|除了)/i)) {
    const terms = telling(clause);
    // A word that two of the items share, such as "tea", picks neither.
    const item = items.find((_, position) =>
      terms.some((term) => names[position]?.has(term) && names.filter((name) => name.has(term)).length === 1),
    );
    if (!item) continue;
    const [, english, chinese] = COUNT.exec(clause.replace(item.name, " ").replace(item.nameZh ?? "", " ")) ?? [];
    const count = (english ?? chinese)?.toLowerCase();
    if (KEPT.test(clause)) kept.add(item.id);
    else chosen.set(item.id, count ? (COUNT_WORDS[count] ?? (Number(count) || item.quantity)) : item.quantity);
  }
  if (chosen.size === 0) for (const { id, quantity } of items) if (!kept.has(id)) chosen.set(id, quantity);
  const isWhole = chosen.size === 0 || items.every(({ id, quantity }) => chosen.get(id) === quantity);
  return isWhole ? null : [...chosen].map(([itemId, quantity]) => ({ itemId, quantity }));
}
