import { expect, onTestFinished, test } from "vitest";
import { openBrowser, seriousViolations } from "../support/browser.ts";
import { CLAUDE_KEY, startClaude } from "../support/claude.ts";
import { openDemo } from "../support/demo.ts";

async function openWorkspace(settings = {}) {
  const demo = await openDemo(settings);
  const page = await openBrowser();
  await page.goto(demo.origin);
  const [customer, staff] = [page.locator("#customer"), page.locator("#staff")];
  const write = async (text) => {
    await customer.getByLabel("Write a message").fill(text);
    await customer.getByRole("button", { name: "Send" }).click();
  };
  return {
    demo,
    page,
    customer,
    staff,
    write,
    suggestion: (text) => page.locator("#suggestions").getByText(text, { exact: true }).click(),
  };
}

test.each(["the offline assistant", "Claude"])(
  "with %s, one refund is approved and one rejected",
  async (assistant) => {
    const model = await startClaude();
    onTestFinished(model.stop);
    const { demo, page, customer, staff, write } = await openWorkspace(
      assistant === "Claude" ? { ANTHROPIC_API_KEY: CLAUDE_KEY, ANTHROPIC_BASE_URL: model.url } : {},
    );
    await write("我想退款，订单号 QH-1001");
    await staff.getByRole("button", { name: "Approve ¥129.00" }).click();
    await customer.getByText("SIMULATED").waitFor();

    await write("Please refund QH-1002");
    await staff.locator(".thread", { hasText: "QH-1002" }).getByRole("button", { name: "Reject" }).click();
    await page.getByLabel("Internal note").fill("Suspicious lid");
    await page.getByRole("dialog").getByRole("button", { name: "Reject" }).click();
    await page.getByText("Choose a reason for the customer").waitFor();
    await page.getByLabel("Reason for the customer (optional)").selectOption("incomplete");
    await page.getByRole("dialog").getByRole("button", { name: "Reject" }).click();
    await customer.getByText("Parts or packaging were missing").waitFor();

    expect(await customer.innerText()).not.toContain("Suspicious lid");
    expect(await customer.getByText("SIMULATED").count()).toBe(1);
    expect(await demo.refundsOn("QH-1001")).toMatchObject([
      { status: "paid", amount_minor: 12_900, receipt: { simulated: true } },
    ]);
    expect(await demo.refundsOn("QH-1002")).toMatchObject([{ status: "rejected", receipt: null }]);
    expect([model.requests.length, model.rejected]).toEqual([assistant === "Claude" ? 2 : 0, []]);
    expect(await seriousViolations(page)).toEqual([]);
  },
);

test("the demo shows a private answer, a hand-off, linking and the admin site, then starts over", async () => {
  const { page, customer, staff, suggestion } = await openWorkspace();
  await suggestion("QH-1005 到哪了？");
  await customer.getByRole("button", { name: "Direct messages" }).click();
  await customer.getByText("DEMO-735102").waitFor();

  await suggestion("转人工");
  const card = staff.locator(".thread", { hasText: "Sam Carter" });
  await card.getByRole("button", { name: "Claim" }).click();
  await card.getByText("The agent is silent").waitFor();
  await staff.getByRole("button", { name: "Home" }).click();
  await staff.getByText("Your cases · ").waitFor();
  await staff.getByLabel("More actions").first().click();
  await staff.getByRole("button", { name: "Priority and tags…" }).first().click();
  await page.getByRole("dialog").getByRole("combobox").selectOption("low");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await staff.getByText("Low priority").first().waitFor();
  expect(await seriousViolations(page)).toEqual([]);

  await suggestion("Where is my order QH-1005?");
  await staff.getByRole("button", { name: "Link this person" }).click();
  await page.getByLabel("Customer's name, e-mail or id").fill("lin");
  await page.getByRole("dialog").getByRole("button", { name: "Link" }).click();
  await customer.getByText("DEMO-735102").waitFor();

  const [site] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: "Admin site" }).click(),
  ]);
  await site.getByRole("heading", { name: "Overview" }).waitFor();

  page.on("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Start over" }).click();
  await customer.getByText("Ask in Chinese or English").waitFor({ timeout: 60_000 });
  await suggestion("保修期多久？");
  await customer.getByText("12 个月").waitFor();
});
