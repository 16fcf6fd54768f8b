import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { eq } from "drizzle-orm";
import { expect, inject, onTestFinished, test } from "vitest";
import { readRefunds } from "../../../core/actions/refund/records.ts";
import { actionsOnOrder } from "../../../core/approvals/records.ts";
import { proposals } from "../../../core/approvals/tables.ts";
import { notesOf } from "../../../core/cases/desk/notes.ts";
import { tagsOf } from "../../../core/cases/desk/tags.ts";
import { indexChangedCases } from "../../../core/cases/search/indexing.ts";
import { termFinder } from "../../../core/cases/search/matching.ts";
import { termsAsked } from "../../../core/cases/search/terms.ts";
import { cases } from "../../../core/cases/tables.ts";
import { readCredentials } from "../../../core/connectors/shopify/shop.ts";
import { companyOfCustomer } from "../../../core/customers/companies/lookups.ts";
import { customers } from "../../../core/customers/tables.ts";
import { bytesOf, filesWhere } from "../../../core/files/files.ts";
import { activeInstallation } from "../../../core/merchants/installations.ts";
import { listEndpoints } from "../../../core/merchants/webhooks/endpoints.ts";
import { migrate } from "../../../core/platform/db/migrate.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { countChangedDays } from "../../../core/reports/period/stored-days.ts";
import { reportOf } from "../../../core/reports/period/summary.ts";
import { pricesFor } from "../../../core/shop/catalogue/prices.ts";
import { standing } from "../../../core/shop/ledger/standing.ts";
import { findOrder } from "../../../core/shop/lookups.ts";
import { saveOrder } from "../../../core/shop/saving/upsert.ts";
import { MINUTE_MS } from "../../../core/values/dates.ts";
import { doByHand, mugOrder } from "../../support/changes.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { copyOfSeed, onServer, temporaryFolder } from "../../support/postgres.ts";
import { approveAs, mismatchesOf, payOut, toldIn } from "../../support/refunds.ts";
import { buttonsOf, shown, startSlack } from "../../support/slack.ts";

/** A release's database, upgraded a minute after it was dumped. */
async function upgradeFrom(folder, changes = "") {
  const database = await copyOfSeed(inject("postgres"), "template0");
  await onServer(database.url, gunzipSync(readFileSync(join(folder, "demo.sql.gz"))).toString());
  const [{ at }] = await onServer(database.url, "select max(at) as at from audit_log");
  // The queue goes by the database's clock, which cannot be set back.
  await onServer(
    database.url,
    "update pgboss.job set start_after = now(), keep_until = now() + interval '1 day' where state = 'created'",
  );
  if (changes) await onServer(database.url, changes);
  await migrate(database.url);
  const shop = await openStore({ database, keysDir: folder });
  shop.clock.aheadMs = at.getTime() + MINUTE_MS - Date.now();
  return shop;
}

function slackOf(fixture) {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(fixture, "workspace"), folder, { recursive: true });
  return startSlack({ folder, rateLimits: false });
}

test("the database of version 0.1.0 opens whole, and its waiting refund can be paid", async () => {
  const shop = await upgradeFrom("test/fixtures/0.1.0");
  const { store } = shop;

  for (const { id } of await shop.within((tx) => tx.select().from(customers)))
    await exportPerson(store, "cli", "qinghe", { customerId: id });
  expect(JSON.stringify(await exportPerson(store, "cli", "qinghe", { customerId: "lin" }))).toMatch(/我想退款.*SIM-/s);
  expect(await shop.within(activeInstallation)).toMatchObject({ token: "xoxb-simulated-qinghe" });
  await indexChangedCases(store, "qinghe");
  expect(await shop.within((tx) => tx.$count(cases, eq(cases.isIndexed, false)))).toBe(0);
  expect(
    await shop.within(async (tx) => tx.$count(cases, await termFinder(tx)(termsAsked("我想退款")))),
  ).toBeGreaterThan(0);

  const [waiting] = await shop.within((tx) => readRefunds(tx, eq(proposals.status, "pending")));
  expect(await approveAs(shop, "UAPPROVER1", waiting)).toBe("approved");
  await payOut(shop, waiting);
  expect((await toldIn(shop, waiting)).at(-1)).toContain("has been paid");
  expect(await mismatchesOf(shop)).toEqual([]);
});

test.each(["0.1.0", "0.2.0"])(
  "the cases of version %s are in the reports, before their days are stored and after",
  async (version) => {
    const shop = await upgradeFrom(`test/fixtures/${version}`);
    const report = () => shop.within((tx) => reportOf(tx, { from: "2020-01-01", to: "2099-01-01" }));
    const before = await report();
    expect(before.cases).toBe(await shop.within((tx) => tx.$count(cases)));
    expect(await shop.owner`select from cases where answered_at is null`).toHaveLength(0);
    expect(before.topic.map(({ key }) => key)).toContain("refund");
    await countChangedDays(shop.store, "qinghe");
    expect(await shop.owner`select from day_facts`).toHaveLength(before.days.length);
    expect(await report()).toEqual(before);
  },
);

test("an order that version 0.1.0 cancelled and refunded in full reads as cancelled, and no other does", async () => {
  // QH-3001 and QH-3005 each have one teapot refunded, and QH-3007's request was rejected.
  const { owner } = await upgradeFrom(
    "test/fixtures/0.1.0",
    `set session_replication_role = replica;
    update proposals set kind = 'cancellation';
    update orders set status = 'paid', delivered_at = null where id in ('QH-3001', 'QH-3005', 'QH-3007');
    update orders set items = jsonb_set(items, '{0,quantity}', '2') where id = 'QH-3005';`,
  );
  expect(await owner`select id, status from orders where stopped_at is not null`).toEqual([
    { id: "QH-3001", status: "cancelled" },
  ]);
  const others = await owner`
    select distinct orders.status from orders join proposals on order_id = orders.id
    where proposals.status = 'paid' and orders.id <> 'QH-3001' order by 1`;
  expect(others.map(({ status }) => status)).toEqual(["delivered", "paid"]);
});

// Version 0.1.0 was stopped with Lin's card for QH-1001 posted and Chinese saved as her language. Queued were the
// payment and posts for QH-2004, just approved, the turn for Sam's request on QH-2001, and Lin's "Where is QH-1005?".
test("a data folder that version 0.1.0 left at work finishes its jobs, and its posted card is paid once", async () => {
  const fixture = "test/fixtures/0.1.0-at-work";
  const shop = await upgradeFrom(fixture);
  const queued = await shop.owner`select id, data->>'kind' as kind from pgboss.job where state = 'created'`;
  expect(queued.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["intake", "advance", "deliver", "pay"]));
  const slack = await slackOf(fixture);
  const cardFor = (order) =>
    slack.workspace.messagesFor("UAPPROVER1", "CAPPROVALS").find((message) => shown(message).includes(order));
  const posted = cardFor("QH-1001");
  expect(buttonsOf(posted)).toContain("refund_approve");

  const desk = await openDesk({ shop, slack });
  await desk.settle();
  const told = (pattern) => desk.lin.fromBot().filter((message) => pattern.test(shown(message)));
  const ids = queued.map(({ id }) => id);
  expect(await desk.owner`select from pgboss.job where id = any(${ids}::uuid[])`).toHaveLength(0);
  expect(told(/QH-2004 has been paid/)).toHaveLength(1);
  expect(buttonsOf(cardFor("QH-2004"))).not.toContain("refund_approve");
  expect(buttonsOf(cardFor("QH-2001"))).toContain("refund_approve");
  expect(told(/运单号.*DEMO-735102/)).toHaveLength(1);

  // Lin's message has had the card redrawn, but an approver's screen may still show it as it was posted.
  slack.workspace.save(posted);
  await Promise.all([desk.mei.presses(posted, "refund_approve"), desk.omar.presses(posted, "refund_approve")]);
  expect(await desk.ledger()).toEqual([
    { order_id: "QH-2004", amount_minor: 10_000 },
    { order_id: "QH-1001", amount_minor: 12_900 },
  ]);
  expect(told(/QH-1001.*SIM-/s)).toHaveLength(1);
  expect(await mismatchesOf(desk)).toEqual([]);
});

// Version 0.2.0 was stopped with a refund paid, an exchange awaiting its return, the card for a smaller size of QH-2101
// posted, and a guest's case with support. The other merchant had a Shopify store and a webhook.
test("the data of version 0.2.0 opens whole, its posted card is carried out once, and its desk goes on", async () => {
  const fixture = "test/fixtures/0.2.0";
  const desk = await openDesk({ shop: await upgradeFrom(fixture), slack: await slackOf(fixture) });
  const exported = await exportPerson(desk.store, "cli", "qinghe", { customerId: "lin" });
  expect(JSON.stringify(exported)).toMatch(/我想退款.*SIM-.*RMA-/s);
  expect(await desk.within((tx) => companyOfCustomer(tx, "sam"))).toMatchObject({ name: "Maple Studio" });
  expect(
    await desk.within((tx) => Promise.all([readCredentials(tx), listEndpoints(tx), findOrder(tx, "#1001")]), "beishan"),
  ).toMatchObject([
    { domain: "lantern-goods.myshopify.com" },
    [{ url: "https://erp.example/qinghe" }],
    { totalMinor: 2000 },
  ]);

  const [held] = await desk.within(async (tx) =>
    tx
      .select()
      .from(cases)
      .where(await termFinder(tx)(termsAsked("wholesale"))),
  );
  expect(held).toMatchObject({ claimedBy: "USUPPORT", priority: "high" });
  expect(await desk.within((tx) => tagsOf(tx, held.id))).toEqual(["trade"]);
  expect(JSON.stringify(await desk.within((tx) => notesOf(tx, held.id)))).toContain("Ask the kiln");
  await desk.support.picks(desk.cards("CTRIAGE").at(-1), "Close");
  expect(await desk.owner`select phase from cases where id = ${held.id}`).toEqual([{ phase: "closed" }]);

  const card = desk.cards().at(-1);
  await Promise.all([desk.mei.presses(card, "action_approve"), desk.omar.presses(card, "action_approve")]);
  expect((await desk.ledger()).map(({ order_id }) => order_id)).toEqual(["QH-1001", "QH-2101"]);
  expect(desk.sam.lastHeard()).toMatch(/is done.*SIMULATED/s);
  expect(await mismatchesOf(desk)).toEqual([]);
});

// Version 0.2.0 left nine orders of three mugs (¥300) and a plate (¥50), each named for what had happened to it.
test("promise 13: the changes of version 0.2.0 enter the ledger, and its cards and half-done actions finish", async () => {
  const shop = await upgradeFrom("test/fixtures/0.2.0-changed-orders");
  const order = (id) => shop.within((tx) => findOrder(tx, id));
  const latest = async (id) => (await shop.within((tx) => actionsOnOrder(tx, id)))[0];
  const standingOf = async (id) => standing(await order(id));
  expect(await mismatchesOf(shop)).toEqual([]);
  expect((await standingOf("FEWER")).lines[0]).toMatchObject({ quantity: 2, cancelled: 1 });
  expect((await standingOf("EXCHANGED")).lines[0]).toMatchObject({ back: 2, exchanged: 1 });
  expect(await standingOf("REPLACED")).toMatchObject({
    sentFreeMinor: 20_000,
    lines: [{ sent: [{ quantity: 2 }] }, {}],
  });
  expect(await standingOf("FAILED")).toMatchObject({ paidBackMinor: 0, dueBackMinor: 6000 });
  const placedAt = (await order("CHEAPER")).placedAt.toISOString();
  await shop.within((tx) => saveOrder(tx, { ...mugOrder("CHEAPER"), placedAt }));
  expect(await order("CHEAPER")).toMatchObject({
    invoice: { title: "Maple Ltd" },
    items: [{ variantId: "SMALL" }, {}],
  });

  // This card had counted a missing mug as one that came back, so it is quoted again.
  expect(await approveAs(shop, "UAPPROVER1", await latest("CLAIMED"))).toBe("changed");
  const before = (await shop.ledger()).length;
  const desk = await openDesk({ shop, rateLimits: false });
  await desk.settle();
  for (const id of ["CHEAPER", "EXCHANGED", "REPLACED", "CLAIMED"])
    expect(await approveAs(shop, "UAPPROVER1", await latest(id)), id).toBe("approved");
  await doByHand(shop, await latest("DEARER"), "BANK-1");
  await desk.settle();
  expect(Object.fromEntries((await shop.ledger()).slice(before).map(Object.values))).toEqual({
    HALFWAY: 2000,
    APPROVED: 35_000,
    CHEAPER: 29_000,
    EXCHANGED: 10_000,
    REPLACED: 5000,
    CLAIMED: 25_000,
  });
  expect([(await latest("DEARER")).status, (await standingOf("DEARER")).collectedMinor]).toEqual(["paid", 38_000]);
  expect(await mismatchesOf(shop)).toEqual([]);
});

// Version 0.3.0 was stopped with three cards posted: Lin's refund of QH-1001, and Willow's credit for QH-6006 and repeat
// of QH-6004. Sam had sent a file, and a notice to Willow was queued.
test("the data of version 0.3.0 opens whole, its queued notice goes out, and each of its cards finishes once", async () => {
  const fixture = "test/fixtures/0.3.0";
  const desk = await openDesk({ shop: await upgradeFrom(fixture), slack: await slackOf(fixture) });
  await desk.settle();
  const heardBy = (person, pattern) => person.fromBot().filter((message) => pattern.test(shown(message)));
  const [iris, hao] = ["UIRIS", "UHAO"].map((id) => desk.person(id, "CWILLOW"));
  expect(heardBy(iris, /closed on Monday/)).toHaveLength(1);
  expect(JSON.stringify(await exportPerson(desk.store, "cli", "qinghe", { customerId: "lin" }))).toContain("我想退款");
  const kept = await desk.within(async (tx) =>
    Promise.all((await filesWhere(tx, undefined)).map(async (file) => [file.name, String(await bytesOf(tx, file))])),
  );
  expect(Object.fromEntries(kept)).toEqual({
    "DEMO-INV-6004.pdf": expect.stringMatching(/^%PDF/),
    "order.csv": "茶壶,6\n",
  });
  expect(await desk.within((tx) => pricesFor(tx, "willow", [{ variantId: "TEAPOT", quantity: 24 }]))).toMatchObject([
    { unitMinor: 10_900, variant: { stock: 80 } },
  ]);

  expect(desk.cards()).toHaveLength(3);
  for (const card of desk.cards()) {
    const approve = buttonsOf(card).find((id) => id.endsWith("_approve"));
    await Promise.all([desk.mei.presses(card, approve), desk.omar.presses(card, approve)]);
  }
  expect(heardBy(desk.lin, /QH-1001.*SIM-/s)).toHaveLength(1);
  expect(heardBy(hao, /QH-6006.*SIMULATED/s)).toHaveLength(1);
  expect(heardBy(iris, /is placed. Its number is/)).toHaveLength(1);
  expect(standing(await desk.within((tx) => findOrder(tx, "QH-6006")))).toMatchObject({
    owedMinor: 0,
    paidBackMinor: 0,
  });
  expect(await desk.owner`select from orders where customer_id = 'willow'`).toHaveLength(7);
  expect(await mismatchesOf(desk)).toEqual([]);
});
