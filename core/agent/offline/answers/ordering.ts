import { numberKey } from "../../../shop/order-numbers.ts";
import type { Prompt } from "../prompt.ts";
import { countsIn } from "../reading/counts.ts";
import { REPEATS } from "../reading/cues.ts";
import { strangeWordsIn } from "../reading/goods.ts";
import { calling, type Part } from "./part.ts";

const PURCHASE_ORDER = /(?:\bPO|purchase order|采购单)(?: number| is|[ #:：号是写为用])+([a-z-]*\d[\w-]*)/i;

/** Goods and quantities are never read from words. An order named as it stands is read back, and the rest is a form. */
export function aboutOrdering({ ask, orders: [order, another], records, hints, request }: Prompt): Part | undefined {
  if (ask.intent !== "human/order" || !records.kinds.includes("order") || !records.isLinked) return undefined;
  if (ask.certainty < 0.5 && ask.isQuestion) return undefined;
  const saysMore = countsIn(ask.text).counts.some((count) => count > 1) || strangeWordsIn(ask.text).length > 0;
  const [isNamed, repeats] = [order && hints.mentions.length > 0, REPEATS.test(ask.text)];
  // A number for an order that stands may change it.
  if (isNamed && saysMore && !repeats) return undefined;
  // A correction keeps the number that was given. Another order does not.
  const goesOn = hints.before?.intent === ask.intent && !isNamed && !repeats;
  const begun = goesOn && request.history.findLast(({ from }) => from === "customer");
  const [, number] = PURCHASE_ORDER.exec(`${ask.written}\n${begun ? begun.text : ""}`) ?? [];
  const purchaseOrder = number && numberKey(number) !== order?.purchaseOrderKey ? number : undefined;
  // Any further number would be left out of the order unseen.
  const isLeftOut = hints.mentions.filter(({ looksLikeOrder }) => looksLikeOrder).length > (purchaseOrder ? 2 : 1);
  const like = isNamed && !another && !saysMore && !isLeftOut ? order?.orderId : undefined;
  return calling("propose_order", { like_order_id: like, purchase_order: purchaseOrder });
}
