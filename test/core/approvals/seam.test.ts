import { expect, test } from "vitest";
import { KINDS } from "../../../core/actions/kinds.ts";
import { decide } from "../../../core/approvals/decisions.ts";
import { claimPayout, settleByHand } from "../../../core/approvals/execution/by-staff.ts";
import { carryOut } from "../../../core/approvals/execution/carry-out.ts";
import { payoutStep } from "../../../core/approvals/kind.ts";
import { draftProposal, rivalOf, submitProposal } from "../../../core/approvals/proposals.ts";
import { actionsOnOrder, findAction } from "../../../core/approvals/records.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { lockOrder } from "../../../core/shop/lookups.ts";
import { defaultProviders } from "../../../core/worker.ts";
import { openStore } from "../../support/desk.ts";
import { mismatchesOf, requestRefund } from "../../support/refunds.ts";

/** Staff swap the goods, and then any difference goes back. */
const swap = {
  groundsNow: async (_tx, order, { provider }) => ({ facts: { status: order.status }, revisionId: null, provider }),
  statusLine: (_order, { status }) => `The swap is ${status}.`,
  currentStep: ({ step, provider }) => payoutStep(step === 0 ? "manual" : provider),
};
const kinds = { ...KINDS, swap };

test("another kind runs on the same rails: beside a refund, by staff, with goods' value and a difference", async () => {
  const shop = await openStore();
  const propose = (orderId, own) =>
    shop.within(async (tx) => {
      const order = await lockOrder(tx, orderId);
      const { customerId, status } = order;
      const terms = { actionKind: "swap", kind: "colour", customerId, facts: { status }, terms: { to: "blue" } };
      const stated = { ...terms, caseId: null, revisionId: null, requestedAt: tx.now, ...own };
      const proposal = draftProposal(await currentMerchant(tx), order, stated, tx.now);
      await submitProposal(tx, "cli", proposal);
      return proposal.id;
    });
  const approve = (staffId, id) => shop.within((tx) => decide(kinds, tx, staffId, id, { verdict: "approve" }));
  const run = (id) => carryOut(kinds, shop.store, defaultProviders(shop.store), "qinghe", id);
  const doByHand = async (id) => {
    await run(id);
    await shop.within((tx) => claimPayout(kinds, tx, "UAPPROVER1", id));
    await shop.within((tx) => settleByHand(kinds, tx, "UAPPROVER1", id, "ERP-1"));
  };
  const statusOf = async (id) => (await shop.within((tx) => findAction(tx, id))).status;

  const refund = await requestRefund(shop, "lin", "Please refund QH-1001");
  const onOrder = await shop.within((tx) => actionsOnOrder(tx, "QH-1001"));
  const rivalFor = (lines) => rivalOf(onOrder, { actionKind: "swap", lines })?.id;
  expect([rivalFor([]), rivalFor(refund.lines)]).toEqual([undefined, refund.id]);
  const free = await propose("QH-1001", { provider: "manual", goodsMinor: 100_001 });
  expect([await approve("UAPPROVER1", free), await approve("UAPPROVER2", free)]).toEqual(["needs_another", "approved"]);
  await doByHand(free);
  expect([await statusOf(free), await statusOf(refund.id), await shop.ledger()]).toEqual(["paid", "pending", []]);

  const cheaper = await propose("QH-1002", { provider: "simulated", amountMinor: 900, steps: 2 });
  await approve("UAPPROVER1", cheaper);
  await shop.owner`update proposals set status = 'paying', step = 1 where id = ${cheaper}`;
  await expect(run(cheaper), "the database refuses a skipped step").rejects.toThrow();
  await shop.owner`update proposals set status = 'approved', step = 0 where id = ${cheaper}`;
  await doByHand(cheaper);
  expect([await statusOf(cheaper), await shop.ledger(), await mismatchesOf(shop)]).toEqual(["paying", [], []]);
  await Promise.all([run(cheaper), run(cheaper)]);
  expect([await statusOf(cheaper), await mismatchesOf(shop)]).toEqual(["paid", []]);
  expect(await shop.ledger()).toEqual([{ order_id: "QH-1002", amount_minor: 900 }]);

  await shop.owner`update proposals set terms = '{"to": "red"}' where action_kind = 'swap'`;
  expect(await mismatchesOf(shop)).toEqual(["digest_differs", "digest_differs"]);
});
