import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { KINDS } from "../../../core/actions/kinds.ts";
import { offering } from "../../../core/agent/tools/request-tools.ts";
import { tools } from "../../../core/agent/tools/tools.ts";
import { evidenceFor } from "../../../core/approvals/card/evidence.ts";
import { keepDeadlines } from "../../../core/approvals/deadlines.ts";
import { decide } from "../../../core/approvals/decisions.ts";
import { newOrderOf } from "../../../core/approvals/digest.ts";
import { claimPayout, settleByHand } from "../../../core/approvals/execution/by-staff.ts";
import { carryOut } from "../../../core/approvals/execution/carry-out.ts";
import { payoutStep } from "../../../core/approvals/kind.ts";
import { draftProposal, rivalOf, submitProposal } from "../../../core/approvals/proposals.ts";
import { recheckActions } from "../../../core/approvals/recheck.ts";
import { actionsOnOrder, findAction } from "../../../core/approvals/records.ts";
import { findCase, openCase } from "../../../core/cases/cases.ts";
import { speakerFor } from "../../../core/customers/people.ts";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { saveStaff } from "../../../core/merchants/staff.ts";
import { lockOrder } from "../../../core/shop/lookups.ts";
import { DAY_MS } from "../../../core/values/dates.ts";
import { defaultProviders } from "../../../core/worker.ts";
import { calls } from "../../support/claude.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { mismatchesOf, requestRefund, toldIn } from "../../support/refunds.ts";
import { shown } from "../../support/slack.ts";

/** Staff swap the goods, and then any difference goes back. */
const swap = {
  groundsNow: async (_tx, order, { provider }) => ({ facts: { status: order.status }, revisionId: null, provider }),
  planAgain: async (_tx, order) => () => ({ text: `No swap now that it is ${order.status}.` }),
  describe: async (_tx, order, { terms }) => ({
    heading: `Swap ${order.id}`,
    approve: "Swap it",
    workings: { title: "Asked", lines: [`To ${terms.to}`] },
    warnings: [],
    rule: "exchange",
  }),
  statusLine: (_order, { status }) => `The swap is ${status}.`,
  currentStep: ({ step, provider }) => payoutStep(step === 0 ? "manual" : provider),
  handOffs: { expired: "action_expired", review: "action_review" },
};

async function openShopWith(kind) {
  const kinds = { ...KINDS, swap: kind };
  const shop = await openStore();
  const propose = (orderId, own) =>
    shop.within(async (tx) => {
      const order = await lockOrder(tx, orderId);
      const { customerId, status } = order;
      const { id: caseId } = await openCase(tx, (await speakerFor(tx, { customerId })).id);
      const terms = { actionKind: "swap", kind: "colour", customerId, facts: { status }, terms: { to: "blue" } };
      const stated = { ...terms, caseId, revisionId: null, requestedAt: tx.now, provider: "simulated", ...own };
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
  const find = (id) => shop.within((tx) => findAction(tx, id));
  const statusOf = async (id) => (await find(id)).status;
  const lastTold = async (id) => (await toldIn(shop, await find(id))).at(-1);
  const handOffOf = async (id) => {
    const { caseId } = await find(id);
    return (await shop.within((tx) => findCase(tx, caseId))).handOffReason;
  };
  const recheck = (orderId) => recheckActions(kinds, shop.store, "qinghe", orderId);
  return { shop, kinds, propose, approve, run, doByHand, statusOf, lastTold, handOffOf, recheck };
}

test("another kind runs on the same rails: beside a refund, by staff, with goods' value and a difference", async () => {
  const { shop, propose, approve, run, doByHand, statusOf } = await openShopWith(swap);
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

test("its own words are on the card, it is planned again when its order changes, and it expires to staff", async () => {
  const afterOrderChange = vi.fn(async () => {});
  const { shop, kinds, propose, statusOf, lastTold, handOffOf, recheck } = await openShopWith({
    ...swap,
    afterOrderChange,
  });
  const [outdated, ignored] = [await propose("QH-2004"), await propose("QH-1002")];
  expect((await shop.within((tx) => evidenceFor(kinds, tx, outdated, "en"))).description).toMatchObject({
    heading: "Swap QH-2004",
    workings: { lines: ["To blue"] },
  });
  await shop.owner`update orders set status = 'shipped' where id = 'QH-2004'`;
  await recheck("QH-2004");
  expect([await statusOf(outdated), await lastTold(outdated)]).toEqual(["voided", "No swap now that it is shipped."]);
  expect(afterOrderChange).toHaveBeenCalledExactlyOnceWith(expect.anything(), "QH-2004");

  shop.clock.aheadMs += 30 * DAY_MS;
  await keepDeadlines(kinds, shop.store, "qinghe");
  expect([await lastTold(ignored), await handOffOf(ignored)]).toEqual([
    expect.stringContaining("The swap is expired."),
    "action_expired",
  ]);
});

test("its own steps are looked up after a lost answer, recorded once, confirmed by the order, and stopped by an obstacle", async () => {
  const [sent, recorded] = [[], []];
  const steps = [
    {
      provider: "simulated",
      async execute({ payout }) {
        sent.push(payout.id);
        throw new Error("The answer was lost");
      },
      lookUp: async ({ payout }) => (sent.includes(payout.id) ? { status: "paid", receiptId: "SWAP-1" } : null),
      recordDone: async (_tx, order, receiptId) => recorded.push(`${order.id} ${receiptId}`),
    },
    {
      ...payoutStep("manual"),
      shownIn: (order) => order.purchaseOrder ?? undefined,
      obstacle: async (_tx, order) => (order.id === "QH-1002" ? "sold_out" : undefined),
    },
  ];
  const { shop, propose, approve, run, statusOf, lastTold, handOffOf, recheck } = await openShopWith({
    ...swap,
    currentStep: ({ step }) => steps[step],
  });
  const inSteps = { provider: "manual", steps: 2 };
  const [done, stopped] = [await propose("QH-1001", inSteps), await propose("QH-1002", inSteps)];
  for (const id of [done, stopped]) {
    await approve("UAPPROVER1", id);
    for (const _turn of ["send", "look up", "next step"]) await run(id);
  }
  expect([sent.length, recorded]).toEqual([2, ["QH-1001 SWAP-1", "QH-1002 SWAP-1"]]);
  expect([await statusOf(done), await statusOf(stopped), await handOffOf(stopped)]).toEqual([
    "paying",
    "failed",
    "action_review",
  ]);
  await shop.owner`update orders set purchase_order = 'PO-1' where id = 'QH-1001'`;
  await recheck("QH-1001");
  expect(await lastTold(done)).toBe("The swap is paid.");
});

/** Free samples: on no order, decided by those who edit policy, and by two of them above three. */
const sample = {
  ...swap,
  authority: { right: "edit_policy", isLimited: false, twoApproversAbove: () => 3, worth: (own) => own.orderedMinor },
  groundsNow: async () => ({ facts: {}, revisionId: null, provider: "manual" }),
  describe: async (_tx, _none, { terms }) => ({
    heading: `${terms.request.count} samples`,
    approve: "Send them",
    workings: { title: "Asked", lines: [] },
    warnings: [],
    rule: "window",
  }),
  statusLine: (_none, { status }) => `The samples are ${status}.`,
  recount: ({ terms }) => [`${terms.request.count} of them`],
  published: ({ terms }) => ({ items: [{ itemId: "sample", quantity: terms.request.count, variantId: null }] }),
  requests: {
    tools: {
      propose_sample: {
        description: "Offer samples.",
        shape: { count: z.int() },
        read: ({ count }) => ({ kind: "sample", orderId: null, count }),
      },
    },
    unlessOn: ({ count }) => (count > 99 ? "change" : undefined),
    prepare: async (_store, _merchantId, _asker, request) => ({ ...request, from: "the depot" }),
    join: (earlier, later) => ({ ...later, count: earlier.count + later.count }),
    isSameMatter: () => true,
    label: ({ count }) => String(count),
    topic: () => ({ procedure: "delivery", intent: "human/order" }),
    form: async (_tx, _reader, request) => ({
      ...{ title: "Samples", submit: "Go on", intro: "How many?" },
      fields: [{ id: "count", label: "Count", range: [1, 9] }],
      review: async ({ count }) => ({ request: { ...request, count: Number(count) } }),
    }),
    async quote(tx, { reader: { customerId } }, request) {
      const token = String(request.count);
      const buttons = [
        { kind: "confirm", request, token, label: "Yes" },
        { kind: "form", request, label: "Edit" },
      ];
      const submit = async (caseId) => {
        const merchant = await currentMerchant(tx);
        const own = { actionKind: "sample", kind: "sample", terms: { request }, orderedMinor: request.count };
        const stated = { ...own, ...(await sample.groundsNow()), customerId, caseId, requestedAt: tx.now };
        const subject = newOrderOf({ merchantId: merchant.id, customerId, currency: merchant.currency });
        await submitProposal(tx, "agent", draftProposal(merchant, subject, stated, tx.now, sample));
        return { statusLines: ["The samples are pending."] };
      };
      const news = { text: `${request.count} samples from ${request.from}?`, buttons };
      return { tell: async () => ({ stage: "offered", news }), offer: { token, submit } };
    },
  },
};

test("a kind that is only in the list goes from its tool, by its form and its approvers, to a receipt", async () => {
  KINDS.sample = sample;
  tools.propose_sample = offering(sample.requests.tools.propose_sample);
  onTestFinished(() => void (delete KINDS.sample && delete tools.propose_sample));
  const twice = [1, 2].map((count) => calls("propose_sample", { count }));
  const desk = await openDesk({ model: () => ({ ...twice[0], content: twice.flatMap(({ content }) => content) }) });
  const { lin, mei, omar, support, cards, within, owner } = desk;
  const key = await within(async (tx) => {
    for (const slackId of ["UAPPROVER2", "USUPPORT"])
      await saveStaff(tx, "cli", { slackId, name: slackId, rights: ["edit_policy"], limitMinor: 1 });
    return issueApiKey(tx, "cli", "ERP");
  });

  const first = await lin.asks("A sample please, and two more");
  expect(shown(first)).toContain("3 samples from the depot?");
  expect(await owner`select procedure from cases`).toEqual([{ procedure: "delivery" }]);
  await lin.presses(first, "action_form");
  expect((await lin.submits({ count: "10" })).body.errors.count).toContain("1 to 9");
  await lin.submits({ count: "4" });
  const edited = lin.fromBot().at(-1);
  await lin.presses(first, "action_confirm");
  expect(cards(), "the first read-back gave way").toEqual([]);
  await lin.presses(edited, "action_confirm");
  expect(shown(cards()[0])).toContain("4 samples");

  const statuses = [];
  for (const approver of [mei, omar, support]) {
    await approver.presses(cards()[0], "action_approve");
    statuses.push((await owner`select status from proposals`)[0].status);
  }
  expect(statuses, "its own right, its own threshold, and no limit").toEqual(["pending", "pending", "paying"]);
  const listed = await fetch(`${desk.origin}/api/v1/actions`, { headers: { authorization: `Bearer ${key}` } });
  expect((await listed.json()).actions).toMatchObject([{ kind: "sample", items: [{ quantity: 4 }] }]);
  await omar.presses(cards()[0], "payout_claim");
  await omar.presses(cards()[0], "payout_record");
  await omar.submits({ reference: "BOX-1" });
  expect(lin.lastHeard()).toContain("The samples are paid.");

  desk.claude.model = () => calls("propose_sample", { count: 100 });
  await desk.sam.asks("A hundred samples please");
  expect(cards("CTRIAGE"), "what it will not take goes to staff").toHaveLength(1);
});
