import { expect, test } from "vitest";
import { seedCompany } from "../../../admin/demo/company.ts";
import { markSending } from "../../../core/cases/outbox/dispatch.ts";
import { replyText } from "../../../core/cases/outbox/notice.ts";
import { removeButtons, repliesOf } from "../../../core/cases/outbox/outbox.ts";
import { saveCompanies } from "../../../core/customers/companies/save.ts";
import { findPerson, findSlackUser, unlinkPerson } from "../../../core/customers/people.ts";
import { replyWords } from "../../../core/wording/replies.ts";
import { NEW_ADDRESS } from "../../support/changes.ts";
import { calls, diligentModel, writes } from "../../support/claude.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { statusesOf } from "../../support/refunds.ts";
import { buttonsOf, shown } from "../../support/slack.ts";

async function openWithCedar(model = undefined) {
  const desk = await openDesk({ rateLimits: false, model });
  await desk.within(seedCompany);
  const save = (company) => desk.within((tx) => saveCompanies(tx, "cli", [company]));
  return { ...desk, save, tom: desk.person("UTOM", "CCEDAR"), yan: desk.person("UYAN", "CCEDAR") };
}

const ordersIn = (message) => [...new Set(shown(message).match(/QH-\d+/g))].sort();

test("Tom, whom nobody linked, sees what is open and unpaid, and gets Yan's order refunded", async () => {
  const { tom, yan, mei, cards, ledger } = await openWithCedar();
  expect(ordersIn(await tom.asks("What is still open for us?"))).toEqual(["QH-4002", "QH-4003", "QH-4004", "QH-4005"]);
  const unpaid = await tom.asks("哪些发票还没付款？");
  expect(ordersIn(unpaid)).toEqual(["QH-4002", "QH-4003", "QH-4004"]);
  expect(shown(unpaid)).toMatch(/DEMO-INV-4003。尚有 ¥567\.00 未付，付款期限为 \d{4}.*合计 ¥2,627\.00/s);
  expect(ordersIn(await yan.asks("Where is PO-5548?"))).toEqual(["QH-4004", "QH-4005"]);

  await tom.says("Please refund QH-4002");
  await tom.says("Please refund PO-5520");
  expect(cards()).toEqual([]);
  const offer = tom.fromBot().at(-1);
  await yan.presses(offer, "reply_request_refund");
  expect(cards()).toEqual([]);
  await tom.presses(offer, "reply_request_refund");
  expect(shown(cards()[0])).toMatch(/Asked by\n<@UTOM>.*Whose order\nWen Yan 闻燕 \(yan\)\nCedar Hotels/s);
  await mei.presses(cards()[0], "refund_approve");
  expect(await ledger()).toEqual([{ order_id: "QH-4001", amount_minor: 51_600 }]);
  expect(tom.lastHeard()).toContain("SIM-");
});

test("promise 2: every tool shows an order to its company, and not to another, one that does not share, or a leaver", async () => {
  const desk = await openWithCedar(diligentModel);
  const items = [{ item_id: "apron", quantity: 1 }];
  const order_id = "QH-4005";
  const reads = ["get_order", "get_shipment", "get_invoice", "get_address", "quote_refund"].map((name) =>
    calls(name, { order_id }),
  );
  const lists = [{}, { only: "open" }, { only: "unpaid" }, { item: "kettle" }].map((it) => calls("list_orders", it));
  const exchanged = [{ ...items[0], variant_id: "X" }];
  const proposals = [
    calls("propose_refund", { order_id }),
    calls("propose_address_change", { order_id, address: NEW_ADDRESS }),
    calls("propose_item_change", { order_id, items: exchanged }),
    calls("propose_exchange", { order_id, items: exchanged }),
    calls("propose_replacement", { order_id, items, fault: "damaged" }),
    calls("propose_invoice_change", { order_id, title: "Mine" }),
    calls("ask_for_details", { order_id, kind: "address_change" }),
  ];
  const tryTools = async (person, turn) => {
    const turns = [{ stop_reason: "tool_use", content: turn.flatMap(({ content }) => content) }];
    desk.claude.model = () => turns.shift() ?? writes("I don't have that information.");
    desk.claude.requests.length = 0;
    const reply = await person.asks("About order QH-4005, could you change it?");
    const told = JSON.stringify([reply, desk.claude.requests.map(({ messages }) => messages)]);
    return { seesCedar: /PO-55|QH-400[1-4]|[Aa]pron.{0,30}× 8/.test(told), told };
  };
  const expectNothing = async (person) => {
    const read = await tryTools(person, [...reads, ...lists, calls("list_refunds")]);
    const proposed = await tryTools(person, proposals);
    expect([read.seesCedar, proposed.seesCedar]).toEqual([false, false]);
    expect(proposed.told.match(/has no order with that number/g)).toHaveLength(proposals.length);
  };
  await desk.owner`update merchants set settings = settings || '{"toolCallsPerRequest": 20}'`;
  await desk.tom.says("Please refund QH-4001");
  expect((await tryTools(desk.yan, reads)).seesCedar).toBe(true);

  await desk.save({ id: "maple", customerIds: ["lin", "sam"], sharesOrders: true, slackTeamIds: ["TMAPLE"] });
  await expectNothing(desk.guest);
  await desk.save({ id: "maple", customerIds: ["lin"] });
  await desk.save({ id: "cedar", customerIds: ["yan", "ravi", "sam"], sharesOrders: false });
  await expectNothing(desk.sam);
  await desk.save({ id: "cedar", sharesOrders: true });
  expect((await tryTools(desk.sam, lists)).seesCedar).toBe(true);
  await desk.save({ id: "cedar", customerIds: ["yan", "ravi"] });
  await expectNothing(desk.sam);
  expect(await desk.owner`select order_id from proposals`).toEqual([{ order_id: "QH-4001" }]);
});

test("promise 2: once Tom is unbound his buttons do nothing, and what he requested is set aside", async () => {
  const desk = await openWithCedar();
  const { tom } = desk;
  await desk.owner`update orders set returned = '[]' where id = 'QH-4001'`;
  const requested = await tom.asks("Please refund QH-4001");
  const listed = await tom.asks("What is still open for us?");
  const quoted = await tom.asks("Can I get a refund for QH-4005?");
  const invited = await tom.asks("Please change the delivery address of QH-4005");
  await tom.presses(invited, "action_form");
  await tom.submits({ line1: "9 Elsewhere Road", ...NEW_ADDRESS });
  const readBack = tom.fromBot().at(-1);
  const buttons = [requested, listed, quoted, readBack].flatMap((message) =>
    buttonsOf(message).flatMap((id) =>
      /withdraw|tracking|clarify$|refund|confirm|form/.test(id) ? [[message, id]] : [],
    ),
  );
  expect(buttons).toHaveLength(6);

  await desk.save({ id: "cedar", slackTeamIds: [] });
  await desk.settle();
  const heard = tom.fromBot().length;
  for (const [message, id] of buttons) expect(JSON.stringify(await tom.presses(message, id))).not.toContain("Lantern");
  expect(desk.slack.calls.filter(({ method }) => method === "views.open")).toHaveLength(1);
  expect(tom.fromBot().slice(heard).map(shown).join()).not.toMatch(/¥|PO-55|Lantern/);
  expect(await desk.owner`select status from proposals`).toEqual([{ status: "voided" }]);
  expect(await desk.owner`select from cases where hand_off_reason = 'refund_review'`).toHaveLength(1);
});

test("promise 2: a reply that is being written is lost to someone who leaves meanwhile, however they leave", async () => {
  const desk = await openWithCedar(diligentModel);
  const inSlack = desk.workspace.user("UTOM");
  const cedar = { id: "cedar", customerIds: ["yan", "ravi"], sharesOrders: true, slackTeamIds: ["TCEDAR"] };
  const askWhile = (leave, text = "Where is QH-4004?") => {
    desk.claude.model = async (prompt) => {
      desk.claude.model = diligentModel;
      await leave();
      return diligentModel(prompt);
    };
    return desk.tom.asks(text).then(shown);
  };
  expect(await askWhile(() => {})).toContain("in transit");
  for (const change of [{ slackTeamIds: [] }, { sharesOrders: false }, { customerIds: ["yan"] }]) {
    expect(await askWhile(() => desk.save({ ...cedar, ...change }))).not.toContain("in transit");
    await desk.save(cedar);
  }
  const moves = () => Object.assign(inSlack, { team_id: "TELSEWHERE" });
  expect(await askWhile(moves, "Please refund QH-4001")).not.toContain("¥");
  expect(desk.tom.directMessages().map(shown)).toEqual([expect.stringContaining(replyWords.en.accessChanged)]);
  expect(await statusesOf(desk)).toEqual(["voided"]);
});

test("promise 2: a reply that has been withheld is not brought back by taking its buttons off", async () => {
  const desk = await openStore();
  const { case: found } = await desk.ask("lin", "Please refund QH-1001");
  const [notice] = await desk.within((tx) => repliesOf(tx, found.id));
  await desk.owner`update outbox set status = 'due' where id = ${notice.id}`;
  await desk.within(async (tx) => unlinkPerson(tx, "cli", await findPerson(tx, found.personId)));
  let removing = null;
  await desk.within(async (tx) => {
    await markSending(tx, notice, { channel: "DLIN", threadTs: null }, tx.now);
    removing = desk.within((other) => removeButtons(other, found.id, () => true));
    const waiting = () =>
      desk.owner`select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
    await expect.poll(waiting, { timeout: 20_000 }).toHaveLength(1);
  });
  await removing;
  const [{ body }] = await desk.within((tx) => repliesOf(tx, found.id));
  expect(replyText(body)).toBe(replyWords.en.accessChanged);
});

test("a binding answers who was waiting, and never covers guests, the unlinked or the merchant's own team", async () => {
  const desk = await openDesk({ rateLimits: false });
  const save = (company) => desk.within((tx) => saveCompanies(tx, "cli", [{ id: "maple", ...company }]));
  const asksAs = async (slackId) => replyText((await desk.ask(undefined, "Where is QH-1005?", { slackId })).reply);
  await save({ customerIds: ["lin"], sharesOrders: true });
  await expect(save({ slackTeamIds: ["TMAPLE", "TQINGHE"] })).rejects.toThrow("your own Slack organisation");
  expect(shown(await desk.guest.asks("Where is QH-1005?"))).not.toContain("DEMO-735102");

  await save({ slackTeamIds: ["TMAPLE"] });
  await desk.settle();
  expect(desk.guest.lastHeard()).toContain("DEMO-735102");
  // Sam is in that organisation too, but speaks for a customer outside the company.
  expect(shown(await desk.sam.asks("Where is QH-1005?"))).not.toContain("DEMO-735102");
  Object.assign(desk.workspace.user("UTOM"), { team_id: "TMAPLE", is_restricted: true });
  await desk.person("UTOM", "CCEDAR").says("Where is QH-1005?");
  expect(await asksAs("UTOM")).not.toContain("DEMO-735102");

  await desk.within(async (tx) => unlinkPerson(tx, "cli", await findSlackUser(tx, "UGUEST")));
  expect(shown(await desk.guest.asks("Where is QH-1005?"))).not.toContain("DEMO-735102");
});
