import { expect, test } from "vitest";
import { formFor } from "../../../../core/actions/changes/forms.ts";
import { quoteAction } from "../../../../core/actions/changes/quote.ts";
import { lowerAmount } from "../../../../core/actions/refund/staff-amounts.ts";
import { arrangeRequest } from "../../../../core/actions/requests.ts";
import { decide, evidenceFor, keepDeadlines, withdraw } from "../../../../core/actions/verbs.ts";
import { openCase } from "../../../../core/cases/cases.ts";
import { speakerFor } from "../../../../core/customers/people.ts";
import { changeSettings } from "../../../../core/merchants/merchants.ts";
import { erasePerson } from "../../../../core/privacy/erasure.ts";
import { addressOf } from "../../../../core/shop/addresses/addresses.ts";
import { withRefunded } from "../../../../core/shop/ledger/standing.ts";
import { findOrder } from "../../../../core/shop/lookups.ts";
import { DAY_MS } from "../../../../core/values/dates.ts";
import { changeWords } from "../../../../core/wording/changes/requests.ts";
import {
  actionNow,
  confirm,
  doByHand,
  mugs,
  NEW_ADDRESS,
  publishRules,
  seeThrough,
  shopLedger,
  stockMugs,
} from "../../../support/changes.ts";
import { changing, claiming, exchanging, openMugShop } from "../../../support/mug-shop.ts";
import { approveAs, mismatchesOf, payOut, toldIn } from "../../../support/refunds.ts";

const moving = { kind: "address_change", orderId: "M-1", address: NEW_ADDRESS };

test("a cheaper item is changed once, its difference goes back, and an older import undoes neither", async () => {
  const shop = await openMugShop();
  const address = (await confirm(shop, moving)).proposal;
  const { proposal } = await confirm(shop, changing(1, "SMALL"));
  await payOut(shop, proposal);
  expect(await shopLedger(shop), "nothing is done unapproved").toEqual([]);

  await approveAs(shop, "UAPPROVER1", proposal);
  for (const _step of [0, 1]) await Promise.all([payOut(shop, proposal), payOut(shop, proposal)]);
  await shop.importAgain("M-1");
  await shop.recheck();
  expect(await shop.lines("M-1")).toEqual(["2 RED 20000", "1 PLATE 5000", "1 SMALL 8000"]);
  expect(await shopLedger(shop)).toEqual([{ order_id: "M-1", kind: "item_change", units: mugs(1, "SMALL") }]);
  expect(await shop.ledger()).toEqual([{ order_id: "M-1", amount_minor: 2000 }]);
  expect((await toldIn(shop, proposal)).at(-1)).toMatch(/SIMULATED/);
  expect((await actionNow(shop, address)).status, "a card that it does not outdate stands").toBe("pending");
  const { refundedMinor } = withRefunded(await shop.order("M-1"));
  expect([refundedMinor, (await shop.refundQuote("M-1")).amountMinor]).toEqual([2000, 33_000]);

  const [cancellation] = (await shop.ask("lin", "Please cancel order M-1 and refund it")).refunds;
  expect(cancellation).toMatchObject({ amountMinor: 33_000, earlierMinor: 2000 });
  await approveAs(shop, "UAPPROVER1", cancellation);
  await payOut(shop, cancellation);
  await shop.recheck();
  expect((await shop.ledger()).map(({ amount_minor }) => amount_minor)).toEqual([2000, 33_000]);
  expect([(await actionNow(shop, address)).status, await mismatchesOf(shop)]).toEqual(["voided", []]);
});

test("a dearer item waits for its payment, and is not changed if the order has left meanwhile", async () => {
  const shop = await openMugShop();
  const first = await seeThrough(shop, changing(1, "LARGE"));
  expect([first.status, await shopLedger(shop)]).toEqual(["paying", []]);
  await doByHand(shop, first, "BANK-1");
  await payOut(shop, first);
  await shop.importAgain("M-1");
  expect(await shop.lines("M-1")).toEqual(["2 RED 20000", "1 PLATE 5000", "1 LARGE 13000"]);
  expect((await shop.order("M-1")).totalMinor).toBe(38_000);

  const second = await seeThrough(shop, changing(2, "LARGE"));
  await shop.importAgain("M-1", { status: "shipped" });
  await doByHand(shop, second, "BANK-2");
  await payOut(shop, second);
  expect(await actionNow(shop, second)).toMatchObject({
    status: "failed",
    payout: { failureCode: "order_dispatched" },
  });
  expect([(await shopLedger(shop)).length, await shop.ledger(), await mismatchesOf(shop)]).toEqual([1, [], []]);
});

test("stock and price are checked again, at the confirmation and at the approval", async () => {
  const shop = await openMugShop();
  const request = changing(1, "BLUE");
  const press = (token) =>
    shop.within(async (tx) => {
      const reader = await speakerFor(tx, { customerId: (await findOrder(tx, "M-1")).customerId });
      const asker = { reader, caseId: (await openCase(tx, reader.id)).id, language: "en", askedAt: tx.now };
      return (await arrangeRequest(tx, asker, request, token)).news;
    });
  const [{ token }] = (await press(undefined)).buttons;
  await shop.within((tx) => stockMugs(tx, [], { BLUE: 11_000 }));
  expect((await press(token)).text).toContain("Something has changed");
  await shop.within((tx) => stockMugs(tx));
  await press(token);
  const proposal = await shop.latest("M-1");
  expect((await press(token)).text).toBe(changeWords.en.alreadyOpen);

  await shop.within((tx) => stockMugs(tx, ["BLUE"]));
  expect(await approveAs(shop, "UAPPROVER1", proposal)).toBe("changed");
  expect((await toldIn(shop, proposal)).at(-1)).toMatch(/sold out|售罄/);

  await shop.within((tx) => stockMugs(tx));
  await confirm(shop, request);
  await shop.within((tx) => stockMugs(tx, [], { BLUE: 11_000 }));
  await shop.recheck();
  expect((await shop.latest("M-1")).status, "nobody is signed up for a higher price").toBe("voided");

  await shop.within((tx) => stockMugs(tx));
  await seeThrough(shop, request);
  expect((await press(token)).text, "an old button changes no more units").toContain("Something has changed");
});

test("an exchange covers what came back, and staff decide on the new units until those are known to have arrived", async () => {
  const shop = await openMugShop();
  const waiting = (await confirm(shop, exchanging(2, "BLUE"))).proposal;
  expect([waiting.status, await approveAs(shop, "UAPPROVER1", waiting)]).toEqual(["waiting_return", "already_settled"]);
  expect([await shop.whyNot(claiming(1)), (await shop.refundQuote("M-2")).review]).toEqual([
    "other_action",
    "other_action",
  ]);
  await shop.receive(1);
  await shop.recheck();
  const short = await shop.latest("M-2");
  expect(short).toMatchObject({ status: "pending", lines: [{ itemId: "mug", quantity: 1 }] });
  await approveAs(shop, "UAPPROVER1", short);
  await payOut(shop, short);
  await shop.importAgain("M-2");

  expect(await shop.lines("M-2")).toEqual(["2 RED 20000", "1 PLATE 5000", "1 BLUE 10000"]);
  expect(await shop.refundQuote("M-2"), "the mug that came back is used up").toMatchObject({
    outcome: "awaiting_return",
    amountMinor: 25_000,
  });
  const blue = [{ itemId: "mug.2", quantity: 1 }];
  expect((await shop.refundQuote("M-2", blue)).review).toBe("resent_undelivered");
  expect(await shop.whyNot({ ...claiming(1), items: blue })).toBe("resent_undelivered");
});

test("goods sent free count toward the quorum, are never refunded too, and show on the next claim's card", async () => {
  const shop = await openMugShop();
  await shop.within((tx) => changeSettings(tx, "cli", { twoApproversAboveMinor: 25_000 }));
  expect(await seeThrough(shop, claiming(2))).toMatchObject({ status: "paid", goodsMinor: 20_000, quorum: 1 });
  expect(await shop.whyNot(claiming(2, "claim_refund"))).toBe("resent_undelivered");
  await shop.receive(1);
  expect(await shop.refundQuote("M-2", mugs(1))).toMatchObject({ outcome: "eligible", amountMinor: 10_000 });
  expect((await shop.refundQuote("M-2", mugs(2))).review).toBe("resent_undelivered");

  const { proposal } = await confirm(shop, claiming(1, "claim_refund"));
  expect(proposal).toMatchObject({ actionKind: "refund", amountMinor: 10_000, quorum: 2 });
  const { description } = await shop.within((tx) => evidenceFor(tx, proposal.id, "en"));
  expect(description.workings.lines).toContain("Earlier claims by this customer: 1");
  const lowered = { id: await shop.within((tx) => lowerAmount(tx, "UAPPROVER1", proposal.id, "60", "A small chip")) };
  for (const approver of ["UAPPROVER1", "UAPPROVER2"]) await approveAs(shop, approver, lowered);
  await payOut(shop, lowered);
  expect([await shop.ledger(), await shop.whyNot(claiming(1))]).toEqual([
    [{ order_id: "M-2", amount_minor: 6000 }],
    "resent_undelivered",
  ]);
  await shop.owner`delete from simulated_shop_ledger`;
  expect(await mismatchesOf(shop)).toEqual(["provider_disagrees"]);
});

test("without a connector, staff make the change; its address and tax number are sealed, and erased", async () => {
  const shop = await openMugShop();
  await shop.within((tx) => changeSettings(tx, "cli", { provider: null }));
  expect(await shop.whyNot(changing(1, "SMALL"))).toBe("no_provider");
  const invoicing = { kind: "invoice_change", orderId: "M-1", title: "Maple Ltd", taxNumber: "91330100MA27XXXX0A" };
  const done = [await seeThrough(shop, moving), await seeThrough(shop, invoicing)];
  for (const action of done) await doByHand(shop, action, "ERP-7");
  await shop.importAgain("M-1");
  expect(await shop.within((tx) => addressOf(tx, { id: "M-1" }))).toEqual(NEW_ADDRESS);
  expect([(await shop.order("M-1")).invoice.title, await shopLedger(shop)]).toEqual(["Maple Ltd", []]);

  const tables = await shop.owner`select tablename from pg_tables where schemaname = 'public'`;
  for (const { tablename } of tables)
    expect(JSON.stringify(await shop.owner`select * from ${shop.owner(tablename)}`)).not.toMatch(/Lantern Lane|MA27/);
  const cards = () => shop.within((tx) => Promise.all(done.map(({ id }) => evidenceFor(tx, id, "en"))));
  expect(JSON.stringify(await cards())).toMatch(/Lantern Lane.*MA27/);
  await erasePerson(shop.store, "cli", "qinghe", { customerId: "lin" });
  expect(JSON.stringify(await cards())).not.toMatch(/Lantern Lane|MA27/);
  expect(await mismatchesOf(shop)).toEqual([]);
});

test("a request can be corrected, withdrawn, declined, left to expire or turned off, and nothing is changed", async () => {
  const shop = await openMugShop();
  const first = (await confirm(shop, moving)).proposal;
  const corrected = { ...moving, address: { ...NEW_ADDRESS, line1: "8 Lantern Lane" } };
  expect(await shop.whyNot(corrected), "another conversation cannot replace it").toBe("other_action");
  const second = (await confirm(shop, corrected, { caseId: first.caseId })).proposal;
  await shop.within((tx) => withdraw(tx, "cli", second.id));

  const declined = (await confirm(shop, claiming(2))).proposal;
  await shop.within((tx) => decide(tx, "UAPPROVER1", declined.id, { verdict: "reject", reason: "not_verified" }));
  expect(await shop.whyNot(claiming(1, "claim_refund"))).toBe("rejected_before");

  const forgotten = (await confirm(shop, changing(1, "BLUE"))).proposal;
  shop.clock.aheadMs = 4 * DAY_MS;
  await keepDeadlines(shop.store, "qinghe");
  const last = (await confirm(shop, moving)).proposal;
  await shop.within((tx) => publishRules(tx, { actions: undefined }));
  await shop.recheck();

  const all = await Promise.all([first, second, declined, forgotten, last].map((each) => actionNow(shop, each)));
  expect(all.map(({ status }) => status)).toEqual(["voided", "withdrawn", "rejected", "expired", "voided"]);
  expect([await shop.whyNot(moving), await shopLedger(shop)]).toEqual(["turned_off", []]);
});

test("a difference is worked out from the account's own prices, at the break that the whole line earned", async () => {
  const shop = await openMugShop();
  await shop.within((tx) => stockMugs(tx, [], { RED: 12_000, BLUE: 15_000, LARGE: 20_000, SMALL: 10_500 }));
  await shop.owner`insert into account_prices (merchant_id, customer_id, variant_id, from_quantity, price_minor, currency)
    select 'qinghe', 'lin', id, 3, price, 'CNY'
    from (values ('RED', 10000), ('BLUE', 10000), ('LARGE', 11000), ('SMALL', 7000)) as own (id, price)`;
  const netOf = (request) =>
    shop.within(async (tx) => {
      const order = await findOrder(tx, request.orderId);
      const { result } = await quoteAction(tx, order, request, { caseId: null, at: tx.now });
      return result.owedMinor - result.refundMinor;
    });
  const asked = [
    changing(1, "BLUE"),
    changing(2, "LARGE"),
    { ...changing(1, "SMALL"), kind: "exchange", orderId: "M-2" },
  ];
  expect(await Promise.all(asked.map(netOf))).toEqual([0, 2000, -3000]);
  const form = await shop.within(async (tx) => formFor(tx, await findOrder(tx, "M-1"), asked[0], "en"));
  expect(JSON.stringify(form.fields)).toContain("large · ¥110.00");
});
