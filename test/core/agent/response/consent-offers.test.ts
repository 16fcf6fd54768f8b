import { expect, onTestFinished, test } from "vitest";
import { forget, remember } from "../../../../core/customers/consent.ts";
import { findSlackUser } from "../../../../core/customers/people.ts";
import { consentWords } from "../../../../core/wording/consent.ts";
import { startClaude, writes } from "../../../support/claude.ts";
import { openStore } from "../../../support/desk.ts";

test("promise 7: any talk of remembering shows the way to withdraw, and consent can then be given again", async () => {
  const shop = await openStore();
  const { id } = await shop.within((tx) => findSlackUser(tx, "ULIN"));
  const consent = { via: "cli", wording: "" };
  const kinds = ({ reply }) => reply.buttons.map(({ kind }) => kind);
  const offered = await shop.ask("lin", "Please reply in English");
  expect(kinds(offered)).toEqual(["remember"]);
  await shop.within((tx) => remember(tx, "cli", id, { language: "en" }, consent));

  for (const text of [
    "Stop remembering my language",
    "别再记住我的语言了",
    "取消记住语言",
    "don't remember English",
    "I no longer want you to store which language I use",
    "不用记着英文了",
  ]) {
    const answer = await shop.ask("lin", text);
    expect.soft([answer.reply.text, kinds(answer)], text).toEqual([consentWords.en.offerToForget("en"), ["forget"]]);
  }
  for (const text of [
    "What do you remember about me?",
    "I take back my consent",
    "你都记得我什么",
    "opt me out",
    "clear my settings",
    "please stop storing that",
    "我不同意了，撤回授权",
    "不用记了",
    "别保存了",
  ])
    expect.soft(kinds(await shop.ask("lin", text)), text).toContain("forget");
  const stand = await startClaude(() => writes("I don't have that information."));
  onTestFinished(stand.stop);
  expect(kinds(await shop.ask("lin", "Wipe your memory of me", { assistant: stand.assistant }))).toContain("forget");
  expect(kinds(await shop.ask("lin", "How long is the warranty?"))).toEqual([]);

  await shop.within((tx) => forget(tx, "cli", id, consent));
  const again = () => shop.ask("lin", "Please reply in English", { caseId: offered.case.id });
  expect([kinds(await again()), kinds(await again())]).toEqual([["remember"], []]);
});
