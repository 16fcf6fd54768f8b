import { numberKey } from "../../../shop/order-numbers.ts";
import { lastWordsIn } from "../../request/request.ts";
import type { Prompt } from "../prompt.ts";
import { CLEAR } from "../reading/asks.ts";
import { countsIn } from "../reading/counts.ts";
import { POLITE, REPEATS } from "../reading/cues.ts";
import { strangeWordsIn } from "../reading/goods.ts";
import { purchaseOrderIn } from "../reading/order-lines.ts";
import { calling, type Part } from "./part.ts";

const ORDERS_NOTHING = /(?:n['’]?t|not) (?:order|send|ship)\b|\b(?:used|resent|replaced)\b|[别不][要用]?[订发下]|还剩/i;

/** A plain list of goods, or an order named as it stands, is read back. The rest is a form. */
export function aboutOrdering({ ask, orders: [order, another], records, hints, request }: Prompt): Part | undefined {
  if (ask.intent !== "human/order" || !records.kinds.includes("order") || !records.isLinked) return undefined;
  if (hints.basket)
    return calling("propose_order", { items: hints.basket.lines, purchase_order: hints.basket.purchaseOrder });
  const [isNamed, repeats] = [order && hints.mentions.length > 0, REPEATS.test(ask.text)];
  const isDoubted = (ask.certainty < CLEAR && !(isNamed && repeats)) || (ask.isQuestion && !POLITE.test(ask.text));
  if (isDoubted || ORDERS_NOTHING.test(ask.text)) return undefined;
  const saysMore = countsIn(ask.text).counts.some((count) => count > 1) || strangeWordsIn(ask.text).length > 0;
  // A number for an order that stands may change it.
  if (isNamed && saysMore && !repeats) return undefined;
  // A correction keeps the number that was given. Another order does not.
  const begun = hints.before?.intent === ask.intent && !isNamed && !repeats ? lastWordsIn(request) : "";
  const number = purchaseOrderIn(`${ask.written}\n${begun}`);
  const purchaseOrder = number && numberKey(number) !== order?.purchaseOrderKey ? number : undefined;
  // Any further number would be left out of the order unseen.
  const isLeftOut = hints.mentions.filter(({ looksLikeOrder }) => looksLikeOrder).length > (purchaseOrder ? 2 : 1);
  const like = isNamed && !another && !saysMore && !isLeftOut ? order?.orderId : undefined;
  return calling("propose_order", { like_order_id: like, purchase_order: purchaseOrder });
}
