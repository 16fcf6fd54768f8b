import type { MessageBody } from "../../cases/inbox/tables.ts";
import { isAboutOneOrder } from "../../procedures/built-in.ts";
import { type Variant, variantName } from "../../shop/catalogue/product.ts";
import { findMentions, isBuiltLike, type Mention, mentionOf, numberKey } from "../../shop/order-numbers.ts";
import { addDays } from "../../values/dates.ts";
import { distinct } from "../../values/groups.ts";
import { lastWordsIn } from "../request/request.ts";
import { factsOfKind } from "../tools/facts.ts";
import type { Records } from "../tools/records.ts";
import type { Focus } from "./focus.ts";
import { type Hints, readRequest } from "./hints.ts";
import { withNumbersAs } from "./learning/examples.ts";
import { type Ask, settled } from "./reading/asks.ts";
import { CANCELS, INVOICE, RETURNS } from "./reading/cues.ts";
import { LATEST_ORDER } from "./reading/follow-ups.ts";
import { asGoods, goodsIn, strangeWordsIn } from "./reading/goods.ts";
import { basketIn } from "./reading/order-lines.ts";
import { variantsNamedIn } from "./reading/variants.ts";

const YESTERDAYS =
  /\b(?:placed|ordered|from|put in)(?: an order)? (?:yesterday|last night)|\byesterday['’]?s\b|昨[天晚][下订买拍那]/i;
const BARE_NUMBERS_MAX = 3;
const BARE_NUMBER = /(?<![\w$¥€£.#-]|\b[A-Z]{2,3} )\d{4,9}(?![\w-]|\.\d| ?[元块个件箱])/g;

/** Reads the request knowing the customer's own orders: which words are goods, and which order is meant. */
export async function understand(written: MessageBody[], before: Focus | undefined, records: Records): Promise<Hints> {
  if (!records.isLinked) return readRequest(written, before);
  const recent = await records.orders();
  const pages = recent.nextPage ? [recent, await records.orders({ page: recent.nextPage })] : [recent];
  const listed = pages.flatMap(({ contents = [], dispatch }) =>
    contents.map((it) => ({ ...it, is: dispatch?.[it.orderId] })),
  );
  // The classifier has never seen the shop's goods, so it is told which words those are.
  const text = written.map(({ text }) => text).join("\n");
  const skus = findMentions(text).filter(
    ({ key, looksLikeOrder }) => looksLikeOrder && /^[A-Z]/.test(key) && !isBuiltLike(key, recent.orderIds),
  );
  const variants = await variantsIn(skus[0] || strangeWordsIn(withNumbersAs(" ", text))[0] ? text : "", records);
  const onSale = [...new Map(variants.map((each) => [each.name, each])).values()].map(asGoods);
  const named = written.map((each) => ({ ...each, text: withSkusNamed(each.text, skus, variants) }));
  const messages = await Promise.all(named.map((each) => withWholeNumbers(each, recent.orderIds[0] ?? "", records)));
  const hints = readRequest(messages, before, [...listed.flatMap(({ items }) => items), ...onSale]);

  // Goods may also be the answer to a question of ours.
  const earlier = before?.isOffered ? before.basket : undefined;
  const isAwaited = !earlier && (before?.isOffered || before?.detail || before?.intent.startsWith("refund/"));
  const last = (before?.intent === "other/product" && lastWordsIn(records.request)) || "";
  const inHand = variantsNamedIn(last, await variantsIn(last, records));
  const basket =
    !isAwaited && !written.some(({ choice }) => choice) && (await basketIn(text, { earlier, inHand }, records));
  if (basket) return { ...hints, ...settled("human/order", { written: text }), also: [], namesGoods: true, basket };

  /** Of orders that fit equally, only the one in hand is taken. */
  const holding = ({ text, orders }: Ask, among: typeof listed): string | undefined => {
    const named = goodsIn(
      text,
      among.flatMap((it) => it.items),
    ).items;
    const best = among.flatMap(({ orderId, items }) => (items.some((item) => named.includes(item)) ? orderId : []));
    return best[1] ? best.find((id) => orders.some(({ written }) => written === id)) : best[0];
  };
  /** With no number, an order is meant by its goods, as yesterday's or the latest, or because there is no other. */
  const placed = <Each extends Ask>(ask: Each): Each => {
    const { intent, written, orders } = ask;
    const isNamed = orders.some(({ key }) => hints.mentions.some((mention) => mention.key === key));
    if (isNamed || !written || !(isAboutOneOrder(intent) || /^human\/(?:claim|change)/.test(intent))) return ask;
    // Only what has left can be faulty or go back, and only what has not come is awaited or cancelled.
    const isAwaited = intent === "delivery/track" || CANCELS.test(written);
    const ruledOut = isAwaited ? "delivered" : (intent === "human/claim" || RETURNS.test(written)) && "not_dispatched";
    const isLatest = LATEST_ORDER.test(written) || (!orders[0] && ask.sure && listed.length === 1);
    const likely = listed.filter(({ is }) => is !== ruledOut);
    const dated = listed.filter(
      ({ placedOn }) => YESTERDAYS.test(written) && addDays(placedOn, 1) === records.request.today,
    );
    const [byDate] = dated.length === 1 ? dated : isLatest ? listed : [];
    const meant = holding(ask, dated) ?? holding(ask, listed) ?? holding(ask, likely) ?? byDate?.orderId;
    return meant ? { ...ask, orders: [mentionOf(meant)], isDescribed: listed.length > 1 } : ask;
  };
  return { ...placed(hints), also: hints.also.map(placed) };
}

async function variantsIn(text: string, records: Records): Promise<Variant[]> {
  return factsOfKind(text ? await records.productsNamed(text) : [], "product").flatMap(({ variants }) => variants);
}

/** A SKU looks much like an order's number, so it is read as the name of its goods. */
function withSkusNamed(text: string, skus: Mention[], variants: Variant[]): string {
  return skus.reduce((rest, { key, written }) => {
    const variant = variants.find(({ id }) => numberKey(id) === key);
    return variant ? rest.replace(written, () => variantName(variant, "en")) : rest;
  }, text);
}

/** People write "4151" for LV-4151. Digits that end one of their own orders' or invoices' numbers are read as it. */
async function withWholeNumbers(message: MessageBody, latest: string, records: Records): Promise<MessageBody> {
  let { text } = message;
  for (const digits of distinct(text.match(BARE_NUMBER) ?? []).slice(0, BARE_NUMBERS_MAX)) {
    const guesses = [latest.replace(/\d+$/, digits), `INV-${digits}`];
    const found = await Promise.all(guesses.map((guess) => records.ordersCalled(guess)));
    const [order, invoice] = guesses.map((guess, at) => found[at]?.[0] && guess);
    const whole = (INVOICE.test(text) && invoice) || order || invoice;
    if (whole && !(order && numberKey(text).includes(numberKey(order))))
      text = text.replace(BARE_NUMBER, (bare) => (bare === digits ? ` ${whole} ` : bare));
  }
  return { ...message, text };
}
