import { expect, test } from "vitest";
import { proposeException } from "../../../core/actions/refund/staff-amounts.ts";
import { evidenceFor } from "../../../core/actions/verbs.ts";
import { choosePayments } from "../../../core/merchants/payments.ts";
import { saveOrder } from "../../../core/shop/saving/upsert.ts";
import { actionNow, confirm, doByHand, mugOrder, NEW_ADDRESS } from "../../support/changes.ts";
import { openStore } from "../../support/desk.ts";
import { approveAs, payOut, requestRefund, statusesOf, toldIn } from "../../support/refunds.ts";
import { STRIPE_KEY } from "../../support/stripe.ts";

const cardOf = async (shop, { id }, language = "en") =>
  (await shop.within((tx) => evidenceFor(tx, id, language))).description;

test("at a Stripe merchant, a card payment goes back through Stripe and an Alipay one by hand", async () => {
  const shop = await openStore();
  await shop.within(async (tx) => {
    await choosePayments(tx, "cli", { provider: "stripe", stripeKey: STRIPE_KEY });
    await saveOrder(tx, { ...mugOrder("QH-7001"), paymentReference: "pi_1" });
    await saveOrder(tx, { ...mugOrder("QH-7002"), paymentMethod: "Alipay", transactionNumber: "2026122922001" });
  });
  const byCard = await requestRefund(shop, "lin", "Please refund QH-7001");
  expect((await cardOf(shop, byCard)).workings.lines.at(-1)).toContain("through Stripe");

  const byAlipay = await requestRefund(shop, "lin", "Please refund QH-7002");
  expect((await cardOf(shop, byAlipay, "zh")).workings.lines.slice(-3)).toEqual([
    "款项由员工手工退回。",
    "支付方式：Alipay",
    "交易流水号：2026122922001",
  ]);
  await approveAs(shop, "UAPPROVER1", byAlipay);
  await payOut(shop, byAlipay);
  await doByHand(shop, byAlipay, "ALI-9");
  expect(await actionNow(shop, byAlipay)).toMatchObject({ status: "paid", provider: "manual" });
});

test("a dispute stops an approved refund and any change, and warns whoever approves an exception", async () => {
  const shop = await openStore();
  await shop.within((tx) => saveOrder(tx, mugOrder("QH-7001")));
  const refund = await requestRefund(shop, "lin", "Please refund QH-7001");
  await approveAs(shop, "UAPPROVER1", refund);
  await shop.owner`update orders set disputed = true where id = 'QH-7001'`;
  await payOut(shop, refund);
  expect([await statusesOf(shop), await shop.ledger()]).toEqual([["voided"], []]);
  expect((await toldIn(shop, refund)).at(-1)).toContain("has been disputed, so a person");

  const { quote } = await confirm(shop, { kind: "address_change", orderId: "QH-7001", address: NEW_ADDRESS });
  expect(quote.result).toEqual({ outcome: "review", review: "disputed" });
  const exception = { orderId: "QH-7001", amount: "10", ground: "goodwill", note: "Agreed with the buyer" };
  const id = await shop.within((tx) => proposeException(tx, "USUPPORT", exception));
  expect((await cardOf(shop, { id })).warnings).toEqual([expect.stringContaining("disputed this payment")]);
});
