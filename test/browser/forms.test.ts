import { expect, test } from "vitest";
import { issueSignInLink } from "../../admin/site/auth/auth.ts";
import { changeSettings, currentMerchant } from "../../core/merchants/merchants.ts";
import { findStaff } from "../../core/merchants/staff.ts";
import { historyOf, startDraft } from "../../core/policies/revisions/drafts.ts";
import { openBrowser, untilDrawn } from "../support/browser.ts";
import { openDesk } from "../support/desk.ts";

async function openPage(path, options = {}) {
  const desk = await openDesk();
  const page = await openBrowser(options);
  const signIn = async (tab) => {
    await tab.goto(await issueSignInLink(desk.store, { merchantId: "qinghe", slackId: "UADMIN" }));
    await tab.getByRole("button").click();
    await tab.waitForURL("**/admin");
  };
  await signIn(page);
  await page.goto(`${desk.origin}/admin${path}`);
  const field = (name) => page.locator(`[name="${name}"]`).last();
  const loading = (act) => untilDrawn(page, act);
  return {
    desk,
    page,
    field,
    signIn,
    loading,
    send: (name) => loading(() => field(name).press("Enter")),
    text: () => page.locator("main").innerText(),
    settings: async () => (await desk.within(currentMerchant)).settings,
  };
}

test("typing survives another form, an error, a language switch and a new sign-in, and nothing stays in the browser", async () => {
  const { desk, page, field, send, signIn, loading, text, settings } = await openPage("/settings/limits");
  const { readsFiles } = await settings();
  await field("readsFiles").setChecked(!readsFiles);
  await field("idleDays").fill("９");
  await send("idleDays");
  expect([await text(), (await settings()).idleDays]).toEqual([expect.stringContaining("Saved the deadlines"), 9]);
  expect([await field("idleDays").inputValue(), await field("readsFiles").isChecked()]).toEqual(["9", !readsFiles]);
  expect(await page.evaluate("document.activeElement.name")).toBe("idleDays");

  await field("returnDays").fill("soon");
  await send("returnDays");
  await loading(() => page.getByRole("link", { name: "中文" }).click());
  expect([await field("returnDays").inputValue(), await field("readsFiles").isChecked()]).toEqual([
    "soon",
    !readsFiles,
  ]);
  await send("idleDays");
  expect(await page.locator("label:has([aria-invalid])").innerText()).toMatch(/退货逾期的天数\s+请填写 1 到 365/);
  await expect.poll(() => page.evaluate("document.activeElement.name")).toBe("returnDays");

  await desk.owner`delete from sign_in.sessions`;
  await send("readsFiles");
  await signIn(await page.context().newPage());
  await loading(() => page.getByRole("button", { name: "回到我的表单" }).click());
  await send("readsFiles");
  expect([(await settings()).readsFiles, await field("returnDays").inputValue()]).toEqual([!readsFiles, "soon"]);

  // A link asks before it drops typing; Back cannot, so what was typed waits there, but for a secret.
  const toPayments = () => page.getByRole("link", { name: "支付", exact: true }).click();
  page.once("dialog", (question) => question.dismiss());
  await toPayments();
  expect(await field("returnDays").inputValue()).toBe("soon");
  page.once("dialog", (question) => question.accept());
  await loading(toPayments);
  await field("threshold").fill("¥88");
  await field("stripeKey").fill("sk_never_kept");
  await loading(() => page.goBack());
  expect(await field("returnDays").inputValue()).toBe(String((await settings()).returnDays));
  await loading(() => page.goForward());
  expect([await field("threshold").inputValue(), await field("stripeKey").inputValue()]).toEqual(["¥88", ""]);

  // Turbo reports a lost connection by throwing, too.
  await page.evaluate(() => addEventListener("unhandledrejection", (event) => event.preventDefault(), { once: true }));
  await page.context().setOffline(true);
  await field("threshold").press("Enter");
  await page.getByText("青禾没有响应").waitFor();
  await page.context().setOffline(false);
  await send("threshold");
  expect([(await settings()).twoApproversAboveMinor, await text()]).toEqual([
    8800,
    expect.not.stringContaining("没有响应"),
  ]);
  expect(await page.evaluate("sessionStorage.length + localStorage.length")).toBe(0);
});

test("without any script, typing survives an ended sign-in, a colleague's change and a discarded draft", async () => {
  const { desk, page, field, send, signIn, loading, text, settings } = await openPage("/settings/limits", {
    javaScriptEnabled: false,
  });
  await field("idleDays").fill("21");
  await desk.owner`update sign_in.sessions set expires_at = now() - interval '1 minute'`;
  await send("idleDays");
  expect(await text()).toContain("Your sign-in has ended");
  await desk.within((tx) => changeSettings(tx, "cli", { returnDays: 45 }));
  await signIn(await page.context().newPage());
  await loading(() => page.getByRole("button", { name: "Back to my form" }).click());
  expect([await field("idleDays").inputValue(), (await settings()).idleDays]).toEqual(["21", 7]);

  await send("idleDays");
  expect(await text()).toMatch(/Nothing was saved[\s\S]*return is overdue\s+Changed meanwhile to: 45/);
  await send("idleDays");
  expect(await settings()).toMatchObject({ idleDays: 21, returnDays: 45 });

  const draft = await desk.within(async (tx) =>
    startDraft(tx, "cli", "warranty", (await historyOf(tx, "warranty"))[0].document),
  );
  await page.goto(`${desk.origin}/admin/drafts/${draft.id}`);
  await field("text.en.0").fill("An hour's careful wording");
  await desk.owner`delete from policy_revisions where id = ${draft.id}`;
  await send("title.en");
  expect(await page.locator("textarea").allTextContents()).toContain("An hour's careful wording");
});

test("a double click or a reload issues one key, and revoking and removing ask first", async () => {
  const { desk, page, field, loading, text } = await openPage("/settings/api", { javaScriptEnabled: false });
  const liveKeys = async () => (await desk.owner`select from api_keys where revoked_at is null`).length;
  await field("name").fill("Warehouse");
  await loading(() => page.getByRole("button", { name: "Issue a key" }).dblclick());
  expect(await text()).toMatch(/qh_qinghe_\w+/);
  await expect.poll(() => page.reload().then(text), { interval: 2000 }).toContain("already sent");
  expect([await liveKeys(), await text()]).toEqual([1, expect.not.stringContaining("qh_")]);

  const question = page.getByRole("alertdialog");
  await page.getByRole("button", { name: "Revoke" }).click();
  expect(await question.innerText()).toContain("Revoke “Warehouse”?");
  await question.getByRole("button", { name: "No, go back" }).click();
  expect(await liveKeys()).toBe(1);
  await page.getByRole("button", { name: "Revoke" }).click();
  await loading(() => question.getByRole("button", { name: "Revoke" }).click());
  expect(await liveKeys()).toBe(0);

  const { name } = await desk.within((tx) => findStaff(tx, "USUPPORT"));
  await page.goto(`${desk.origin}/admin/staff`);
  await page.locator("summary", { hasText: name }).click();
  await page.getByRole("button", { name: "Remove" }).click();
  expect(await question.innerText()).toContain(`Remove ${name}?`);
});

test("retention saves the number in the field, and a missing right names who can grant it", async () => {
  const { desk, page, field, send, text, settings } = await openPage("/retention");
  await field("caseRetentionDays").fill("7");
  await send("caseRetentionDays");
  await field("caseRetentionDays").fill("70");
  await send("caseRetentionDays");
  expect(await text()).toContain("You changed the numbers");
  expect((await settings()).caseRetentionDays).toBe(90);
  await send("caseRetentionDays");
  expect((await settings()).caseRetentionDays).toBe(70);

  await desk.owner`update staff set rights = '{read_cases}' where slack_id = 'UADMIN'`;
  await desk.owner`update staff set rights = '{administer}', name = 'Rui' where slack_id = 'USUPPORT'`;
  await page.reload();
  expect(await text()).toContain("You need the right “Administer”. Ask Rui to grant it.");
});

test("a preview cannot be imported while the form above it says something else", async () => {
  const { page, field, loading, text } = await openPage("/import");
  const buffer = Buffer.from(
    "order_id,customer_id,status,placed_at,item_name,quantity,line_paid\nN-1,lin,paid,2026-03-10,Teapot,1,60.00",
  );
  await field("file").setInputFiles({ name: "orders.csv", mimeType: "text/csv", buffer });
  await loading(() => page.getByRole("button", { name: "Preview" }).click());
  const state = async () => [
    await page.getByRole("button", { name: "Import", exact: true }).isEnabled(),
    (await text()).includes("Press “Preview” to go on"),
  ];
  expect(await state()).toEqual([true, false]);
  await page.getByLabel("This file corrects").check();
  expect(await state()).toEqual([false, true]);
  await page.getByLabel("This file corrects").uncheck();
  expect(await state()).toEqual([true, false]);
});

test("a policy being edited survives a sign-in that ran out", async () => {
  const { desk, page, field, send, signIn, loading } = await openPage("/policies/warranty");
  await loading(() => page.getByRole("button", { name: "Edit" }).click());
  await field("text.en.0").fill("Two years.\n\nKeep the <receipt>.");
  await field("staffOnly.1").check();
  await desk.owner`update sign_in.sessions set expires_at = now() - interval '1 minute'`;
  await send("title.en");
  await signIn(await page.context().newPage());
  await loading(() => page.getByRole("button", { name: "Back to my form" }).click());
  await send("title.en");
  const [first, second] = (await desk.within((tx) => historyOf(tx, "warranty"))).at(-1).document.sections;
  expect([first.en.text, second.staffOnly]).toEqual(["Two years.\n\nKeep the <receipt>.", true]);
});
