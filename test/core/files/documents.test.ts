import { expect, test } from "vitest";
import { seedTradeAccount } from "../../../admin/demo/trade-account.ts";
import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { linkPerson } from "../../../core/customers/people.ts";
import { evaluate } from "../../../core/evals/scenarios.ts";
import { readDocumentName, saveDocument } from "../../../core/files/documents.ts";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { calls, writes } from "../../support/claude.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { everythingStored, MARKER } from "../../support/secrecy.ts";
import { signIn } from "../../support/site.ts";
import { losingTheReply, shown } from "../../support/slack.ts";

const INVOICE = [`${MARKER}.pdf`, `%PDF-1.4 ${MARKER}`];
const ASKING = "Please send me the invoice for QH-1001";

const keep = ({ within }, kind = "invoice", [name, text] = INVOICE) =>
  within((tx) => saveDocument(tx, "cli", "QH-1001", kind, { name, bytes: Buffer.from(text) }));

test("a file's name gives its order and its kind, and is never guessed at", async () => {
  const { within, owner } = await openStore();
  await owner`update orders set invoice_key = 'F77' where id = 'QH-1002'`;
  await owner`update orders set number_key = '1001' where id = 'QH-1003'`;
  const expected = {
    "Invoice_QH-1001.pdf": [["QH-1001"], "invoice"],
    "f-77.pdf": [["QH-1002"], "invoice"],
    "POD DEMO-735102.jpg": [["QH-1005"], "proof_of_delivery"],
    "qh1004签收单.png": [["QH-1004"], "proof_of_delivery"],
    "CN-9 for F-77.pdf": [["QH-1002"], "credit_note"],
    "QH-1001 tripod.pdf": [["QH-1001"], "other"],
    "QH-10011.pdf": [[], "other"],
    "QH-1001+QH-1002.pdf": [["QH-1001", "QH-1002"], "other"],
    "---.pdf": [[], "other"],
  };
  for (const [name, [orderIds, kind]] of Object.entries(expected))
    expect(await within((tx) => readDocumentName(tx, name)), name).toEqual({ orderIds, kind });
});

test("offline, a plain request gets the file, and a complaint or a missing file goes to staff", async () => {
  const shop = await openStore();
  await shop.within(seedTradeAccount);
  expect([await keep(shop), await keep(shop)]).toEqual(["added", "unchanged"]);
  await keep(shop, "proof_of_delivery", ["pod.jpg", "signed"]);
  const statement = [expect.stringMatching(/^statement-.*csv$/)];
  for (const [customer, text, files, handOff] of [
    ["lin", ASKING, [INVOICE[0]], null],
    ["lin", "把 QH-1001 的发票发给我", [INVOICE[0]], null],
    ["lin", "I need proof of delivery for QH-1001", ["pod.jpg"], null],
    ["lin", "QH-1001 的签收单发我一下", ["pod.jpg"], null],
    ["lin", "Could you send the credit note for QH-1001?", [], "document"],
    ["lin", "QH-1001 的发票开了没有", [], null],
    ["sam", ASKING, [], null],
    ["willow", "Can you send us a statement of account?", statement, null],
    ["willow", "发一份对账单给我", statement, null],
    ["willow", "Our statement is wrong, please send a new one", [], expect.any(String)],
  ]) {
    const result = await evaluate(
      shop.store,
      offlineAssistant,
      "qinghe",
      { id: 1, customer, messages: [text], expect: {} },
      1,
    );
    expect.soft([text, result.files, result.hand_off]).toEqual([text, files, handOff]);
  }
  expect(await everythingStored(shop)).not.toMatch(new RegExp(`${MARKER}|${btoa(INVOICE[1]).slice(0, 20)}`));
});

test("a document from the API or the site reaches its buyer alone, and privately where others read", async () => {
  const desk = await openDesk({
    model: ({ results }) =>
      results.length > 0
        ? writes("I can't find that order.")
        : calls("send_document", { order_id: "QH-1001", kind: "invoice" }),
  });
  const { lin, sam, guest } = desk;
  const issued = await desk.within((tx) => issueApiKey(tx, "cli", "ERP"));
  const put = (base64) =>
    fetch(`${desk.origin}/api/v1/orders/QH-1001/documents`, {
      method: "PUT",
      headers: { authorization: `Bearer ${issued.key ?? issued}` },
      body: JSON.stringify({ name: INVOICE[0], kind: "invoice", base64 }),
    }).then((response) => response.json());
  expect([await put("not base64!"), await put(""), await put(btoa("old"))]).toEqual([
    { error: expect.stringContaining("base64") },
    { error: expect.stringContaining("empty") },
    { result: "added" },
  ]);
  const jun = await signIn(desk, "USUPPORT");
  await jun.post("/admin/orders/QH-1001/document", { kind: "invoice", file: new File([INVOICE[1]], INVOICE[0]) });

  await sam.says(ASKING);
  await guest.says(ASKING);
  await lin.says(ASKING, { channel: "CCOMMUNITY" });
  expect([lin.received(), lin.received("CCOMMUNITY"), lin.received("DLIN")]).toEqual([[], [], [INVOICE]]);
  expect(shown(await lin.asks(ASKING))).toContain("I've attached the invoice for QH-1001");
  expect(lin.received()).toEqual([INVOICE]);
});

test("a statement adds up what is owed, in the reply and in a file that is safe to open", async () => {
  const desk = await openDesk();
  await desk.owner`update orders set outstanding_minor = 5000, payment_due_at = now() - interval '3 days',
    purchase_order = '=1+1' where id in ('QH-1001', 'QH-1004', 'QH-2001')`;
  const reply = shown(await desk.lin.asks("Please send us a statement"));
  expect(reply).toMatch(/You owe ¥100.00 on 2 orders, of which ¥100.00 is overdue[\s\S]*from our records at/);
  const [[, csv]] = desk.lin.received();
  expect(csv).toMatch(/QH-1001,'=1\+1,.*Overdue,CNY,141.00,91.00,0.00,,50.00/);
  expect(csv).toMatch(/Balance,.*100.00/);
  expect(csv).not.toContain("QH-2001");

  await desk.owner`update orders set status = 'unpaid', invoice = null, shipments = '[]' where id = 'QH-1004'`;
  expect(shown(await desk.lin.asks("Please send us a statement"))).toContain(
    "That includes ¥50.00 for orders that are not yet dispatched or invoiced",
  );
});

test("an upload arrives once whichever of its calls is lost, and one that Slack forbids goes to staff", async () => {
  const desk = await openDesk();
  const { lin, slack, workspace } = desk;
  await keep(desk);
  for (const step of ["upload", "files.completeUploadExternal"]) {
    const before = lin.received().length;
    const fault = slack.fail(step, losingTheReply);
    expect(shown(await lin.asks(ASKING))).toContain("I've attached");
    expect([fault.times, lin.received().length - before]).toEqual([0, 1]);
  }

  workspace.channelFor("ULIN", "CCONNECT").forbids_uploads = true;
  const reply = shown(await lin.asks(ASKING));
  expect(reply).toMatch(/I couldn't send .*passed this to our team/s);
  expect(reply).not.toContain("I've attached");
  expect(shown(desk.cards("CTRIAGE")[0])).toContain("A file could not be sent");
  expect(lin.received()).toHaveLength(2);
});

test("a file that waits for Slack is not sent to someone who has lost the order meanwhile", async () => {
  const desk = await openDesk();
  await keep(desk);
  desk.slack.fail("upload", async (_c, next) => {
    await desk.within((tx) => linkPerson(tx, "cli", "ULIN", "sam"));
    await next();
  });
  expect(shown(await desk.lin.asks(ASKING))).toContain("have changed");
  expect(desk.lin.received()).toEqual([]);
});

test("staff attach a file to a reply and save it to the customer's order, and to nobody else's", async () => {
  const desk = await openDesk();
  await desk.lin.says("I want to talk to a person");
  const [[{ id }], jun] = [await desk.owner`select id from cases`, await signIn(desk, "USUPPORT")];
  const file = new File([INVOICE[1]], INVOICE[0]);
  const send = (order) => jun.post(`/admin/cases/${id}/reply`, { text: "Here it is.", file, order, kind: "invoice" });
  expect((await send("QH-2001")).text).toMatch(/Choose the files again.*not the number of one of this customer/s);
  expect(await desk.owner`select from files`).toHaveLength(0);
  await send("qh-1001");
  await desk.settle();
  expect(desk.lin.received()).toEqual([INVOICE]);
  expect((await jun.get("/admin/orders/QH-1001")).text).toContain(INVOICE[0]);
});
