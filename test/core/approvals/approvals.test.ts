import { expect, test } from "vitest";
import { proposeException } from "../../../core/actions/refund/staff-amounts.ts";
import { decide } from "../../../core/actions/verbs.ts";
import { linkPerson } from "../../../core/customers/people.ts";
import { choosePayments } from "../../../core/merchants/payments.ts";
import { saveStaff } from "../../../core/merchants/staff.ts";
import { noteOutsideRefunds } from "../../../core/shop/orders.ts";
import { HOUR_MS } from "../../../core/values/dates.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { onServer } from "../../support/postgres.ts";
import { approveAs, mismatchesOf, payOut, refundInFull, requestRefund, statusesOf } from "../../support/refunds.ts";
import { buttonsOf, shown } from "../../support/slack.ts";

const limit = (shop, slackId, limitMinor, rights = ["approve"]) =>
  shop.within((tx) => saveStaff(tx, "cli", { slackId, name: slackId, rights, limitMinor }));

test("promise 11: twenty simultaneous approvals and rejections give one outcome", async () => {
  const shop = await openStore();
  const refund = await requestRefund(shop, "lin", "Please refund QH-1001");
  const approvers = Array.from({ length: 20 }, (_, position) => `UMANY${position}`);
  for (const id of approvers) await limit(shop, id, null);
  const outcomes = await Promise.all(
    approvers.map((id, position) =>
      shop.within((tx) =>
        decide(tx, id, refund.id, position % 2 ? { verdict: "reject", reason: "used" } : { verdict: "approve" }),
      ),
    ),
  );
  await Promise.all(approvers.map(() => payOut(shop, refund)));
  const [winner, ...others] = outcomes.filter((outcome) => outcome !== "already_settled");
  expect(others).toEqual([]);
  expect(await shop.ledger()).toHaveLength(winner === "approved" ? 1 : 0);
});

test("above the threshold it takes two different approvers, however the order is split", async () => {
  const shop = await openStore();
  expect(await refundInFull(shop, "sam", "Please refund the clay pot from QH-2003")).toMatchObject({
    amountMinor: 90_000,
    quorum: 1,
  });
  const second = await requestRefund(shop, "sam", "Please refund the silver strainer from QH-2003");
  expect([await approveAs(shop, "UAPPROVER1", second), await approveAs(shop, "UAPPROVER1", second)]).toEqual([
    "needs_another",
    "already_decided",
  ]);
  await payOut(shop, second);
  expect(await shop.ledger()).toHaveLength(1);
  await approveAs(shop, "UAPPROVER2", second);
  await payOut(shop, second);
  expect((await shop.ledger()).map(({ amount_minor }) => amount_minor)).toEqual([90_000, 70_000]);
});

test("limits and self-approval are checked at the click, and rights again at payout", async () => {
  const shop = await openStore();
  const refund = await requestRefund(shop, "sam", "Please refund QH-2001");
  await limit(shop, "UAPPROVER1", 10_000);
  await shop.within((tx) => linkPerson(tx, "cli", "UADMIN", "sam"));
  expect([await approveAs(shop, "UAPPROVER1", refund), await approveAs(shop, "UADMIN", refund)]).toEqual([
    "over_limit",
    "own_refund",
  ]);
  await approveAs(shop, "UAPPROVER2", refund);
  await limit(shop, "UAPPROVER2", null, []);
  await payOut(shop, refund);
  expect([await shop.ledger(), await statusesOf(shop)]).toEqual([[], ["voided", "pending"]]);
});

test.each(["the click", "payout"])(
  "promise 10: an order that changed is noticed at %s, and quoted again",
  async (moment) => {
    const shop = await openStore();
    const refund = await requestRefund(shop, "lin", "Please refund QH-1001");
    if (moment === "payout") await approveAs(shop, "UAPPROVER1", refund);
    await shop.within((tx) =>
      noteOutsideRefunds(tx, "QH-1001", [{ amountMinor: 900, at: tx.now.toISOString(), reference: "shop-1" }]),
    );
    if (moment === "the click") expect(await approveAs(shop, "UAPPROVER1", refund)).toBe("changed");
    await payOut(shop, refund);
    expect(await shop.ledger()).toEqual([]);
    expect(await shop.refunds()).toMatchObject([{ status: "pending", amountMinor: 12_000 }, { status: "voided" }]);
  },
);

test("the database itself refuses a payout that was not approved", async () => {
  const shop = await openStore();
  const { id } = await requestRefund(shop, "lin", "Please refund QH-1001");
  await shop.owner`update proposals set status = 'approved'`;
  await expect(payOut(shop, { id })).rejects.toThrow();
  expect(await shop.ledger()).toEqual([]);
});

test("a lowered amount is a new card, and the agent does not propose the rest, before or after it is paid", async () => {
  const desk = await openDesk();
  await desk.lin.says("Please refund QH-1001");
  await desk.mei.presses(desk.cards()[0], "refund_lower");
  expect((await desk.mei.submits({ amount: "130", reason: "The lid is chipped" })).body.errors.amount).toContain(
    "below ¥129.00",
  );
  await desk.mei.submits({ amount: "100", reason: "The lid is chipped" });
  expect(desk.lin.lastHeard()).toMatch(/from ¥129.00 to ¥100.00[\s\S]*lid is chipped/);
  await desk.lin.says("Please refund QH-1001");
  await desk.mei.presses(desk.cards()[0], "refund_approve");
  await desk.mei.presses(desk.cards()[1], "refund_approve");
  expect(shown(await desk.lin.asks("Please refund QH-1001"))).toContain("nothing left to refund");
  expect([await desk.ledger(), await statusesOf(desk)]).toEqual([
    [{ order_id: "QH-1001", amount_minor: 10_000 }],
    ["voided", "paid"],
  ]);
});

test("a rejected request is not proposed again without staff", async () => {
  const shop = await openStore();
  const { id } = await requestRefund(shop, "lin", "Please refund QH-1001");
  await shop.within((tx) => decide(tx, "UAPPROVER1", id, { verdict: "reject", reason: "used" }));
  expect(await shop.ask("lin", "Please refund QH-1001")).toMatchObject({ refunds: [], case: { phase: "with_staff" } });
});

test("an exception is marked as one, needs someone else, and cannot pass what was paid", async () => {
  const desk = await openDesk();
  await desk.sam.says("QH-2002 arrived broken");
  const [{ id: caseId }] = await desk.owner`select id from cases`;
  const propose = (amount) =>
    desk.within((tx) =>
      proposeException(tx, "UAPPROVER1", {
        orderId: "QH-2002",
        amount,
        ground: "damage",
        note: "Photo shows a dent",
        caseId,
      }),
    );
  await expect(propose("180.01")).rejects.toThrow("at most ¥180.00");
  const id = await propose("100");
  await desk.settle();
  expect(shown(desk.cards()[0])).toMatch(/Exception: refund ¥100.00[\s\S]*Damaged goods[\s\S]*Photo shows a dent/);
  expect(await approveAs(desk, "UAPPROVER1", { id })).toBe("own_exception");
  await desk.omar.presses(desk.cards()[0], "refund_approve");
  expect(desk.sam.lastHeard()).toContain("¥100.00 for order QH-2002 has been paid");
  await expect(propose("80.01")).rejects.toThrow("at most ¥80.00");
  expect(await mismatchesOf(desk)).toEqual([]);
});

test("a manual refund is claimed by one person, chased, and called paid only with its reference", async () => {
  const desk = await openDesk();
  await desk.within((tx) => choosePayments(tx, "cli", { provider: "manual" }));
  await desk.lin.says("Please refund QH-1001");
  const card = () => desk.cards()[0];
  await desk.mei.presses(card(), "refund_approve");
  await desk.mei.presses(card(), "payout_claim");
  await desk.omar.presses(card(), "payout_claim");
  await expect.poll(() => desk.omar.lastHeard()).toContain("Someone else is already paying");
  await desk.omar.presses(card(), "payout_record");
  expect((await desk.omar.submits({ reference: "ALIPAY-2" })).body.errors.reference).toContain(
    "Only the person who claimed",
  );

  desk.clock.aheadMs = 25 * HOUR_MS;
  await desk.runJob("tend");
  expect(desk.mei.lastHeard()).toContain("not recorded as paid or done yet");
  expect(desk.lin.lastHeard()).toContain("not confirmed yet");
  await desk.mei.presses(card(), "payout_record");
  await desk.mei.submits({ reference: "ALIPAY-1" });
  expect(desk.lin.lastHeard()).toContain("has been paid. Receipt: ALIPAY-1.");
  expect([buttonsOf(card()), await mismatchesOf(desk)]).toEqual([[], []]);
});

test.each([
  ["edited", "update payouts set amount_minor = 1", ["not_as_proposed", "provider_disagrees"]],
  [
    "edited along with its proposal and the ledger",
    "update payouts set amount_minor = 1; update proposals set amount_minor = 1; update simulated_ledger set amount_minor = 1",
    ["digest_differs"],
  ],
  ["removed", "delete from payouts", ["payout_missing", "unknown_to_us"]],
  ["stripped of its approval", "delete from decisions", ["approvals_missing"]],
  [
    "added",
    `set session_replication_role = replica;
    insert into payouts (merchant_id, proposal_id, order_id, provider, status, amount_minor, currency, send_by, created_at, paid_at, receipt_id)
    select merchant_id, id, order_id, provider, 'paid', amount_minor, currency, now(), now(), now(), 'X' from proposals where status = 'pending'`,
    ["not_as_proposed", "approvals_missing", "provider_disagrees"],
  ],
])("verify catches a payout %s by hand", async (_how, statement, codes) => {
  const shop = await openStore();
  await refundInFull(shop, "lin", "Please refund QH-1001");
  await requestRefund(shop, "lin", "Please refund QH-1002");
  expect(await mismatchesOf(shop)).toEqual([]);
  await onServer(shop.url, statement);
  expect(await mismatchesOf(shop)).toEqual(codes);
});

test("verify turns its pages, and misses nothing on any of them", async () => {
  const shop = await openStore();
  await refundInFull(shop, "lin", "Please refund QH-1001");
  const id = "md5(n::text)::uuid";
  const copies = (table, changes) => `insert into ${table}
    select (jsonb_populate_record(null::${table}, to_jsonb(one) || jsonb_build_object(${changes}))).*
    from ${table} one, generate_series(1, 1100) n;`;
  await onServer(
    shop.url,
    `set session_replication_role = replica;
    ${copies("proposals", `'id', ${id}`)}
    ${copies("decisions", `'proposal_id', ${id}`)}
    ${copies("payouts", `'id', ${id}, 'proposal_id', ${id}, 'receipt_id', 'R' || n`)}
    ${copies("simulated_ledger", `'key', ${id}, 'receipt_id', 'R' || n`)}
    update simulated_ledger set key = 'stray ' || receipt_id where receipt_id like 'R%00'`,
  );
  expect(await mismatchesOf(shop)).toEqual([
    ...Array(11).fill("provider_disagrees"),
    ...Array(11).fill("unknown_to_us"),
  ]);
});
