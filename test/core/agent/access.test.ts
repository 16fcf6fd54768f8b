import { expect, onTestFinished, test } from "vitest";
import { replyText } from "../../../core/cases/outbox/notice.ts";
import { findSlackUser, linkPerson, unlinkPerson } from "../../../core/customers/people.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { replyWords } from "../../../core/wording/replies.ts";
import { diligentModel, startClaude } from "../../support/claude.ts";
import { gate, openDesk, openStore } from "../../support/desk.ts";
import { shown } from "../../support/slack.ts";

const changes = {
  unlinked: (shop) => shop.within(async (tx) => unlinkPerson(tx, "cli", await findSlackUser(tx, "ULIN"))),
  "linked to another customer": (shop) => shop.within((tx) => linkPerson(tx, "cli", "ULIN", "sam")),
  "no longer the order's owner": (shop) =>
    shop.owner`update orders set customer_id = 'sam' where merchant_id = 'qinghe' and id in ('QH-1001', 'QH-1005')`,
};

async function undo(shop) {
  await shop.within((tx) => linkPerson(tx, "cli", "ULIN", "lin"));
  await shop.owner`update orders set customer_id = 'lin' where merchant_id = 'qinghe' and id in ('QH-1001', 'QH-1005')`;
}

test("promise 2: access that ends during a model call gives neither the order nor a proposal", async () => {
  const shop = await openStore();
  const stand = await startClaude();
  onTestFinished(stand.stop);
  const askDuring = (change, text) => {
    stand.model = async (prompt) => {
      stand.model = diligentModel;
      await change(shop);
      return diligentModel(prompt);
    };
    return shop.ask(undefined, text, { slackId: "ULIN", assistant: stand.assistant });
  };
  for (const [what, change] of Object.entries(changes)) {
    for (const text of ["Please refund QH-1001", "Where is QH-1005?"]) {
      const { reply, case: found } = await askDuring(change, text);
      expect(JSON.stringify(reply), what).not.toMatch(/129\.00|DEMO-735102/);
      expect([replyText(reply), found.handOffReason], what).toEqual([expect.stringMatching(/\w/), null]);
      await undo(shop);
    }
  }
  const erase = () => erasePerson(shop.store, "cli", "qinghe", { slackId: "ULIN" });
  await expect(askDuring(erase, "Please refund QH-1001")).rejects.toThrow("erased");
  expect(await shop.refunds()).toEqual([]);
});

test("promise 2: a reply that is committed but not yet posted is withheld once access ends", async () => {
  const desk = await openDesk({ rateLimits: false });
  for (const [what, change] of Object.entries(changes)) {
    const held = gate();
    const failure = async (c) => {
      await held.pass();
      return c.json({ ok: false, error: "ratelimited" }, 429, { "retry-after": "1" });
    };
    desk.slack.fail("chat.postMessage", failure, { when: ({ channel }) => channel === "CCONNECT" });
    const asked = await desk.lin.writes("Where is QH-1005?");
    await expect.poll(() => held.reached, { timeout: 20_000 }).toBe(true);
    await change(desk);
    held.open();
    await desk.settle();
    expect(desk.lin.fromBot("CCONNECT", asked).map(shown), what).toEqual([
      expect.stringContaining(replyWords.en.accessChanged),
    ]);
    await undo(desk);
  }
  expect(shown(await desk.lin.asks("Where is QH-1005?"))).toContain("DEMO-735102");
});
