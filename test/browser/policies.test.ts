import { expect, test } from "vitest";
import { issueSignInLink } from "../../admin/site/auth/auth.ts";
import { openBrowser, seriousViolations, untilDrawn } from "../support/browser.ts";
import { openDesk } from "../support/desk.ts";
import { shown } from "../support/slack.ts";

test("a question that nothing answered is drafted, answered and published, and leaves the list", async () => {
  const desk = await openDesk();
  await desk.lin.says("Do you offer gift wrapping?");
  await desk.sam.says("Can you gift wrap it?");
  const page = await openBrowser();
  await page.goto(await issueSignInLink(desk.store, { merchantId: "qinghe", slackId: "UADMIN" }));
  await untilDrawn(page, () => page.getByRole("button").click());
  const text = () => page.locator("main").innerText();
  const section = (number) => page.getByRole("group", { name: `Section ${number}` });
  const leave = (control) => untilDrawn(page, () => control.click());
  const press = (name, within = page) => leave(within.getByRole("button", { name, exact: true }));
  const follow = (name) => leave(page.getByRole("link", { name, exact: true }));

  expect(await text()).toMatch(/Do you offer gift wrapping\?\s+Can you gift wrap it\?\s+2/);
  await press("Draft an answer");
  await press("Save and review");
  await press("Publish");
  expect(await text()).toContain("section 1 has no text yet");
  page.once("dialog", (leaving) => leaving.accept());
  await follow("Overview");
  await press("Finish the answer");
  expect(await page.getByRole("group", { name: /^Section/ }).count()).toBe(1);

  await page.getByLabel("Text · English").fill("Yes, we gift wrap any order for ¥5.");
  await page.getByLabel("Heading · Chinese").fill("礼品包装");
  await page.getByLabel("Text · Chinese").fill("可以，每单 5 元。");
  await press("Add a section below");
  await press("Add a section below", section(2));
  await section(3).getByLabel("Text · English").fill("Waive the gift wrapping fee for regulars.");
  await section(3).getByLabel("For staff only").check();
  await follow("中文");
  await follow("English");
  await press("Move up", section(3));
  await section(3).getByRole("button", { name: "Remove" }).click();
  await press("Remove", page.getByRole("alertdialog"));
  expect([await page.getByRole("group", { name: /^Section/ }).count(), await seriousViolations(page)]).toEqual([2, []]);
  expect(await section(2).getByLabel("Text · English").inputValue()).toContain("Waive");
  await press("Save and review");
  await press("Publish");

  await follow("Overview");
  expect(await text()).toContain("No question is waiting for an answer");
  const reply = shown(await desk.lin.asks("Do you offer gift wrapping?"));
  expect([reply.includes("any order for ¥5"), reply.includes("Waive")]).toEqual([true, false]);
});
