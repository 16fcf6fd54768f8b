import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { saveCustomers } from "../../../core/customers/customers.ts";
import { createMerchant } from "../../../core/merchants/merchants.ts";
import { choosePayments } from "../../../core/merchants/payments.ts";
import { convert } from "../../../core/policies/import/conversion.ts";
import { startDraft } from "../../../core/policies/revisions/drafts.ts";
import { publish } from "../../../core/policies/revisions/publication.ts";
import { orderSchema } from "../../../core/shop/order.ts";
import { saveOrder } from "../../../core/shop/saving/upsert.ts";
import { DAY_MS, later } from "../../../core/values/dates.ts";

const fileOf = (shop, name = "") => new URL(`${shop}/${name}`, import.meta.url);
const rowsOf = (shop, name) =>
  readFileSync(fileOf(shop, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));

/** A row is what is wanted, the customer, and the messages with ⏎ between them. The last reply is judged. */
export function conversationsOf(shop) {
  return rowsOf(shop, "conversations.tsv").map(([wanted, customerId, said]) => ({
    wanted,
    customerId,
    messages: said.split(" ⏎ "),
  }));
}

/** Creates a fictional shop from its folder's policies, which are Markdown, and orders. Gives its merchant id. */
export async function openShop(store, shop) {
  if (shop === "demo") return "qinghe";
  const names = readdirSync(fileOf(shop)).filter((name) => name.endsWith(".policy"));
  const policies = await Promise.all(
    names.map((name) => convert(`${name}.md`, readFileSync(fileOf(shop, name)), "utf-8")),
  );
  await store.within(basename(shop), async (tx) => {
    await createMerchant(tx, "cli", { currency: "USD", timeZone: "UTC" });
    await choosePayments(tx, "cli", { provider: "simulated" });
    for (const { policyId, document } of policies)
      await publish(tx, "cli", await startDraft(tx, "cli", policyId, document));
    const orders = rowsOf(shop, "orders.tsv").map((row) => orderOf(row, tx.now));
    await saveCustomers(
      tx,
      [...new Set(orders.map(({ customerId }) => customerId))].map((id) => ({ id })),
    );
    for (const order of orders) await saveOrder(tx, order);
  });
  return basename(shop);
}

function orderOf([id, customerId, state, shipping, goods, extra = ""], now) {
  const [status, days = 0] = state.split(":");
  const { tracking, invoice, po, owed } = Object.fromEntries(extra.split(",").map((each) => each.split(":")));
  const ago = (count) => later(now, -count * DAY_MS).toISOString();
  const items = goods.split(";").map((line, at) => {
    const [name, nameZh, paid, category] = line.replace(/^\d+\*/, "").split("/");
    const quantity = Number(/^(\d+)\*/.exec(line)?.[1] ?? 1);
    return { id: `line-${at}`, name, nameZh, category, quantity, paidMinor: Number(paid) };
  });
  const totalMinor = items.reduce((sum, { paidMinor }) => sum + paidMinor, Number(shipping));
  return orderSchema.parse({
    id,
    customerId,
    status,
    items,
    currency: "USD",
    placedAt: ago(Number(days) + (status === "paid" ? 1 : 3)),
    deliveredAt: status === "delivered" ? ago(days) : null,
    shippingMinor: Number(shipping),
    shipments: tracking ? [{ trackingNumber: tracking }] : [],
    invoice: invoice ? { number: invoice, issuedAt: ago(days), amountMinor: totalMinor } : null,
    purchaseOrder: po,
    ...(owed && { outstandingMinor: Number(owed), paymentDueAt: ago(days - 30) }),
  });
}
