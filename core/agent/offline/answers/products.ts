import { isAboutAnOrder } from "../../../procedures/built-in.ts";
import { stem } from "../../../values/tokenizer.ts";
import { offerWords } from "../../../wording/changes/offers.ts";
import { factsOfKind } from "../../tools/facts.ts";
import { vocabularyOf } from "../learning/examples.ts";
import type { Prompt } from "../prompt.ts";
import { ON_STOCK } from "../reading/details.ts";
import { asGoods, strangeWordsIn, wordsBesideGoods } from "../reading/goods.ts";
import { variantsNamedIn } from "../reading/variants.ts";
import type { Part } from "./part.ts";
import { sectionButtons, surePolicy } from "./policy.ts";

const ANOTHER_VARIANT = /^(?:and|(?:what|how) about) (?:the |an? |in )?\S+(?: \S+)?\W*$|^.{1,8}呢\W*$/i;
/** Short of this, a section that is worth offering may be what is meant. */
const PLAIN = 0.75;
const isOfCatalogue = vocabularyOf(/^other\/product/);

/** The catalogue knows prices and stock and nothing else, so the answer says what it is. */
export async function aboutProducts(prompt: Prompt): Promise<Part | undefined> {
  const { ask, hints, own, records, language } = prompt;
  // "And if we take 12?" names nothing, so it is about the goods before it.
  const wasOnGoods = [hints.before, ask === hints ? undefined : hints].some((it) => it?.intent === "other/product");
  const goesOn = wasOnGoods && !ask.isTold && !isAboutAnOrder(ask.intent) && !/\/(?:thanks|yes|no)$/.test(ask.intent);
  const namesMore = goesOn && hints.namesGoods && ANOTHER_VARIANT.test(ask.text);
  const saysLittle = ON_STOCK.test(ask.text) || ANOTHER_VARIANT.test(ask.text) || !wordsBesideGoods(ask.text, [])[0];
  const follows = namesMore || (goesOn && saysLittle && !surePolicy(prompt));
  const said = follows ? `${prompt.saidLast} ${ask.text}` : ask.text;
  const isAsked = follows || (ask.intent === "other/product" && (ask.certainty >= PLAIN || !sectionButtons(prompt)[0]));
  if (!isAsked || !ON_STOCK.test(said)) return undefined;
  const plainly = await records.productsNamed(said);
  const named = plainly.length > 0 ? plainly : await records.products(strangeWordsIn(said), said);
  const inHand = named.length + own.length > 0 ? own : await records.mentioned(hints.before?.mentions ?? []);
  const goods = factsOfKind(inHand, "order").flatMap(({ items }) => items);
  const products = factsOfKind(named.length > 0 ? named : await records.productsOf(goods, ask.text), "product");
  const lines = products.flatMap(({ variants, lines }) => {
    const meant = variantsNamedIn(ask.text, variants);
    return meant.length > 0 ? meant.map((variant) => lines[variants.indexOf(variant)]) : lines;
  });
  // "Hard hat liners" and "ribbon with our logo" are other goods than those found.
  const [found, goodsFound] = [lines.join().toLowerCase(), products.flatMap(({ variants }) => variants.map(asGoods))];
  const others = wordsBesideGoods(ask.text, goodsFound).filter((word) => !isOfCatalogue(word));
  if (others.some((word) => !found.includes(stem(word).slice(0, 4)))) return undefined;
  const text = [offerWords[language].inCatalogue, ...lines.map((line) => `• ${line}`)].join("\n");
  return lines.length > 0 ? { text, cites: products } : undefined;
}
