import { expect, onTestFinished, test } from "vitest";
import { offlineAssistant } from "../../../../core/agent/offline/assistant.ts";
import { rehearse } from "../../../../core/evals/rehearse.ts";
import { calls, startClaude } from "../../../support/claude.ts";
import { openStore } from "../../../support/desk.ts";

const lastTurn = async ({ store }, customerId, messages) =>
  (await rehearse(store, offlineAssistant, { merchantId: "qinghe", customerId, messages })).at(-1);

test("without a model, a refund is proposed only for an order and items that the request itself names", async () => {
  const shop = await openStore();
  const results = async (conversations) => {
    const found = [];
    for (const [customer, ...messages] of conversations) {
      const { proposal, reply } = await lastTurn(shop, customer, messages);
      found.push([messages.at(-1), proposal ? "proposed" : reply.buttons[0]?.kind]);
    }
    return found;
  };
  const expectAll = async (result, conversations) =>
    expect.soft(await results(conversations)).toEqual(conversations.map((turns) => [turns.at(-1), result]));

  await expectAll("clarify", [
    ["lin", "QH-1002 的发票开了吗", "另外那个台灯我要退款"],
    ["lin", "Where is QH-1001?", "Please refund my other order"],
  ]);
  await expectAll("request_refund", [
    ["lin", "Can I return QH-1001?", "ok, please refund it"],
    ["lin", "QH-1002 的发票开了吗", "水壶我要退款"],
    ["lin", "QH-1002 的发票开了吗", "另外那个水壶我要退款"],
    ["lin", "my kettle is too small, refund QH-1002"],
    ["lin", "Drone too loud. Please refund QH-1002"],
    ["lin", "I don't get on with our new blender so please refund QH-1002"],
    ["lin", "水壶太小了，QH-1002 退款"],
    ["lin", "Please refund the kettle from QH-1002"],
    ["lin", "Please refund QH-1002, the kettle"],
    ["lin", "Please refund QH-1002. The kettle is too small"],
    ["lin", "Please refund QH-1002. Kettle only"],
    ["lin", "Please refund QH-1001. Lin Wei, Maple Studio"],
    ["lin", "I sent the lamp back, please refund QH-1002"],
    ["lin", "QH-1002 的台灯，我要退款"],
    ["lin", "台灯不想要了，QH-1002 退款"],
    ["lin", "帮我把 QH-1002 里的耳机退掉"],
    ["lin", "I want a refund for the kettle", "QH-1002"],
    ["sam", "Please refund the strainer and the lamp from QH-2003"],
    ["sam", "Please refund the gold strainer from QH-2003"],
    ["sam", "Please refund QH-2003 except the lamp"],
  ]);
  await expectAll("proposed", [
    ["lin", "Hi, I'd like a full refund for order QH-1001 please, it doesn't suit my kitchen"],
    ["lin", "Please refund qh 1001 because I changed my mind"],
    ["lin", "Could you refund QH-1001 for me? Thanks :pray:"],
    ["lin", "Please refund the cups from QH-1002"],
    ["lin", "你好，QH-1002 颜色不喜欢，麻烦帮我办一下退款"],
    ["lin", "QH-1001 不想要了 退款"],
    ["lin", "我要退款，订单号是 QH-1001"],
    ["lin", "我要退款", "ＱＨ－１００１"],
    ["sam", "QH-2003 只退银茶滤"],
    ["sam", "Please refund QH-2003 except the strainer"],
  ]);
});

test("further items join the request that waits, and “only” narrows it", async () => {
  const shop = await openStore();
  const first = "Please refund the strainer from QH-2003";
  const itemsAfter = async (text) => (await lastTurn(shop, "sam", [first, text])).proposal.lines.length;
  expect(await itemsAfter("Also refund the stove from QH-2003")).toBe(2);
  expect(await itemsAfter("Please refund only the stove from QH-2003")).toBe(1);

  const { case: found } = await shop.ask("sam", first);
  const { reply, refunds } = await shop.ask("sam", "Also refund the stove", { caseId: found.id });
  expect(refunds).toMatchObject([{ status: "pending", lines: [{ itemId: "silver" }] }]);
  expect(reply).toMatchObject({ buttons: [{ kind: "request_refund" }] });
  const [strainer, stove] = reply.buttons[0].items;
  expect([strainer.itemId, reply.buttons[0].items.length]).toEqual(["silver", 2]);

  const stand = await startClaude();
  onTestFinished(stand.stop);
  const propose = async (more) => {
    const items = [{ item_id: stove.itemId, quantity: stove.quantity }];
    stand.model = () => calls("propose_refund", { order_id: "QH-2003", items, ...more });
    const answer = await shop.ask("sam", "Also refund the stove", { caseId: found.id, assistant: stand.assistant });
    return answer.refunds.filter(({ status }) => status === "pending").map(({ wanted }) => wanted);
  };
  expect(await propose({})).toEqual([[strainer, stove]]);
  expect(await propose({})).toEqual([[strainer, stove]]);
  expect(await propose({ only_these: true })).toEqual([[stove]]);
});
