import { numberKey } from "../../../shop/order-numbers.ts";
import type { Prompt } from "../prompt.ts";
import { countsIn } from "../reading/counts.ts";
import { QUESTION } from "../reading/cues.ts";
import { strangeWordsIn } from "../reading/goods.ts";
import { calling, type Part } from "./part.ts";

const REPEATS = /order|\b(?:again|same|repeat|duplicate|like|another|more|new|po)\b|[再照样订]|[返翻]单/i;
const PURCHASE_ORDER = /\bPO(?: number| is|[ #:：号是])+([a-z-]*\d[\w-]*)/i;

/** Goods and quantities are never read from words. An order named as it stands is read back, and the rest is a form. */
export function aboutOrdering({ ask, orders: [order, another], records, hints }: Prompt): Part | undefined {
  if (ask.intent !== "human/order" || !records.kinds.includes("order") || !records.isLinked) return undefined;
  if (ask.certainty < 0.5 && QUESTION.test(ask.written)) return undefined;
  const saysMore = countsIn(ask.text).counts.some((count) => count > 1) || strangeWordsIn(ask.text).length > 0;
  const isNamed = order && hints.mentions.length > 0;
  // A number for an order that stands may change it.
  if (isNamed && saysMore && !REPEATS.test(ask.text)) return undefined;
  const isPlain = isNamed && !another && !saysMore;
  const [, number] = PURCHASE_ORDER.exec(ask.written) ?? [];
  const purchase_order = number && numberKey(number) !== order?.purchaseOrderKey ? number : undefined;
  return calling("propose_order", isPlain ? { like_order_id: order.orderId, purchase_order } : {});
}
