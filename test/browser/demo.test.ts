import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../admin/cli/listener.ts";
import { workspaceRoutes } from "../../admin/demo/workspace-routes.ts";
import { Workspace } from "../../bot/workspace/workspace.ts";
import { openBrowser, seriousViolations } from "../support/browser.ts";
import { CLAUDE_KEY, startClaude } from "../support/claude.ts";
import { openDemo } from "../support/demo.ts";

async function visit(page, demo) {
  await page.goto(demo.origin);
  const [customer, staff, guide] = [page.locator("#customer"), page.locator("#staff"), page.locator(".guide:visible")];
  await customer.locator(".thread").first().waitFor();
  return {
    customer,
    staff,
    guide,
    /** Presses the button that the tour points to, once it is this one. */
    follow: (actionId) => page.locator(`.cued[data-action="${actionId}"]`).click(),
    async suggestion(text) {
      const more = page.locator("#suggestions");
      if ((await more.getAttribute("open")) === null) await more.locator("summary").click();
      await more.getByText(text, { exact: true }).click();
    },
  };
}

test("the tour leads through five steps, and a second tab follows “Start over”", async () => {
  const [demo, page] = await Promise.all([openDemo(), openBrowser()]);
  const { customer, staff, guide, follow, suggestion } = await visit(page, demo);
  const send = () => guide.getByRole("button", { name: "Send as Iris" }).click();
  const next = () => guide.getByRole("button", { name: "Next step" }).click().then(send);
  await page.getByText("A support agent for your customers' Slack channels").waitFor();
  await customer.getByText("Where is QH-6005?").waitFor();
  expect(await page.locator("#tour").innerText()).not.toMatch(/\p{Script=Han}/u);

  await send();
  await customer.getByText("Warranty period (revision 1").waitFor();
  await next();
  await follow("refund_approve");
  await customer.getByText("SIMULATED").waitFor();
  await next();
  for (const actionId of ["action_pick_2", "action_confirm", "action_approve"]) await follow(actionId);
  await customer.locator(".thread", { hasText: "Same again" }).getByText(/SIM-/).waitFor();
  await next();
  await customer.getByRole("button", { name: "Confirm the replacement" }).waitFor();
  expect(await customer.locator(".thread").last().getByRole("button", { name: "Helpful" }).count()).toBe(0);
  await follow("action_confirm");
  const link = await staff.getByRole("link", { name: "cracked-vase.jpg" }).getAttribute("href");
  expect((await page.request.get(`${demo.origin}${link}`)).headers()["content-type"]).toBe("image/jpeg");
  await follow("action_approve");
  await next();
  await follow("case_reply");
  await page.getByRole("dialog").locator("textarea").fill("Ada here");
  await page.getByRole("dialog").locator(".primary").click();
  await customer.getByText("Ada here").waitFor();
  await staff.locator('[data-action="case_close"]').last().click();
  await guide.getByText("That is the tour").waitFor();
  expect(await page.locator("#tour .done").count()).toBe(5);
  expect(await seriousViolations(page)).toEqual([]);

  await staff.getByRole("button", { name: "Home" }).click();
  await staff.getByText("Your cases · ").waitFor();
  await staff.getByLabel("More actions").first().click();
  await staff.getByRole("button", { name: "Priority and tags…" }).first().click();
  await page.getByRole("dialog").getByRole("combobox").selectOption("low");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await staff.getByText("Low priority").first().waitFor();

  await suggestion("Has QH-1005 shipped?");
  await customer.getByRole("button", { name: "Direct messages" }).click();
  await customer.getByText("DEMO-735102").waitFor();
  await suggestion("Where is my order QH-1005?");
  await staff.getByRole("button", { name: "Link this person" }).click();
  await page.getByLabel("Customer's name, e-mail or id").fill("lin");
  await page.getByRole("dialog").getByRole("button", { name: "Link" }).click();
  await customer.locator(".thread", { hasText: "Where is my order" }).getByText("DEMO-735102").waitFor();

  const second = await page.context().newPage();
  const other = await visit(second, demo);
  await other.customer.getByText("Ada here").waitFor();
  page.on("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Start over" }).click();
  await other.guide.getByRole("button", { name: "Send as Iris" }).click({ timeout: 60_000 });
  await other.customer.getByText("Warranty period (revision 1").waitFor();
  expect(await other.customer.innerText()).not.toContain("Ada here");
  await customer.getByText("Warranty period (revision 1").waitFor();
  expect(await page.locator("#tour .done").count()).toBeLessThan(2);
});

test("on a phone, in Chinese and with Claude, one refund is approved and one rejected", async () => {
  const model = await startClaude();
  onTestFinished(model.stop);
  const [demo, page] = await Promise.all([
    openDemo({ ANTHROPIC_API_KEY: CLAUDE_KEY, ANTHROPIC_BASE_URL: model.url }),
    openBrowser({ viewport: { width: 360, height: 740 }, locale: "zh-CN", colorScheme: "dark", hasTouch: true }),
  ]);
  const { customer, staff, guide, follow } = await visit(page, demo);
  const turnTo = (name) => page.getByRole("button", { name }).click();
  await customer.getByText("QH-4004 到哪了？").waitFor();
  expect(await seriousViolations(page)).toEqual([]);

  await page.locator(".step").nth(1).click();
  await guide.getByRole("button", { name: "以 Yan 的身份发送" }).click();
  await page.locator("#sides .cued").click();
  await staff.getByRole("button", { name: /^批准/ }).waitFor();
  const { scrollWidth, scrollHeight } = await page
    .locator("html")
    .evaluate(({ scrollWidth, scrollHeight }) => ({ scrollWidth, scrollHeight }));
  expect([scrollWidth, scrollHeight]).toEqual([360, 740]);
  await follow("refund_approve");
  await turnTo("客户的 Slack");
  await guide.getByText("结果已发到").waitFor();
  await expect.poll(() => demo.refundsOn("QH-4007")).toMatchObject([{ status: "paid", receipt: { simulated: true } }]);

  await customer.getByLabel("切换身份").selectOption("ULIN");
  await customer.getByLabel("输入消息").fill("Please refund QH-1002");
  await customer.getByRole("button", { name: "发送" }).click();
  await turnTo("您团队的 Slack");
  await staff.locator(".thread", { hasText: "QH-1002" }).locator('[data-action="refund_reject"]').click();
  const form = page.getByRole("dialog");
  await form.locator('[name="internal_note"]').fill("Suspicious lid");
  await form.locator(".primary").click();
  await form.locator('[aria-invalid="true"]').waitFor();
  await form.getByRole("combobox").selectOption("incomplete");
  await form.locator(".primary").click();
  await turnTo("客户的 Slack");
  await customer.getByText("Parts or packaging were missing").waitFor();

  expect(await customer.innerText()).not.toContain("Suspicious lid");
  expect(await demo.refundsOn("QH-1002")).toMatchObject([{ status: "rejected", receipt: null }]);
  expect([model.requests.length, model.rejected]).toEqual([2, []]);
});

test("without the demo's cast, the page is two plain windows", async () => {
  const server = await listen("127.0.0.1", 0);
  onTestFinished(server.close);
  const workspace = new Workspace({
    apps: [{ token: "xoxb-own", team_id: "TOWN", team: "Own", user_id: "UBOT", bot_id: "BBOT" }],
    users: [
      { id: "UOWNER", name: "Owner", team_id: "TOWN", title: "" },
      { id: "UBUYER", name: "Buyer", team_id: "TOTHER", title: "" },
    ],
    channels: [{ id: "CTRIAL", name: "trial", members: ["UOWNER", "UBUYER"], is_private: false, is_ext_shared: true }],
  });
  const links = [{ label: { en: "Back to set-up", zh: "返回设置" }, href: "/admin/setup" }];
  server.answerWith(workspaceRoutes(workspace, server.origin, { links }));
  const page = await openBrowser();
  await page.goto(`${server.origin}/demo`);
  await page.locator("#customer").getByLabel("Write a message").fill("<b>Hello</b>");
  await page.keyboard.press("Enter");
  await page.locator("#staff").getByText("<b>Hello</b>").waitFor();
  expect(await page.locator(".top nav > *").allInnerTexts()).toEqual(["中文", "Back to set-up"]);
  expect(await page.locator("#tour").count()).toBe(0);
});
