import { numberKey } from "../../../shop/order-numbers.ts";
import { lastWordsIn } from "../../request/request.ts";
import type { Prompt } from "../prompt.ts";
import { countsIn } from "../reading/counts.ts";
import { REPEATS } from "../reading/cues.ts";
import { strangeWordsIn } from "../reading/goods.ts";
import { PURCHASE_ORDER } from "../reading/order-lines.ts";
import { calling, type Part } from "./part.ts";

/** A plain list of goods, or an order named as it stands, is read back. The rest is a form. */
export function aboutOrdering({ ask, orders: [order, another], records, hints, request }: Prompt): Part | undefined {
  if (ask.intent !== "human/order" || !records.kinds.includes("order") || !records.isLinked) return undefined;
  if (ask.certainty < 0.5 && ask.isQuestion) return undefined;
  const saysMore = countsIn(ask.text).counts.some((count) => count > 1) || strangeWordsIn(ask.text).length > 0;
  const [isNamed, repeats] = [order && hints.mentions.length > 0, REPEATS.test(ask.text)];
  // A number for an order that stands may change it.
  if (isNamed && saysMore && !repeats) return undefined;
  // A correction keeps the number that was given. Another order does not.
  const begun = hints.before?.intent === ask.intent && !isNamed && !repeats ? lastWordsIn(request) : "";
  const [, given, number = given] = PURCHASE_ORDER.exec(`${ask.written}\n${begun}`) ?? [];
  const purchaseOrder = number && numberKey(number) !== order?.purchaseOrderKey ? number : undefined;
  // Any further number would be left out of the order unseen.
  const isLeftOut = hints.mentions.filter(({ looksLikeOrder }) => looksLikeOrder).length > (purchaseOrder ? 2 : 1);
  const like = isNamed && !another && !saysMore && !isLeftOut ? order?.orderId : undefined;
  return calling("propose_order", { items: hints.lines, like_order_id: like, purchase_order: purchaseOrder });
}
