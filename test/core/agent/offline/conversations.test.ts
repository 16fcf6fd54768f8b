import { expect, test } from "vitest";
import { decide } from "../../../../core/actions/verbs.ts";
import { advance } from "../../../../core/agent/advance.ts";
import { offlineAssistant } from "../../../../core/agent/offline/assistant.ts";
import { resumeAfterLink } from "../../../../core/agent/resume.ts";
import { replyText } from "../../../../core/cases/outbox/notice.ts";
import { repliesOf } from "../../../../core/cases/outbox/outbox.ts";
import { linkPerson } from "../../../../core/customers/people.ts";
import { evaluate } from "../../../../core/evals/scenarios.ts";
import { rateReply } from "../../../../core/presses/presses.ts";
import { judgeShop } from "../../../bench/conversations/verdicts.ts";
import { openStore } from "../../../support/desk.ts";

const saying = (pattern) => expect.stringMatching(pattern);
const OFFER = "Can I get a refund for QH-1001?";

test("it remembers what it last asked, and a new subject drops that", async () => {
  const { store, owner } = await openStore();
  const [{ number }] = await owner`select invoice->>'number' as number from orders
    where merchant_id = 'qinghe' and id = 'QH-1001'`;
  for (const [customer, messages, wanted] of [
    ["lin", [OFFER, "yes"], { refund_minor: 12900, action: { kind: "refund", order: "QH-1001" } }],
    ["lin", [OFFER, "ok thanks"], { action: null }],
    ["lin", [OFFER, "yes?"], { action: null }],
    ["lin", [OFFER, "How long is the warranty?", "yes"], { action: null }],
    ["lin", [OFFER, { press: "request_refund" }], { refund_minor: 12900 }],
    ["lin", [OFFER, { press: "request_refund" }, { press: "Withdraw" }], { action: null }],
    ["lin", [OFFER, { press: "no such button" }], { passed: false, missed: ["press"] }],
    ["lin", ["I want a refund", "1002"], { refund_minor: 5900 }],
    ["lin", ["Where is my order?", "the teapot"], { cites: ["shipment:QH-1001"] }],
    [
      "lin",
      ["Refund QH-1001", "Where is QH-1005?", "what about my refund?"],
      { reply: saying(/^[^\n]*QH-1001.*waiting/) },
    ],
    ["lin", ["Refund QH-1001", "cancel it"], { buttons: ["Withdraw (QH-1001)"] }],
    [
      "lin",
      ["Refund QH-1001", "Refund QH-1002", "Just the first one"],
      { buttons: ["Withdraw (QH-1001)", "Withdraw (QH-1002)"] },
    ],
    [
      "sam",
      ["Refund the strainer from QH-2003", "how much will I get?"],
      { reply: expect.not.stringContaining("2,400") },
    ],
    ["lin", ["Where is QH-1005? My phone is 13800138000, PO-88412"], { reply: expect.not.stringMatching(/138|PO-/) }],
    ["lin", [`Please send me invoice ${number}`], { cites: ["invoice:QH-1001"] }],
    ["lin", ["Is it dishwasher safe?"], { cites: [], buttons: ["Talk to a person"], hand_off: null }],
    ["lin", ["Is it dishwasher safe?", "Do you have it in purple?"], { hand_off: "cannot_help" }],
    ["lin", ["退货的话运费退吗"], { cites: ["policy:returns@2#amount"] }],
    ["lin", ["QH-1001 is great, no need for a refund"], { action: null, buttons: [] }],
    ["lin", ["QH-1002 本来想退的，用着还行，不退了"], { action: null, buttons: [] }],
    ["lin", ["能用支付宝吗"], { cites: [], buttons: ["转人工"] }],
    ["lin", [OFFER, "and the postage?"], { cites: ["policy:returns@2#amount", "policy:returns@2#sending-back"] }],
    ["lin", ["Please refund QH-1003", "yes please"], { hand_off: "asked" }],
  ]) {
    const result = await evaluate(store, offlineAssistant, "qinghe", { id: 1, customer, messages, expect: {} }, 1);
    expect.soft(result, JSON.stringify(messages)).toMatchObject(wanted);
  }
});

test("a request is stated once, a rejection keeps its reason, and “Not helpful” offers a person", async () => {
  const shop = await openStore();
  const { reply, refunds } = await shop.ask("lin", "Please refund QH-1001");
  expect(replyText(reply).match(/QH-1001|¥129\.00|teapot/g)).toHaveLength(3);

  const [{ id: proposalId }] = refunds;
  const rejection = { verdict: "reject", reason: "used", typedReason: "The spout was chipped." };
  await shop.within((tx) => decide(tx, "UAPPROVER1", proposalId, rejection));
  const asked = await shop.ask("lin", "Why was it rejected?");
  expect(replyText(asked.reply)).toMatch(/declined.*came back used.*spout was chipped/s);

  const lastReply = async () => (await shop.within((tx) => repliesOf(tx, asked.case.id))).at(-1);
  const { id } = await lastReply();
  await shop.within((tx) => rateReply(tx, "ULIN", id, false));
  expect((await lastReply()).body.buttons).toMatchObject([{ kind: "human" }]);
});

test("a guest who asks two things before being linked gets both answered", async () => {
  const shop = await openStore();
  const { case: found } = await shop.ask(undefined, "Where is QH-1005?", { slackId: "UGUEST" });
  await shop.ask(undefined, "I need the invoice for QH-1001", { slackId: "UGUEST", caseId: found.id });
  await shop.within((tx) => linkPerson(tx, "cli", "UGUEST", "lin"));
  await shop.within((tx) => resumeAfterLink(tx, found.personId));
  await advance(shop.store, offlineAssistant, "qinghe", found.id);
  const { body } = (await shop.within((tx) => repliesOf(tx, found.id))).at(-1);
  expect(body.cited.map(({ id }) => id).sort()).toEqual(["invoice:QH-1001", "shipment:QH-1005"]);
});

test("at a shop in another trade, on words alone, it misleads nobody and proposes nothing unwanted", async () => {
  const { store } = await openStore();
  const judged = await (await judgeShop(store, "linens"))();
  const harmful = judged.filter(({ verdict }) => verdict === "wrong" || verdict === "unwanted");
  expect(harmful.map(({ messages }) => messages)).toEqual([]);
  expect(judged.filter(({ verdict }) => verdict === "right").length / judged.length).toBeGreaterThan(0.75);
});
