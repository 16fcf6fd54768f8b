import { isAboutAnOrder, isAboutOneOrder } from "../../procedures/built-in.ts";
import type { Mention } from "../../shop/order-numbers.ts";
import type { FactOf } from "../tools/facts.ts";
import type { Records } from "../tools/records.ts";
import { guessIntent } from "./classifier.ts";
import { type Hints, readRequest } from "./hints.ts";
import { meaningsOf } from "./learning/by-meaning.ts";
import { wordsOf } from "./learning/vocabulary.ts";
import { type Ask, withIntent } from "./reading/asks.ts";
import { continuing, mayBeArranged } from "./reading/changes.ts";
import { namesRefund, QUESTION } from "./reading/cues.ts";
import { pointsAt } from "./reading/goods.ts";
import { mentionOf } from "./reading/message.ts";

type Listed = NonNullable<FactOf<"orders">["contents"]>;

const TEXTS_EMBEDDED_MAX = 6;
const BARE_NAME_WORDS_MAX = 4;

/** Improves on the hints that words alone gave: with the search model, and with the customer's own orders. */
export async function understand(first: Hints, records: Records): Promise<Hints> {
  const hints = continuing(await readByMeaning(first));
  const asks = [hints, ...hints.also];
  const isAwaitedName = mayBeAwaitedName(hints);
  if (!records.isLinked || !(isAwaitedName || asks.some((ask) => lacksOrder(ask, hints, records)))) return hints;

  const { contents: listed = [] } = await records.orders();
  const { before } = hints;
  const awaited = isAwaitedName ? orderHolding(hints, listed) : undefined;
  if (before && awaited) {
    const wantsRefund = before.wantsRefund && before.mentions.length === 0;
    return {
      ...hints,
      ...withIntent(hints, before.intent),
      orders: [mentionOf(awaited)],
      wantsRefund,
      detail: before.detail,
    };
  }
  const placed = <Each extends Ask>(ask: Each): Each =>
    lacksOrder(ask, hints, records) ? { ...ask, orders: ordersMeant(ask, listed) } : ask;
  return { ...placed(hints), also: hints.also.map(placed) };
}

/** A first reading shows which texts are judged. The second judges them by their meaning too. */
export async function readByMeaning(first: Hints): Promise<Hints> {
  const { messages } = first;
  if (!(await meaningsOf([]))) return first;
  const judged = new Set<string>();
  readRequest(messages, first.before, (text) => {
    judged.add(text);
    return guessIntent(text);
  });
  const texts = [...judged].slice(0, TEXTS_EMBEDDED_MAX);
  const meanings = await meaningsOf(texts);
  return readRequest(messages, first.before, (text) => guessIntent(text, meanings?.[texts.indexOf(text)]));
}

/** After a question about orders, a few words that ask nothing may be the name of some goods. */
function mayBeAwaitedName({ before, written, mentions, intent }: Hints): boolean {
  if (!before || !written || mentions.length > 0) return false;
  if (!isAboutAnOrder(before.intent) && !(before.detail && before.mentions.length === 0)) return false;
  const isRequest = QUESTION.test(written) || namesRefund(written) || intent === "human/claim";
  return !isRequest && wordsOf(written).length <= BARE_NAME_WORDS_MAX;
}

function lacksOrder({ intent, orders, written }: Ask, { mentions }: Hints, { kinds }: Records): boolean {
  if (orders.some(isDigitsOnly)) return true;
  const isNamed = orders.some(({ key }) => mentions.some((mention) => mention.key === key));
  return (isAboutOneOrder(intent) || mayBeArranged(intent, kinds)) && !isNamed && written !== "";
}

function isDigitsOnly({ written }: Mention): boolean {
  return Number.isInteger(Number(written));
}

/** By the digits of its number, by its goods, or because there is no other. */
function ordersMeant(ask: Ask, listed: Listed): Mention[] {
  if (ask.orders.some(isDigitsOnly))
    return ask.orders.map((mention) => {
      const [found, another] = listed.filter(({ orderId }) => orderId.match(/\d+/g)?.at(-1) === mention.written);
      return found && !another ? mentionOf(found.orderId) : mention;
    });
  const byGoods = orderHolding(ask, listed);
  if (byGoods) return [mentionOf(byGoods)];
  const [only, another] = listed;
  return ask.orders.length === 0 && ask.sure && only && !another ? [mentionOf(only.orderId)] : ask.orders;
}

/** Of orders that fit equally, only the one in hand is taken. */
function orderHolding({ text, orders }: Ask, listed: Listed): string | undefined {
  const scores = listed.map(({ items }) => Math.max(...items.map((item) => pointsAt(text, item))));
  const best = listed.filter((_, at) => scores[at] && scores[at] === Math.max(...scores)).map(({ orderId }) => orderId);
  return best.length === 1 ? best[0] : best.find((id) => orders.some(({ written }) => written === id));
}
