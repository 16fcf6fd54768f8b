import { expect, onTestFinished, test } from "vitest";
import { advance } from "../../../core/agent/advance.ts";
import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { lockCase } from "../../../core/cases/cases.ts";
import { claim } from "../../../core/cases/desk/assignment.ts";
import { handBack } from "../../../core/cases/desk/hand-back.ts";
import { messagesOf, receive } from "../../../core/cases/inbox/messages.ts";
import { repliesOf } from "../../../core/cases/outbox/outbox.ts";
import { findSlackUser } from "../../../core/customers/people.ts";
import { buttonKey, pressButton } from "../../../core/presses/presses.ts";
import { pressRefusals } from "../../../core/wording/buttons.ts";
import { calls, startClaude, writes } from "../../support/claude.ts";
import { openStore } from "../../support/desk.ts";

/** Sam's case with no worker, so that presses and words wait in its inbox together. */
async function samsCase(shop, text, more = {}) {
  const { id } = (await shop.ask("sam", text, more)).case;
  const replies = () => shop.within((tx) => repliesOf(tx, id));
  const locked = (act) => shop.within(async (tx) => act(tx, await lockCase(tx, id)));
  return {
    id,
    replies,
    locked,
    press: (reply, button = reply.body.buttons[0]) =>
      shop.within((tx) => pressButton(tx, "USAM", reply.id, buttonKey(button))),
    write: (words) => locked(async (tx, found) => receive(tx, found, await findSlackUser(tx, "USAM"), { text: words })),
    answer: () => advance(shop.store, offlineAssistant, "qinghe", id),
    requested: async () =>
      (await shop.refunds())
        .filter(({ caseId }) => caseId === id)
        .map(({ status, lines }) => `${status} ${lines.map(({ itemId }) => itemId)}`)
        .sort(),
  };
}

test("two quotes for one order are two sources with a button each, and their presses are never merged", async () => {
  const shop = await openStore();
  const [{ items }] = await shop.owner`select items from orders where id = 'QH-2003'`;
  const [first, second] = items.map(({ id }) => id);
  const quote = (item_id) => calls("quote_refund", { order_id: "QH-2003", items: [{ item_id, quantity: 1 }] });
  const turns = [quote(first), quote(second)];
  const stand = await startClaude(
    ({ sources }) =>
      turns.shift() ??
      writes("Here are both.", ...sources.map(({ source }) => source).filter((id) => id.startsWith("quote:QH-2003#"))),
  );
  onTestFinished(stand.stop);
  const sam = await samsCase(shop, "How much would I get back for parts of QH-2003?", { assistant: stand.assistant });

  const [reply] = await sam.replies();
  expect(reply.body.buttons.map((button) => button.items[0].itemId)).toEqual([first, second]);
  expect(new Set(reply.body.buttons.map(({ label }) => label)).size).toBe(2);
  for (const button of reply.body.buttons) await sam.press(reply, button);
  await sam.answer();
  expect(await sam.requested()).toEqual([`pending ${second}`, `voided ${first}`]);
  expect(await sam.replies()).toHaveLength(3);
});

test("words that wait behind a press stop it, unless they are plainly about something else", async () => {
  const shop = await openStore();
  const pressThenWrite = async (order, words) => {
    const sam = await samsCase(shop, `Can I get a refund for ${order}?`);
    await sam.press((await sam.replies())[0]);
    await sam.write(words);
    await sam.answer();
    return sam;
  };
  for (const words of ["wait, ignore that", "点错了", "hold on", "等等，先别退", "oops. How long is the warranty?"]) {
    const sam = await pressThenWrite("QH-2001", words);
    expect(await sam.requested(), words).toEqual([]);
    expect((await sam.replies())[1].body.buttons).toMatchObject([{ kind: "request_refund", orderId: "QH-2001" }]);
  }
  expect(await (await pressThenWrite("QH-2001", "thanks!")).requested()).toHaveLength(1);
  const sam = await pressThenWrite("QH-2004", "How long is the warranty?");
  expect(await sam.requested()).toHaveLength(1);
  expect((await sam.replies()).at(-1).body.text).toContain("12 months");
});

test("a press while staff hold the case says so, shows to staff, and works once they hand it back", async () => {
  const shop = await openStore();
  const sam = await samsCase(shop, "Can I get a refund for QH-2001?");
  const [reply] = await sam.replies();
  await sam.locked((tx, found) => claim(tx, found, "USUPPORT"));
  expect((await sam.press(reply)).outcome).toBe("with_staff");
  expect((await shop.within((tx) => messagesOf(tx, sam.id))).at(-1).body.text).toBe("Request this refund QH-2001");
  await sam.answer();
  expect(await sam.requested()).toEqual([]);

  await sam.locked((tx, found) => handBack(tx, "cli", found));
  expect((await sam.press(reply)).outcome).toBe("done");
  await sam.answer();
  expect(await sam.requested()).toHaveLength(1);

  const overtaken = await samsCase(shop, "Can I get a refund for QH-2004?");
  await overtaken.press((await overtaken.replies())[0]);
  await overtaken.locked((tx, found) => claim(tx, found, "USUPPORT"));
  expect((await overtaken.replies()).at(-1).body.text).toBe(pressRefusals.en.with_staff);
});
