import { carryOut, decide } from "../../core/actions/verbs.ts";
import { verify } from "../../core/approvals/reconciliation/verify.ts";
import { replyText } from "../../core/cases/outbox/notice.ts";
import { repliesOf } from "../../core/cases/outbox/outbox.ts";
import { defaultProviders } from "../../core/worker.ts";

export const approveAs = (shop, approverId, { id }) =>
  shop.within((tx) => decide(tx, approverId, id, { verdict: "approve" }));

export const payOut = (shop, { id }, stripeUrl = undefined) =>
  carryOut(shop.store, defaultProviders(shop.store, stripeUrl), "qinghe", id);

export async function requestRefund(shop, customer, text) {
  return (await shop.ask(customer, text)).refunds[0];
}

export async function refundInFull(shop, customer, text) {
  const refund = await requestRefund(shop, customer, text);
  await approveAs(shop, "UAPPROVER1", refund);
  await payOut(shop, refund);
  return refund;
}

export const statusesOf = async (shop) => (await shop.refunds()).map(({ status }) => status).reverse();

export const toldIn = (shop, { caseId }) =>
  shop.within(async (tx) => (await repliesOf(tx, caseId)).map(({ body }) => replyText(body)));

export async function mismatchesOf(shop, stripeUrl = undefined) {
  return (await verify(shop.store, defaultProviders(shop.store, stripeUrl), "qinghe")).mismatches.map(
    ({ code }) => code,
  );
}
