import { z } from "zod";
import { log } from "../../../platform/telemetry/log.ts";
import type { Address } from "../../../shop/addresses/address.ts";
import type { VariantQuantity } from "../../../shop/catalogue/prices.ts";
import type { Freight } from "../../../shop/order-request.ts";
import { sum, toDecimal } from "../../../values/money.ts";
import type { PayoutOutcome } from "../../provider.ts";
import { ShopifyError } from "../errors.ts";
import { openShop, type Shop, type Shopify } from "../shop.ts";
import { minorOf } from "../values.ts";
import { chooseDraft, completeDraft, done, placedSchema } from "./drafts.ts";
import { AMOUNT, amountSchema } from "./live-order.ts";
import { noteFor, tagFor } from "./marks.ts";
import { shopAddressOf } from "./places.ts";
import { lastOrderInShop, purchaserFor } from "./purchaser.ts";
import type { Contract, ShopStep } from "./step.ts";

const READ = `query NewOrder($id: ID!) {
  draftOrder(id: $id) { ready invoiceUrl paymentTerms { paymentTermsName } lineItemsSubtotalPrice { ${AMOUNT} } order { name } }
}`;
const draftSchema = placedSchema.extend({
  ready: z.boolean(),
  invoiceUrl: z.url({ protocol: /^https$/ }).nullable(),
  paymentTerms: z.object({}).nullable(),
  lineItemsSubtotalPrice: amountSchema,
});

const VARIANT = "id sku inventoryQuantity inventoryPolicy inventoryItem { tracked }";
const BY_ID = `query Variant($id: ID!) { found: productVariant(id: $id) { ${VARIANT} } }`;
const BY_SKU = `query Variants($query: String!) { found: productVariants(first: 25, query: $query) { nodes { ${VARIANT} } } }`;
const variantSchema = z.object({
  id: z.string(),
  sku: z.string().nullable(),
  inventoryQuantity: z.number().nullable(),
  inventoryPolicy: z.string(),
  inventoryItem: z.object({ tracked: z.boolean() }),
});

const CALCULATE = `mutation Price($input: DraftOrderInput!) {
  draftOrderCalculate(input: $input) { calculatedDraftOrder {
    lineItems { variant { id } originalUnitPriceSet { ${AMOUNT} } }
    availableShippingRates { title price { amount currencyCode } }
  } userErrors { message } }
}`;
const calculatedSchema = z.object({
  lineItems: z.array(
    z.object({ variant: z.object({ id: z.string() }).nullable(), originalUnitPriceSet: amountSchema }),
  ),
  availableShippingRates: z.array(
    z.object({ title: z.string(), price: z.object({ amount: z.string(), currencyCode: z.string() }) }),
  ),
});
const pricedSchema = z.object({ draftOrderCalculate: z.object({ calculatedDraftOrder: calculatedSchema.nullable() }) });

/** What the shop asks of this buyer for each line, and its cheapest freight. It creates nothing. Null if it won't say. */
export async function priceInShop(
  shopify: Shopify,
  merchantId: string,
  {
    customerId,
    lines,
    address,
    currency,
  }: { customerId: string; lines: VariantQuantity[]; address?: Address; currency: string },
): Promise<{ unitMinors: number[]; freight?: Freight } | null> {
  const shop = await openShop(shopify, merchantId);
  const known = await shopify.store.within(merchantId, (tx) => lastOrderInShop(tx, customerId));
  if (!shop || !known?.shop) return null;
  try {
    const [purchaser, ...variants] = await Promise.all([
      purchaserFor(shop, known.shop, address, shop.now()),
      ...lines.map(({ variantId }) => variantInShop(shop, variantId)),
    ]);
    if (!purchaser || variants.some((variant) => !variant)) return null;
    const lineItems = lines.map(({ quantity }, at) => ({ variantId: variants[at]?.id, quantity }));
    const shippingAddress = address && shopAddressOf(address);
    const input = { lineItems, shippingAddress, presentmentCurrencyCode: currency, ...purchaser };
    const draft = (await shop.request(CALCULATE, { input }, pricedSchema)).draftOrderCalculate.calculatedDraftOrder;
    const unitMinors = lineItems.flatMap(
      ({ variantId }) => draft?.lineItems.find(({ variant }) => variant?.id === variantId)?.originalUnitPriceSet ?? [],
    );
    if (!draft || unitMinors.length < lines.length) return null;
    const [freight] = draft.availableShippingRates
      .filter(({ price }) => price.currencyCode === currency)
      .map(({ title, price }) => ({ title, amountMinor: minorOf(price.amount, currency) }))
      .sort((a, b) => a.amountMinor - b.amountMinor);
    return { unitMinors, freight };
  } catch (error) {
    if (!(error instanceof ShopifyError)) throw error;
    log.warn({ merchantId, code: error.code }, "order not priced by its shop");
    return null;
  }
}

/** Completing a draft that has no payment terms would mark it as paid, so such a buyer completes it by paying. */
export const newOrderContract: Contract = {
  async send(step) {
    const made = (await step.soFar())?.plan ?? (await createDraft(step));
    if (typeof made !== "string") return step.giveUpUnseen(made.code);
    return (await outcomeOf(step, made)) ?? completeDraft(step, made);
  },

  async lookUp(step) {
    const id = (await step.soFar())?.plan;
    return id ? outcomeOf(step, id) : null;
  },
};

/** Null when all that is left is to complete it. */
async function outcomeOf(step: ShopStep, id: string): Promise<PayoutOutcome | null> {
  const { draftOrder: draft } = await step.shop.request(READ, { id }, z.object({ draftOrder: draftSchema.nullable() }));
  if (!draft) return step.giveUpUnseen("draft_deleted");
  if (draft.order) return done(draft.order);
  if (!draft.ready) return { status: "pending", reason: "drafting" };
  // The shop prices its own draft. It may know a better price for this buyer, but nobody has agreed to a worse one.
  const approvedMinor = sum(step.payout.sale?.lines.map(({ quantity, unitMinor }) => quantity * unitMinor) ?? []);
  if (draft.lineItemsSubtotalPrice > approvedMinor) return step.giveUp("draft_dearer");
  if (draft.paymentTerms) return null;
  return draft.invoiceUrl
    ? { status: "pending", reason: "awaiting_payment", paymentUrl: draft.invoiceUrl }
    : step.giveUp("draft_refused");
}

async function createDraft(step: ShopStep): Promise<string | { code: string }> {
  const { id, sale, address, currency } = step.payout;
  const shippingAddress = address && shopAddressOf(address);
  if (!sale || !address || !shippingAddress) return { code: "draft_refused" };
  const lineItems: object[] = [];
  for (const { variantId, quantity } of sale.lines) {
    const variant = await variantInShop(step.shop, variantId);
    if (!variant) return { code: "draft_refused" };
    const isLimited = variant.inventoryItem.tracked && variant.inventoryPolicy === "DENY";
    if (isLimited && (variant.inventoryQuantity ?? 0) < quantity) return { code: "short_in_shop" };
    lineItems.push({ variantId: variant.id, quantity });
  }
  const purchaser = await purchaserFor(step.shop, step.order, address, step.payout.createdAt);
  if (!purchaser) return { code: "location_unclear" };
  const marks = { tags: [tagFor(id)], note: noteFor(id) };
  const { freight } = sale;
  const input = {
    lineItems,
    shippingLine: freight && {
      title: freight.title,
      priceWithCurrency: { amount: toDecimal(freight.amountMinor, currency), currencyCode: currency },
    },
    shippingAddress,
    poNumber: sale.purchaseOrder,
    presentmentCurrencyCode: currency,
    ...purchaser,
    ...marks,
  };
  return (await chooseDraft(step, input)) ?? { code: "draft_refused" };
}

/** Our id for a variant is its SKU, or else the shop's own id. A search also finds SKUs that are merely alike. */
async function variantInShop(shop: Shop, id: string): Promise<z.output<typeof variantSchema> | null | undefined> {
  if (id.startsWith("gid://"))
    return (await shop.request(BY_ID, { id }, z.object({ found: variantSchema.nullable() }))).found;
  const shape = z.object({ found: z.object({ nodes: z.array(variantSchema) }) });
  const { nodes } = (await shop.request(BY_SKU, { query: `sku:${JSON.stringify(id)}` }, shape)).found;
  const [variant, another] = nodes.filter(({ sku }) => sku?.trim() === id);
  return another ? null : variant;
}
