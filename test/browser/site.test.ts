import { join } from "node:path";
import { expect, test } from "vitest";
import { issueSignInLink } from "../../admin/site/auth/auth.ts";
import { PAGES } from "../../admin/site/site.tsx";
import { createMerchant } from "../../core/merchants/merchants.ts";
import { saveStaff } from "../../core/merchants/staff.ts";
import { RIGHTS } from "../../core/merchants/tables.ts";
import { DAY_MS } from "../../core/values/dates.ts";
import { openBrowser, seriousViolations, untilDrawn } from "../support/browser.ts";
import { openDesk } from "../support/desk.ts";
import { furnish } from "../support/site.ts";
import { shown } from "../support/slack.ts";

async function asAdmin(
  desk,
  options = { javaScriptEnabled: false },
  identity = { merchantId: "qinghe", slackId: "UADMIN" },
) {
  const page = await openBrowser(options);
  await page.goto(await issueSignInLink(desk.store, identity));
  await untilDrawn(page, () => page.getByRole("button").click());
  const follow = (name) => page.getByRole("link", { name, exact: true }).first().click();
  return {
    page,
    follow,
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    text: () => page.locator("main").innerText(),
  };
}

test("an admin shortens the window in English only, is warned, mends it and publishes it for earlier orders too", async () => {
  const desk = await openDesk();
  await desk.lin.says("Please refund QH-1002");
  const { page, follow, press, text } = await asAdmin(desk);
  const shorten = async (language) => {
    const field = page.getByLabel(`Text · ${language}`).first();
    await field.fill((await field.inputValue()).replace("30", "14"));
  };
  await follow("Policies");
  await follow("Returns and refunds");
  await press("Edit");
  await shorten("English");
  await page.getByLabel("Return window, in days").fill("14");
  await press("Save and review");
  expect(await text()).toContain("the Chinese text says 30 where the English says 14");
  expect(await text()).toMatch(/QH-1002\s+¥59.00\s+No refund[\s\S]*−¥59.00[\s\S]*earlier orders\s+1 \(QH-1002\)/);
  expect(await page.locator("ins").allInnerTexts()).toEqual(["14", "14"]);
  await page.getByLabel("Also for earlier orders").check();
  await press("Publish");
  expect(await text()).toContain("Nothing was published");
  expect(await page.getByLabel("Also for earlier orders").isChecked()).toBe(true);

  await follow("Back to editing");
  await shorten("Chinese");
  await press("Save and review");
  expect(await text()).toContain("their numbers agree");
  await page.getByLabel("Also for earlier orders").check();
  await press("Publish");
  await desk.settle();

  expect(shown(desk.cards()[0])).toContain("Void");
  expect(shown(await desk.sam.asks("退货期限是几天？"))).toMatch(/14 天[\s\S]*第 4 版/);
  expect(shown(await desk.lin.asks("Please refund QH-1002"))).toMatch(
    /can't be refunded[\s\S]*14-day[\s\S]*revision 4/,
  );
  await follow("Revision 4");
  expect(await text()).toContain("Recent cases that cited this: 2");
});

test("an admin withdraws a consent, then shortens retention, and both take effect", async () => {
  const desk = await openDesk();
  await desk.lin.presses(await desk.lin.asks("Please reply in English"), "reply_remember");
  expect(shown(await desk.lin.asks("保修期多久？"))).toContain("12 months");
  const { page, follow, press, text } = await asAdmin(desk);
  await follow("Accounts");
  await follow("Customers");
  await follow("Lin Xiaoyu 林晓雨");
  await press("Withdraw the consent");
  await page.getByRole("alertdialog").getByRole("button", { name: "Withdraw the consent" }).click();
  expect(await text()).toMatch(/No preference is saved[\s\S]*Granted: English[\s\S]*Withdrawn/);
  expect(shown(await desk.lin.asks("保修期多久？"))).toContain("12 个月");

  desk.clock.aheadMs = 10 * DAY_MS;
  await follow("Settings");
  await follow("Retention");
  await page.getByLabel("Case data, in days").fill("0");
  await press("See what would be deleted");
  expect([await text(), await page.getByLabel("Case data, in days").inputValue()]).toEqual([
    expect.stringContaining("from 1 to 3650"),
    "0",
  ]);
  await page.getByLabel("Case data, in days").fill("7");
  await press("See what would be deleted");
  expect(await text()).toContain("Saving deletes 1 case,");
  expect(await desk.owner`select from cases`).toHaveLength(1);
  await press("Save and delete");
  await desk.settle();
  expect(await desk.owner`select from cases`).toHaveLength(0);
});

test("an admin previews and imports a Shopify export", async () => {
  const desk = await openDesk();
  const { page, follow, press, text } = await asAdmin(desk);
  await follow("Orders");
  await follow("Import orders");
  await page.locator("input[type=file]").setInputFiles("test/support/files/shopify-orders.csv");
  await press("Preview");
  expect([await text(), (await desk.owner`select from orders where id like '#%'`).length]).toEqual([
    expect.stringContaining("Teapot 600 ml × 1: $58.32"),
    0,
  ]);
  await press("Import");
  await follow("Orders");
  await follow("#2101");
  expect(await text()).toContain("$105.20");
});

test("on a phone the menu folds away, and leads to a group, a search and a download", async () => {
  const desk = await openDesk();
  const { page, follow, press } = await asAdmin(desk, { viewport: { width: 390, height: 800 } });
  await page.waitForURL("**/admin");
  const menu = page.getByRole("navigation", { name: "Sections" });
  expect(await menu.isVisible()).toBe(false);
  await press("Menu");
  expect(await seriousViolations(page)).toEqual([]);
  await untilDrawn(page, () => follow("Requests"));
  expect([await menu.isVisible(), await page.locator("h1").innerText()]).toEqual([false, "Requests"]);
  await follow("Statement");
  const [file] = await Promise.all([page.waitForEvent("download"), follow("Download CSV")]);
  expect(file.suggestedFilename()).toMatch(/^refunds-/);
  expect(await desk.owner`select from audit_log where action = 'refund.exported'`).toHaveLength(1);
  await press("Menu");
  await untilDrawn(page, () => follow("Settings"));
  const tabs = page.getByRole("navigation", { name: "Settings" });
  expect(await tabs.getByRole("link").count()).toBe(0);
  await press("Settings › General");
  expect(await seriousViolations(page)).toEqual([]);
  await untilDrawn(page, () => follow("Routing"));
  expect(await tabs.innerText()).toMatch(/^Settings › Routing\s*$/);
  await page.keyboard.type("/QH-10");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/admin/search?q=QH-10");
});

/** Runs in the browser. It goes to a page as a link would, and gives the answer's status. */
async function visit(address) {
  const next = (type) => new Promise((resolve) => addEventListener(type, resolve, { once: true }));
  const [{ detail }] = await Promise.all([
    next("turbo:before-fetch-response"),
    next("turbo:load"),
    window.Turbo.visit(address),
  ]);
  return detail.fetchResponse.statusCode;
}

// With SCREENSHOTS set to a folder, this also saves each page for a person to look at.
test.each([
  ["full", 1280, "en", "light"],
  ["full", 390, "zh", "dark"],
  ["empty", 1280, "zh", "dark"],
  ["empty", 390, "en", "light"],
])(
  "every %s page fits %i px in %s and %s, with no serious axe violation",
  async (state, width, locale, colorScheme) => {
    const desk = await openDesk();
    const addressOf = await furnish(desk);
    await desk.within(async (tx) => {
      await createMerchant(tx, "cli", { currency: "EUR", timeZone: "Europe/Lisbon" });
      await saveStaff(tx, "cli", { slackId: "UNEW", name: "Rui", rights: [...RIGHTS] });
    }, "fresh");
    const identity = state === "full" ? undefined : { merchantId: "fresh", slackId: "UNEW" };
    const { page } = await asAdmin(desk, { viewport: { width, height: 800 }, locale, colorScheme }, identity);
    await page.waitForURL("**/admin");
    const routes = PAGES.map(({ path }) => path).filter(
      (path) => !/template|scenarios|^\/files\//.test(path) && (state === "full" || !path.includes(":id")),
    );
    for (const route of [...routes, state === "full" ? "/policies/returns?from=2&to=4" : "/nowhere", "/sign-in"]) {
      const status = await page.evaluate(visit, `/admin${addressOf(route)}`.replace(/\/$/, ""));
      expect([route, status]).toEqual([route, route === "/nowhere" ? 404 : 200]);
      if (process.env.SCREENSHOTS)
        await page.screenshot({
          path: join(process.env.SCREENSHOTS, `${state}-${width}${route.replace(/\W+/g, "-")}.png`),
          fullPage: true,
        });
      expect
        .soft([route, await page.evaluate("document.documentElement.scrollWidth"), await seriousViolations(page)])
        .toEqual([route, width, []]);
      expect(await page.getAttribute("html", "lang")).toBe(locale);
    }
  },
);
