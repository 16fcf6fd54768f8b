import { expect, test } from "vitest";
import { saveCustomers } from "../../../../core/customers/customers.ts";
import { choosePayments } from "../../../../core/merchants/payments.ts";
import { shopBeside } from "../../../support/connected-shop.ts";
import { openDesk, openStore } from "../../../support/desk.ts";
import { mismatchesOf } from "../../../support/refunds.ts";
import { signIn } from "../../../support/site.ts";
import { shown } from "../../../support/slack.ts";

test("a merchant goes from credentials to a refund that shows in Shopify's order", async () => {
  const base = await openStore();
  const { remote } = await shopBeside(base, { currency: "CNY" });
  await base.within(async (tx) => {
    await choosePayments(tx, "cli", { provider: null });
    await saveCustomers(tx, [{ id: "lin", email: "ann@example.com" }]);
  });
  const lines = [{ sku: "POT", title: "Teapot", price: 12_900, quantity: 2 }];
  const order = remote.addOrder({ name: "#7001", lines, shipping: 1200 });
  const desk = await openDesk({ shop: base, shopifyUrl: remote.origin });
  const { domain, clientId, clientSecret } = remote;
  await (await signIn(desk, "UADMIN")).post("/admin/settings/shopify/connect", { domain, clientId, clientSecret });
  await desk.settle();

  // No sync has seen this, so only reading the order again keeps it out of Lin's answer.
  remote.admin.refund(order, { lines: { POT: 1 } });
  await desk.lin.asks("Please refund order #7001");
  expect(desk.lin.fromBot().map(shown)).toEqual([expect.stringContaining("request of ¥141.00")]);
  expect(desk.cards().map(shown)).toEqual([expect.stringMatching(/goes back through Shopify[\s\S]*\/admin\/orders\//)]);
  expect(order.cancelledAt).toBeNull();

  await desk.mei.presses(desk.cards()[0], "refund_approve");
  expect(remote.books(order)).toMatchObject({ refunded: 27_000, net: 0 });
  expect(order.cancelledAt).not.toBeNull();
  expect(desk.lin.lastHeard()).toContain(`has been paid. Receipt: ${order.refunds.at(-1).id.split("/").at(-1)}.`);
  expect(await mismatchesOf(desk)).toEqual([]);
});
