import { expect, test } from "vitest";
import { issueSignInLink } from "../../admin/site/auth/auth.ts";
import { openBrowser, seriousViolations, untilDrawn } from "../support/browser.ts";
import { openDesk } from "../support/desk.ts";
import { shown } from "../support/slack.ts";

test("a merchant's procedure goes from a draft to a changed answer, and back again when it is retired", async () => {
  const desk = await openDesk({ rateLimits: false });
  const page = await openBrowser();
  await page.goto(await issueSignInLink(desk.store, { merchantId: "qinghe", slackId: "UADMIN" }));
  await untilDrawn(page, () => page.getByRole("button").click());
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).first().click();
  const says = (text) => page.locator("main").getByText(text).first().waitFor();
  const answerTo = async (text) => shown(await desk.lin.asks(text));
  const question = "How long is the warranty on an antique teapot?";

  for (const name of ["Policies", "Procedures"]) await page.getByRole("link", { name }).click();
  await says("Claude is not in use here");
  await page.getByLabel("Sign-off in English").fill("Warmly, Qinghe Tea");
  await press("Save");
  await says("Saved the tone and sign-off.");
  await page.getByText("Write a procedure").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Antiques");
  await page.getByLabel(/^Steps/).fill("Only Master Gu may speak about antiques.");
  await page.getByLabel("Always hand off").check();
  await press("Save as a draft");
  await says("ive an example request");
  await page.getByLabel("Example requests").fill("antique teapot\n古董茶壶");
  await press("Save as a draft");

  await page.getByLabel("Message").fill(question);
  await press("Ask");
  await says("This procedure applied");
  await says("a person will reply");
  expect(await seriousViolations(page)).toEqual([]);
  expect(await answerTo(question)).not.toContain("a person will reply");

  await page.getByLabel(/^Steps/).fill("Only Master Gu may speak about antiques, on Fridays.");
  await says("Press “Save as a draft” to go on");
  expect(await page.getByRole("button", { name: "Publish" }).isDisabled()).toBe(true);
  await untilDrawn(page, () => press("Save as a draft"));
  await press("Publish");
  await says("In force");
  const changed = await answerTo(question);
  expect(changed).toMatch(/a person will reply.*Warmly, Qinghe Tea/s);
  expect(changed).not.toContain("Master Gu");
  expect(shown(desk.cards("CTRIAGE").at(-1))).toContain("on Fridays");

  await press("Retire this procedure");
  await press("Retire this procedure", page.getByRole("alertdialog"));
  await says("Retired");
  for (const name of ["Settings", "Audit log"]) await page.getByRole("link", { name }).click();
  await says("retired the procedure “Antiques”");
  expect(await answerTo(question)).not.toContain("a person will reply");
});
