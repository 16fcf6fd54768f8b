import { countWords } from "../../cases/inbox/chatter.ts";
import type { MessageBody } from "../../cases/tables.ts";
import { isAboutAnOrder, isAboutOneOrder } from "../../procedures/built-in.ts";
import { type Mention, numberKey } from "../../shop/order-numbers.ts";
import { DAY_MS } from "../../values/dates.ts";
import { distinct } from "../../values/groups.ts";
import { type FactOf, factsOfKind, type Goods } from "../tools/facts.ts";
import type { Records } from "../tools/records.ts";
import { type Focus, type Hints, readRequest } from "./hints.ts";
import { type Ask, withIntent } from "./reading/asks.ts";
import { continuing, mayBeArranged } from "./reading/changes.ts";
import { CANCELS, INVOICE, namesRefund, QUESTION, RETURNS } from "./reading/cues.ts";
import { goodsIn, strangeWordsIn } from "./reading/goods.ts";
import { LATEST_ORDER, mentionOf } from "./reading/message.ts";

type Listed = NonNullable<FactOf<"orders">["contents"]>;

const [BARE_NAME_WORDS_MAX, BARE_NUMBERS_MAX] = [4, 3];
const BARE_NUMBER = /(?<![\w$¥€£.#-]|\b[A-Z]{2,3} )\d{4,9}(?![\w-]|\.\d| ?[元块个件箱])/g;
const LAST_TIME = /\b(?:last (?:time|order)|usual)\b|上[次回一]|老样子/i;
const IN_A_MONTH =
  /\b(?:from|(?:ordered|bought|placed|got) in|the|our) (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:\w*(?:uary|ber)|ch|il|e|y|ust|t)?\b(?! \d)|(\d+) ?月份?[的那下订买]/i;
const PLACED_YESTERDAY =
  /\b(?:placed|ordered|order from|put in)(?: an order)? (?:yesterday|last night)|\byesterday['’]?s (?:order|po)|昨[天晚][下订买拍那]/i;

/** Reads the request knowing the customer's own orders: which words are goods, and which order is meant. */
export async function understand(written: MessageBody[], before: Focus | undefined, records: Records): Promise<Hints> {
  if (!records.isLinked) return continuing(readRequest(written, before));
  const messages = await Promise.all(written.map((message) => withWholeNumbers(message, records)));
  const first = readRequest(messages, before);
  const asks = [first, ...first.also];
  const mayNameGoods = asks.some(({ text }) => strangeWordsIn(text).length > 0);
  if (!(mayNameGoods || mayBeAwaitedName(first) || asks.some((ask) => lacksOrder(ask, first, records))))
    return continuing(first);

  // The classifier has never seen the shop's goods, so it is told which words those are.
  const [recent, products] = await Promise.all([
    records.orders(),
    mayNameGoods ? records.productsNamed(asks.map(({ text }) => text).join("\n")) : [],
  ]);
  const older = recent.nextPage ? await records.orders({ page: recent.nextPage }) : undefined;
  const listed = [recent, older].flatMap((page) => page?.contents ?? []);
  const dispatch = { ...recent.dispatch, ...older?.dispatch };
  const onSale = factsOfKind(products, "product").flatMap(({ variants }) => variants.slice(0, 1));
  const goods = onSale.map(({ id, name, nameZh }) => ({ id, name, nameZh: nameZh ?? undefined, quantity: 1 }));
  const hints = continuing(readRequest(messages, before, [...goodsOn(listed), ...goods]));
  const awaited = mayBeAwaitedName(hints) ? orderHolding(hints, listed) : undefined;
  if (before && awaited) {
    const wantsRefund = before.wantsRefund && before.mentions.length === 0;
    const orders = [mentionOf(awaited)];
    return { ...hints, ...withIntent(hints, before.intent), orders, wantsRefund, detail: before.detail };
  }
  const placed = <Each extends Ask>(ask: Each): Each => {
    if (!lacksOrder(ask, hints, records)) return ask;
    const dated = placedAsSaid(ask.written, listed, records.request.today);
    // Only what has left can be faulty or go back, and only what has not come is awaited or cancelled.
    const isAwaited = ask.intent === "delivery/track" || CANCELS.test(ask.written);
    const hasCome = ask.intent === "human/claim" || RETURNS.test(ask.written);
    const ruledOut = isAwaited ? "delivered" : hasCome && "not_dispatched";
    const likely = (dated ?? listed).filter(({ orderId }) => dispatch[orderId] !== ruledOut);
    const orders = ordersMeant(ask, listed, dated, likely);
    return { ...ask, orders, isDescribed: orders !== ask.orders && listed.length > 1 };
  };
  return { ...placed(hints), also: hints.also.map(placed) };
}

/** After a question about orders, a few words that ask nothing may be the name of some goods. */
function mayBeAwaitedName({ before, written, mentions, intent, sure, narrows }: Hints): boolean {
  if (!before || !written || narrows !== undefined || mentions.length > 0) return false;
  if (!isAboutAnOrder(before.intent) && !(before.detail && before.mentions.length === 0)) return false;
  const isRequest = QUESTION.test(written) || namesRefund(written) || (intent === "human/claim" && sure);
  return !isRequest && countWords(written) <= BARE_NAME_WORDS_MAX;
}

function lacksOrder({ intent, orders, written }: Ask, { mentions }: Hints, { kinds }: Records): boolean {
  const isNamed = orders.some(({ key }) => mentions.some((mention) => mention.key === key));
  const isReorder = intent === "human/order" && LAST_TIME.test(written);
  return (isReorder || isAboutOneOrder(intent) || mayBeArranged(intent, kinds)) && !isNamed && written !== "";
}

/** People write "4151" for LV-4151. Digits that end one of their own orders' or invoices' numbers are read as it. */
async function withWholeNumbers(message: MessageBody, records: Records): Promise<MessageBody> {
  let { text } = message;
  for (const digits of distinct(text.match(BARE_NUMBER) ?? []).slice(0, BARE_NUMBERS_MAX)) {
    const [latest = ""] = (await records.orders()).orderIds;
    const guesses = [latest.replace(/\d+$/, digits), `INV-${digits}`];
    const found = await Promise.all(guesses.map((guess) => records.ordersCalled(guess)));
    const [order, invoice] = guesses.map((guess, at) => found[at]?.[0] && guess);
    const whole = (INVOICE.test(text) && invoice) || order || invoice;
    if (whole && !(order && numberKey(text).includes(numberKey(order))))
      text = text.replace(BARE_NUMBER, (bare) => (bare === digits ? ` ${whole} ` : bare));
  }
  return { ...message, text };
}

/** The orders of the day or month that the words give. Undefined when they give none. */
function placedAsSaid(text: string, listed: Listed, today: string): Listed | undefined {
  const [, name, number] = IN_A_MONTH.exec(text) ?? [];
  const month = name ? new Date(`${name} 15 2000`).getMonth() + 1 : Number(number);
  if (month) return listed.filter(({ placedOn }) => Number(placedOn.slice(5, 7)) === month);
  const isDayBefore = ({ placedOn }: Listed[number]): boolean => Date.parse(today) - Date.parse(placedOn) === DAY_MS;
  return PLACED_YESTERDAY.test(text) ? listed.filter(isDayBefore) : undefined;
}

/** By its goods or date, as the latest, or because there is no other. */
function ordersMeant(ask: Ask, listed: Listed, dated: Listed | undefined, likely: Listed): Mention[] {
  const byDate = dated?.length === 1 && !goodsIn(ask.text, goodsOn(listed)).items[0] ? dated[0] : undefined;
  if (ask.intent === "human/order") return (dated ?? listed).slice(0, 1).map(({ orderId }) => mentionOf(orderId));
  const meant = orderHolding(ask, dated ?? listed) ?? orderHolding(ask, likely) ?? byDate?.orderId;
  if (meant) return [mentionOf(meant)];
  const [only, another] = listed;
  if (only && LATEST_ORDER.test(ask.written)) return [mentionOf(only.orderId)];
  return ask.orders.length === 0 && ask.sure && only && !another ? [mentionOf(only.orderId)] : ask.orders;
}

/** Of orders that fit equally, only the one in hand is taken. */
function orderHolding({ text, orders }: Ask, listed: Listed): string | undefined {
  const { items: named } = goodsIn(text, goodsOn(listed));
  const best = listed.filter(({ items }) => items.some((item) => named.includes(item))).map(({ orderId }) => orderId);
  return best.length === 1 ? best[0] : best.find((id) => orders.some(({ written }) => written === id));
}

function goodsOn(listed: Listed): Goods[] {
  return listed.flatMap(({ items }) => items);
}
