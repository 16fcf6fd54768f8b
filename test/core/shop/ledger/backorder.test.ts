import { expect, test } from "vitest";
import { seedTradeAccount } from "../../../../admin/demo/trade-account.ts";
import { openDesk } from "../../../support/desk.ts";
import { shown } from "../../../support/slack.ts";

// Of QH-6005's 12 trays, 8 are delivered and 4 are still to come. Nothing of it is paid.
async function open() {
  const desk = await openDesk({ rateLimits: false });
  await desk.within(seedTradeAccount);
  return { ...desk, iris: desk.person("UIRIS", "CWILLOW") };
}

test.each([
  ["Please cancel 2 of the 4 bamboo trays still to come on QH-6005", "Request this credit (QH-6005)"],
  ["QH-6005 还没发的4个竹茶盘请取消2个", "申请这笔冲减 (QH-6005)"],
])("some of the units still to come are cancelled: %s", async (said, button) => {
  const { iris, cards, refunds } = await open();
  await iris.says(said);
  expect(iris.lastHeard()).toContain(button);
  await iris.picks(iris.fromBot().at(-1), button);
  expect(await refunds()).toMatchObject([{ kind: "cancellation", lines: [{ quantity: 2 }] }]);
  expect(shown(cards()[0])).toMatch(/partly delivered.*These units have not been dispatched/s);
  expect(shown(cards()[0])).not.toContain("This order has not been dispatched");
});

test("cancelling all of an order that has partly left is read back, since only a part can be", async () => {
  const { iris, refunds } = await open();
  await iris.says("cancel QH-6005 entirely");
  expect(iris.lastHeard()).toContain("Request this credit (QH-6005)");
  expect(await refunds()).toEqual([]);
});

test("where no money goes back, offers and buttons say credit", async () => {
  const { iris } = await open();
  await iris.says("Can I get a refund for QH-6006?");
  expect(iris.lastHeard()).toContain("Request this credit");
  expect(iris.lastHeard()).toMatch(/No credit (or refund )?has been requested/);
  expect(iris.lastHeard()).not.toMatch(/this refund|Refund quote/);
  await iris.says("Please refund some of QH-6005");
  expect(iris.lastHeard()).toMatch(/Credit Bamboo/i);
  await iris.says("One vase in QH-6005 arrived broken");
  await iris.picks(iris.fromBot().at(-1), iris.lastHeard().match(/Credit \S+ instead/)[0]);
  expect(iris.lastHeard()).toContain("Your request for a credit of ¥76.00 on order QH-6005");
  expect(iris.lastHeard()).not.toMatch(/refund/i);
});
