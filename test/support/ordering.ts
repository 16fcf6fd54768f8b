import { arrangeRequest, prepareRequest } from "../../core/actions/requests.ts";
import { actionsOfCase } from "../../core/approvals/records.ts";
import { openCase } from "../../core/cases/cases.ts";
import { speakerFor } from "../../core/customers/people.ts";
import { productSchema } from "../../core/shop/catalogue/product.ts";
import { saveProducts } from "../../core/shop/catalogue/save.ts";
import { BLANK_ORDER } from "../../core/shop/order-request.ts";

/** Clamshells by the case in two sizes, of which the large are nearly gone, and lids that are sold no more. */
export function stockPackaging(tx, smallMinor = 4200) {
  const size = (value) => [{ name: "Size", value }];
  const unit = "case of 500";
  const variants = [
    { id: "CLAM-S", options: size("small"), priceMinor: smallMinor, stock: 90, unit },
    { id: "CLAM-L", options: size("large"), priceMinor: 5600, stock: 4, leadDays: 10, unit },
  ];
  const lids = { id: "lids", name: "Lids", variants: [{ id: "LID", priceMinor: 900, stock: 0 }] };
  const products = [{ id: "clam", name: "Clamshell", nameZh: "餐盒", variants }, lids];
  return saveProducts(tx, "cli", productSchema.array().parse(products));
}

export const goods = (quantities) =>
  Object.entries(quantities).map(([variantId, quantity]) => ({ variantId, quantity }));

/** What a customer is told of a wish, in a case of its own unless one is named. With a token, it is confirmed. */
export async function askToOrder(
  shop,
  wish,
  { customerId = "willow", caseId: named = undefined, token = undefined } = {},
) {
  const buyer = await shop.within(async (tx) => {
    const reader = await speakerFor(tx, { customerId });
    return { reader, caseId: named ?? (await openCase(tx, reader.id)).id, language: "en", askedAt: tx.now };
  });
  const request = await prepareRequest(shop.store, "qinghe", buyer, { ...BLANK_ORDER, ...wish });
  return { ...(await shop.within((tx) => arrangeRequest(tx, buyer, request, token))), caseId: buyer.caseId };
}

/** Has it read back and confirms it. Gives the proposal. */
export async function confirmOrder(shop, wish, whose = {}) {
  const { news, caseId } = await askToOrder(shop, wish, whose);
  const { request, token } = news.buttons.find(({ kind }) => kind === "confirm");
  await askToOrder(shop, request, { ...whose, caseId, token });
  return (await shop.within((tx) => actionsOfCase(tx, caseId))).find(({ status }) => status === "pending");
}
