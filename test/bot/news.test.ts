import { expect, test } from "vitest";
import { announce, announceToSome, listAnnouncements } from "../../core/cases/news/announcements.ts";
import { setCompanyChannel } from "../../core/cases/news/channels.ts";
import { saveCompanies } from "../../core/customers/companies/save.ts";
import { findSlackUser, unlinkPerson } from "../../core/customers/people.ts";
import { saveOrder } from "../../core/shop/saving/upsert.ts";
import { DAY_MS } from "../../core/values/dates.ts";
import { calls } from "../support/claude.ts";
import { openDesk, openStore } from "../support/desk.ts";
import { signIn } from "../support/site.ts";
import { losingTheReply, rateLimited, refusing, shown } from "../support/slack.ts";

const inDays = (days) => new Date(Date.now() + days * DAY_MS).toISOString();
const PLACED = inDays(-3);
const PARCEL = { carrier: "SF Express", trackingNumber: "SF-77" };

async function importing(desk, id, status, line = {}, more = {}) {
  const items = [{ id: "tray", name: "Bamboo tray", variantId: "TRAY", quantity: 10, paidMinor: 88_000, ...line }];
  await desk.within((tx) =>
    saveOrder(tx, { id, customerId: "lin", status, currency: "CNY", placedAt: PLACED, items, ...more }),
  );
  await desk.settle();
}

async function account(desk, { id = "maple", customerIds = ["lin", "sam"], sharesOrders = true, ...channel } = {}) {
  await desk.within(async (tx) => {
    await saveCompanies(tx, "cli", [{ id, customerIds, sharesOrders }]);
    await setCompanyChannel(tx, "cli", id, { channelId: "CCONNECT", language: "en", getsNews: true, ...channel });
  });
  await desk.settle?.();
}

const firstLines = (messages) => messages.map((message) => shown(message).split("\n")[0]);

test("an account hears once of a shipment, a new date and a delay, and nothing of a first import", async () => {
  const desk = await openDesk({ rateLimits: false });
  await account(desk);
  await importing(desk, "W-1", "paid");
  await importing(desk, "W-2", "shipped", { shippedQuantity: 1, expectedAt: inDays(-2) });
  expect(desk.lin.fromBot()).toEqual([]);

  const [soon, later] = [inDays(0), inDays(1)];
  await importing(desk, "W-1", "shipped", { shippedQuantity: 6, expectedAt: soon }, { shipments: [PARCEL] });
  expect(desk.lin.lastHeard()).toContain("SF-77");
  await importing(desk, "W-1", "shipped", { shippedQuantity: 6, expectedAt: soon }, { purchaseOrder: "PO-9" });
  await importing(desk, "W-1", "shipped", { shippedQuantity: 6, expectedAt: later });
  desk.clock.aheadMs = 2 * DAY_MS;
  await desk.runJob("order_news");
  await desk.runJob("order_news");
  expect(firstLines(desk.lin.fromBot())).toEqual([
    "Part of order W-1 has shipped.",
    "There is a new date for order W-1 (your reference PO-9).",
    "Order W-1 (your reference PO-9) is past its expected date in our records.",
  ]);

  desk.clock.aheadMs = 0;
  await account(desk, { getsNews: false });
  await importing(desk, "W-1", "shipped", { shippedQuantity: 10 });
  await account(desk);
  expect([desk.lin.fromBot().length, desk.lin.directMessages()]).toEqual([3, []]);
});

test("promise 2: without sharing, or in a crowd, news goes to the order's own people alone", async () => {
  const desk = await openDesk({ rateLimits: false });
  for (const [id, setting] of [
    ["W-1", { sharesOrders: false }],
    ["W-2", { channelId: "CCOMMUNITY", language: "zh" }],
  ]) {
    await account(desk, setting);
    await importing(desk, id, "paid");
    await importing(desk, id, "shipped");
  }
  expect(firstLines(desk.lin.directMessages())).toEqual(["Order W-1 has shipped.", "订单 W-2 已发货。"]);
  expect([desk.sam.directMessages(), desk.sam.fromBot(), desk.sam.fromBot("CCOMMUNITY")].flat()).toEqual([]);
});

test("whoever asks is told when one order ships, while they may still read it", async () => {
  const desk = await openDesk({ rateLimits: false });
  await importing(desk, "QH-7001", "paid");
  await importing(desk, "QH-7002", "paid");
  await importing(desk, "QH-7003", "paid");
  expect(shown(await desk.sam.asks("Tell me when QH-7001 ships"))).not.toContain("I'll tell you");
  const promise = await desk.lin.asks("Tell me when QH-7001 ships");
  expect(shown(promise)).toContain("I'll tell you here when order QH-7001 ships");
  await importing(desk, "QH-7002", "shipped");
  await importing(desk, "QH-7001", "shipped");
  await importing(desk, "QH-7001", "shipped", {}, { shipments: [PARCEL] });
  const after = () => desk.lin.fromBot().filter(({ ts, text }) => ts > promise.ts && /has shipped|已发货/.test(text));
  expect(after()).toMatchObject([{ text: "Order QH-7001 has shipped.", thread_ts: promise.thread_ts }]);

  expect(shown(await desk.lin.asks("QH-7003 发货了告诉我"))).toContain("我会在这里告诉您");
  await desk.within(async (tx) => unlinkPerson(tx, "cli", await findSlackUser(tx, "ULIN")));
  await importing(desk, "QH-7003", "shipped");
  expect(after()).toHaveLength(1);
});

test("a model can promise news only of the asker's own order that has yet to leave", async () => {
  const desk = await openDesk({ model: () => calls("watch_order", { order_id: "QH-2004" }), rateLimits: false });
  expect(shown(await desk.sam.asks("Can you shout when it goes out?"))).toContain("when order QH-2004 ships");
  expect(shown(await desk.lin.asks("Can you shout when it goes out?"))).not.toContain("QH-2004");
  desk.claude.model = () => calls("watch_order", { order_id: "QH-2001" });
  expect(shown(await desk.sam.asks("And the other one?"))).toContain("QH-2001 has already shipped");
  expect([...(await desk.owner`select order_id from watches`)]).toEqual([{ order_id: "QH-2004" }]);
});

test("a notice is previewed, posted once in each channel through Slack's faults, and answered by staff", async () => {
  const desk = await openDesk({ rateLimits: false });
  await account(desk, { getsNews: false, customerIds: ["lin"] });
  await account(desk, { id: "twin", getsNews: false, customerIds: ["sam"] });
  await account(desk, { id: "harbour", customerIds: ["noor"], channelId: "CCOMMUNITY", language: "zh" });
  await desk.within((tx) => saveCompanies(tx, "cli", [{ id: "roofless" }]));
  await importing(desk, "W-1", "paid");
  const ada = await signIn(desk, "UADMIN");
  const words = { en: "Closed on Monday <!channel>", zh: "周一休息" };
  const preview = async (fields) => (await ada.post("/admin/notices/preview", { ...words, ...fields })).text;
  // Sam awaits the tray of QH-2004.
  expect(await preview({ audience: "waiting", product: "trays" })).toContain(
    'name="companies" value="maple=&amp;twin="',
  );
  expect(await preview({ audience: "ticked", "to.harbour": "on" })).toContain('name="companies" value="harbour="');
  expect(await preview({ audience: "all" })).toMatch(/roofless.*Post in 2 channels/s);
  expect(desk.lin.fromBot()).toEqual([]);

  desk.slack.fail("chat.postMessage", losingTheReply, { when: ({ channel }) => channel === "CCONNECT" });
  desk.slack.fail("chat.postMessage", rateLimited(1), { when: ({ channel }) => channel === "CCOMMUNITY" });
  await ada.post("/admin/notices/send", { ...words, companies: "maple=&twin=&harbour=" });
  await desk.settle();
  expect(firstLines([...desk.lin.fromBot(), ...desk.lin.fromBot("CCOMMUNITY")])).toEqual([words.en, words.zh]);
  expect(desk.lin.fromBot()[0].text).not.toContain("<!channel>");
  expect((await ada.get("/admin/notices")).text).toContain("Posted in 2 of 2");

  await desk.lin.says("How long is the warranty?", { thread: desk.lin.fromBot()[0] });
  expect(desk.lin.fromBot()).toHaveLength(1);
  expect(shown(desk.cards("CTRIAGE")[0])).toContain("How long is the warranty?");

  desk.slack.fail("chat.postMessage", refusing("is_archived"));
  await ada.post("/admin/notices/send", { en: "Again", companies: "maple=" });
  await desk.settle();
  expect((await ada.get("/admin/notices")).text).toContain("#maple-support: The channel is archived.");
});

test("a long notice goes a few channels at a time, and a turn that dies loses and repeats none", async () => {
  const shop = await openStore();
  const ids = Array.from({ length: 9 }, (_, n) => `C${n}`);
  for (const id of ids) {
    await shop.owner`insert into channels (id, merchant_id, name, mode) values (${id}, 'qinghe', ${id}, 'all')`;
    await account(shop, { id, customerIds: [], channelId: id });
  }
  const id = await shop.within((tx) => announce(tx, "cli", { en: "Hello" }, ids));
  const turn = (then = () => {}) => shop.within((tx) => announceToSome(tx, id).then(then));
  await turn();
  await expect(turn(() => Promise.reject(new Error("killed")))).rejects.toThrow("killed");
  expect(await shop.within((tx) => listAnnouncements(tx, { limit: 1, offset: 0 }))).toMatchObject([{ queued: 4 }]);
  await Promise.all([turn(), turn(), turn()]);
  const lanes = await shop.owner`select lane from outbox where type = 'announcement' order by lane`;
  expect(lanes.map(({ lane }) => lane.split("/")[2])).toEqual(ids);
});
