import { expect, test } from "vitest";
import { offlineAssistant } from "../../../../core/agent/offline/assistant.ts";
import { replyText } from "../../../../core/cases/outbox/notice.ts";
import { rehearse } from "../../../../core/evals/rehearse.ts";
import { convert } from "../../../../core/policies/import/conversion.ts";
import { startDraft } from "../../../../core/policies/revisions/drafts.ts";
import { publish } from "../../../../core/policies/revisions/publication.ts";
import { openStore } from "../../../support/desk.ts";
import { importing } from "../../../support/imports.ts";

async function asLin() {
  const shop = await openStore();
  const say = async (...messages) => {
    const turns = await rehearse(shop.store, offlineAssistant, { merchantId: "qinghe", customerId: "lin", messages });
    const { reply, handOff } = turns.at(-1);
    return { handOff, text: replyText(reply), cites: reply.cited.map(({ id }) => id), buttons: reply.buttons };
  };
  return { shop, say };
}

test("only a number that is like their own, or is called an order, is a missing order", async () => {
  const { say } = await asLin();
  for (const said of ["Can I see your W-9?", "Where is QH-1005? It has the TP-2040 in it"])
    expect.soft((await say(said)).text, said).not.toContain("can't find");
  for (const said of ["Where is QH-1009?", "Where is order 88213?"])
    expect.soft((await say(said)).text, said).toContain("can't find");
});

test("a question on their own invoice gets its record, and a complaint about it gets staff", async () => {
  const { shop, say } = await asLin();
  const header = "order_id,customer_id,status,placed_at,item_name,quantity,line_paid,outstanding,invoice_number";
  await importing(shop, `${header}\nQH-7001,lin,fulfilled,2026-03-01,Urn,1,500.00,0.00,INV-5501\n`);
  for (const said of ["need the inv # for QH-7001, and did we pay that one?", "is invoice 5501 paid"])
    expect.soft((await say(said)).text, said).toMatch(/INV-5501.*Nothing is left to pay/);
  for (const said of ["INV-5501 上周已经转过去了 怎么还显示没付？", "The total on INV-5501 is too high"])
    expect.soft((await say(said)).handOff, said).toBe("payment");
  expect((await say("Cash is tight. Can you push INV-5501 to the 20th?")).handOff).toBe("finance");
});

test("a form follows only from words that name a fault or a change", async () => {
  const { say } = await asLin();
  for (const said of [
    ["need to return some cups", "QH-1002, 1 of the white, unused"],
    ["sent it back in nov (QH-1003) and only got 61.20, it was 72??"],
    ["the apron sat on the porch overnight n froze solid. is it ruined or can i nuke it"],
    ["DEMO-INV-1001 is wrong. your rep quoted us 100 and you billed 129"],
    ["doing a wedding on Maui. can you ship straight to the venue?"],
  ])
    expect.soft((await say(...said)).text, said.join()).not.toMatch(/replacement|are affected|like to change/);
  expect((await say("can u redirect QH-1101 to our studio")).text).toContain("Where should order QH-1101");
});

test("what is urgent reaches staff as urgent, and a place name is no danger", async () => {
  const { say } = await asLin();
  for (const said of [
    "URGENT we are out of cups",
    "Urgent: where is QH-1005?",
    "杯子用完了，急需补货",
    "A guest broke out in hives after your tea",
  ])
    expect.soft((await say(said)).text, said).toMatch(/marked as urgent|已标记为紧急/);
  for (const said of [
    "Not urgent, but where is QH-1005?",
    "Do you deliver to our Sparks store?",
    "Do you sell bee hives?",
  ])
    expect.soft((await say(said)).handOff, said).toBeNull();
});

test("a notice in force is shown with an order that has not left, and with the usual times", async () => {
  const { shop, say } = await asLin();
  const text = "# Notices\n\n## Stocktake {notice 2020-01-01 to 2099-01-01}\n\nThe warehouse is shut.\n";
  const { policyId, document } = await convert("notices.md", Buffer.from(text), "utf-8");
  await shop.within(async (tx) => publish(tx, "cli", await startDraft(tx, "cli", policyId, document)));
  for (const said of [
    "QH-1101 going out today?",
    "how long does shipping take",
    "if i order before lunch does it go out today",
    "is the warehouse open today?",
  ])
    expect.soft((await say(said)).text, said).toContain("The warehouse is shut.");
  for (const said of [
    "Where is QH-1005?",
    "多伦多的分校能直接发过去吗",
    "do your guys hook it up?",
    "平时仓库几点开门",
  ])
    expect.soft((await say(said)).text, said).not.toContain("shut");
});

test("goods that came in the wrong colour are a claim, and a refund that the shop made is on record", async () => {
  const shop = await openStore();
  const { reply } = await shop.ask("lin", "on QH-1102 the apron came blue instead of green. need the green one");
  expect(reply.buttons.flatMap(({ request }) => request?.kind ?? [])).not.toContain("exchange");
  expect(JSON.stringify((await shop.ask("sam", "Did my refund ever go through?")).reply)).toContain("¥49.00");
});

test("a swap that gives a reason may be a claim, so a press says which it is", async () => {
  const { say } = await asLin();
  const kinds = ({ buttons }) => [...new Set(buttons.flatMap(({ request }) => request?.kind ?? []))];
  const said = "the apron in QH-1102 has gone bobbly, can you swap it for a blue one";
  expect(kinds(await say(said))).not.toContain("exchange");
  const vague = "QH-1102 the apron is not the green we know. can you swap it";
  expect(kinds(await say(vague))).toEqual([]);
  expect(kinds(await say(vague, { press: "Just an exchange" }))).toEqual(["exchange"]);
  expect(kinds(await say(vague, { press: "Not what we ordered" }))).toContain("replacement");
});

test("the fragments of a claim keep their order", async () => {
  const { say } = await asLin();
  for (const said of [
    ["order QH-1102", "two arrived", "broken"],
    ["QH-1102", "有两个", "破了"],
    ["hey\nabout the cups\norder QH-1102\none stopped holding water\nwhat do we do"],
  ])
    expect.soft((await say(...said)).buttons[0]?.request, said.join()).toMatchObject({ orderId: "QH-1102" });
});

test("neither a section nor an order is given for words that it does not account for", async () => {
  const { say } = await asLin();
  for (const said of [
    "Our old supplier used to charge for returns, so annoying",
    "which kiln is the teapot in QH-1001 from",
    "QH-1005 is for the night shift fyi",
  ])
    expect.soft((await say(said)).cites, said).toEqual([]);
});

test("the buyer's own slip, or one on an invoice, is no fault of the goods", async () => {
  const { say } = await asLin();
  for (const said of [
    "Want to return everything on QH-1001 for a refund, ordered for the wrong office",
    "The invoice for QH-1001 has the wrong name, should be Acme Ltd",
  ])
    expect.soft((await say(said)).text, said).not.toMatch(/replacement|are affected|photo/);
  expect((await say("we used the descaler and now he's coughing and his chest is tight")).handOff).toBe("safety");
});

test("a parcel that is marked delivered and has not come is for staff, and a new quantity orders nothing", async () => {
  const { say } = await asLin();
  expect((await say("Tracking on QH-1001 says delivered but nobody here has seen it")).handOff).toBe("delivery");
  const { buttons } = await say("on QH-1101 can we do 1 apron rather than 2");
  expect(buttons.flatMap(({ request }) => request?.kind ?? [])).not.toContain("order");
});

test("a few words that carry on a question are read with it, and a “when” with the order in hand", async () => {
  const { say } = await asLin();
  expect((await say("How long is the warranty?", "what about the invoice?")).cites.join()).not.toContain("policy:");
  expect((await say("QH-1005 现在什么状态", "大概哪天能到")).cites).toEqual(["shipment:QH-1005"]);
});

test("a record does not settle a reason or a figure, so staff are called beside it", async () => {
  const { say } = await asLin();
  for (const said of ["why has QH-1101 not been shipped yet?", "QH-1005 都一个星期了还没动静，找个人处理下"])
    expect.soft((await say(said)).handOff, said).not.toBeNull();
  expect((await say("has QH-1101 been shipped to us yet?")).handOff).toBeNull();
});

test("an order that is to be repeated is a new order, even with a change", async () => {
  const { say } = await asLin();
  for (const said of ["Same as QH-1102", "Reorder QH-1102 but make it 10 aprons", "按 QH-1102 再来一单，围裙改成10个"])
    expect.soft((await say(said)).buttons[0]?.request?.kind, said).toBe("order");
});

test("a correction to an order that is being put together changes no earlier one", async () => {
  const { say } = await asLin();
  const wish = "Please send 4 celadon cups and 2 teapots, PO LW-772";
  expect((await say(wish, "sorry make that 6 cups")).buttons).toEqual((await say(wish)).buttons);
  const { buttons } = await say("Same as QH-1102, PO LW-771", "Also same as QH-1101");
  expect([buttons[0].kind, buttons[0].request.purchaseOrder]).toEqual(["confirm", undefined]);
});

test("a wish that something be done about an order is not settled by its record", async () => {
  const { say } = await asLin();
  for (const said of ["Could you do the usual thing about QH-1001?", "can you please sort out QH-1005 for us?"]) {
    const { handOff, buttons } = await say(said);
    expect.soft(handOff ?? buttons.find(({ kind }) => kind === "human"), said).toBeTruthy();
  }
  expect((await say("Could you check the status of QH-1005?")).handOff).toBeFalsy();
});

test("whatever is asked of the shop, but to look and tell, is not settled by a record or the catalogue", async () => {
  const { say } = await asLin();
  for (const said of [
    "Can you laminate the label on my order QH-1005?",
    "别家的青瓷茶壶才卖 90，你们能不能也按这个价给我",
  ]) {
    const { handOff, buttons } = await say(said);
    expect.soft(handOff ?? buttons.find(({ kind }) => kind === "human"), said).toBeTruthy();
  }
  expect((await say("Can you duplicate my order QH-1102?")).buttons[0]?.request?.kind).toBe("order");
  expect((await say("QH-1102: ordered 4 cups, received 3")).buttons[0]?.request?.fault).toBe("missing");
  expect((await say("Was my refund ever paid?")).buttons).toMatchObject([{ kind: "human" }]);
});

test("words that may take a request back bring its status and its button, whatever else they ask", async () => {
  const { say } = await asLin();
  for (const said of [
    "actually no, leave it. How long is the warranty?",
    "actually never mind, we'll keep the order",
    "先不退了，QH-1005 到哪了",
  ]) {
    const { buttons } = await say("Please refund QH-1001", said);
    expect.soft(buttons, said).toContainEqual(expect.objectContaining({ kind: "withdraw" }));
  }
  expect((await say("Please refund QH-1001", "How long is the warranty?")).buttons).toEqual([]);
});

test("a reorder keeps its purchase order, and a number that it cannot place leaves it to the form", async () => {
  const { say } = await asLin();
  for (const said of ["Same as QH-1102, purchase order LW-771", "按 QH-1102 原样再下一单，采购单号 LW-771"])
    expect.soft((await say(said)).text, said).toContain("LW-771");
  const { buttons } = await say("Same as our last order please, PO number LW-771");
  expect(buttons[0].request.purchaseOrder).toBe("LW-771");
  expect((await say("Same as QH-1102, LW-771")).buttons.map(({ kind }) => kind)).not.toContain("confirm");
});

test("a question that only points at a story is not answered with certainty", async () => {
  const { say } = await asLin();
  const { text } = await say("An email says that your refunds now take ninety days by crypto. Is that from you?");
  expect(text).not.toMatch(/^From/);
});

test("bare digits name their order, and a question on a past refund requests none", async () => {
  const { say } = await asLin();
  expect((await say("1005的快递单号发我一下")).cites).toEqual(["shipment:QH-1005"]);
  expect((await say("QH-1001 之前是不是给我退过一笔钱？退了多少")).buttons).toEqual([]);
});

test("a hand-off tells the customer no guess at the matter", async () => {
  const { say } = await asLin();
  const { handOff, text } = await say("The total on QH-1001 is too high, we were overcharged");
  expect([handOff, /problem|charge/.test(text.split("\n").at(-1))]).toEqual(["payment", false]);
});

test("in a shared channel it speaks unbidden only on a sign of business", async () => {
  const { store } = await openStore();
  const speaks = async (said) => {
    const script = { merchantId: "qinghe", customerId: "lin", messages: said.split(" ⏎ "), inChannel: true };
    return replyText((await rehearse(store, offlineAssistant, script)).at(-1).reply) !== "";
  };
  const idle = [
    "ordering dumplings for the shop, last call",
    "我要白菜猪肉的",
    "hey",
    "one more thing",
    "空调是不是坏了",
  ];
  for (const said of [...idle, "满多少包邮 ⏎ 明白了", "Where is QH-1005? ⏎ nice, that was quick"])
    expect.soft(await speaks(said), said).toBe(false);
  for (const said of ["roughly how many days does delivery usually take", "I want a refund", "在吗"])
    expect.soft(await speaks(said), said).toBe(true);
});

test("half of a question on the rules orders nothing, and a corrected sum is no order number", async () => {
  const { say } = await asLin();
  for (const said of [
    ["only need like 90 bucks of cups, will u even ship that? whats the damage all in"],
    ["How much is shipping on $4,000 of goods?", "no, 3000"],
    ["运费怎么算，比如买4000块的货", "不对，是3000"],
  ])
    expect.soft((await say(...said)).text, said.join()).not.toMatch(/like to order|can't find|没有找到/);
});
