import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openBrowser, seriousViolations, untilDrawn } from "../support/browser.ts";
import { CLAUDE_KEY, startClaude } from "../support/claude.ts";
import { temporaryFolder } from "../support/postgres.ts";
import { spawnQinghe } from "../support/processes.ts";

// The steps of docs/using/set-up.md. With SCREENSHOTS set to a folder, it saves each page, light and dark.
test("from an empty folder to an answered question, with one command and nothing pasted but secrets", async () => {
  const [folder, claude] = [temporaryFolder(), await startClaude()];
  const env = { QINGHE_DATA_DIR: join(folder, ".qinghe"), ANTHROPIC_BASE_URL: claude.url };
  const serve = spawnQinghe(["serve", "--port", "0", "--simulate-slack", "61"], env);
  onTestFinished(async () => {
    await Promise.all([serve.stop(), claude.stop()]);
    rmSync(folder, { recursive: true });
  });
  const page = await openBrowser({ locale: "en" });
  const link = await serve.until(/http\S+\/admin\/setup\S+/);
  expect(serve.stdout).toMatch(/keys\.json\. Back that up.*Slack is simulated/s);

  const press = (name, role = "button") => untilDrawn(page, () => page.getByRole(role, { name, exact: true }).click());
  const opened = async (name) => {
    const [tab] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name }).click()]);
    await tab.waitForLoadState();
    return tab;
  };
  const look = async (name, shown = page) => {
    expect.soft([name, await seriousViolations(shown)]).toEqual([name, []]);
    if (!process.env.SCREENSHOTS) return;
    const save = async (tab, language) => {
      for (const colorScheme of ["dark", "light"]) {
        await tab.emulateMedia({ colorScheme });
        const path = join(process.env.SCREENSHOTS, `set-up-${name}-${language}-${colorScheme}.png`);
        await tab.screenshot({ path, fullPage: true });
      }
    };
    await save(shown, "en");
    const [other, address] = [await page.context().newPage(), new URL(shown.url().replace(/\/try$/, ""))];
    address.searchParams.set("lang", "zh");
    await other.goto(address.href);
    await save(other, "zh");
    await page.request.get(`${address.origin}/admin/sign-in?lang=en`);
    await other.close();
  };

  await page.goto(link);
  await look("welcome");
  await press("Start setting up");
  await page.getByLabel("Name of the business").fill("Elm Supply");
  await page.getByLabel("Time zone").selectOption("Europe/London");
  await look("business");
  await press("Save and continue");

  await look("slack");
  const app = await opened("Open the simulated app's page");
  await look("app", app);
  await page.getByLabel("Bot token").fill(await app.getByLabel("Bot User OAuth Token").inputValue());
  await page.getByLabel("Signing secret").fill(await app.getByLabel("Signing Secret").inputValue());
  await app.close();
  await press("Check and connect");
  await page.getByText("Messages from Slack reach Qinghe").waitFor();
  await press("Continue", "link");

  await look("claude");
  await page.getByLabel("Claude API key").fill(CLAUDE_KEY);
  await press("Check and save");
  await press("Continue", "link");

  await page.getByLabel("Your name").selectOption({ label: "Alex Morgan" });
  await press("This is me");
  await page.getByLabel("A colleague").selectOption({ label: "Omar Haddad" });
  await press("Add");
  await page.getByLabel("For approvals").selectOption({ label: "#approvals" });
  await press("Save the channels");
  await look("staff");
  await press("Continue", "link");

  await page.getByLabel("Days to return goods").fill("21");
  await look("policies");
  await press("Write the policy");
  await look("draft");
  await press("Publish");
  await press("Continue", "link");

  await look("orders");
  await press("Skip for now");
  await look("accounts");
  await press("Open the list of channels", "link");
  // All but the last, which the final step then finds unbound.
  const ticks = page.locator(".offers [name^='bind.']");
  await ticks.nth(0).click();
  await ticks.nth(3).click({ modifiers: ["Shift"] });
  expect(await page.locator(".offers input:checked").count()).toBe(4);
  await page.getByRole("button", { name: "Tick all that have a suggestion" }).click();
  await ticks.last().uncheck();
  expect(await page.locator(".offers input:checked").count()).toBe(60);
  await page.evaluate("scrollTo(0, 0)");
  await look("connect");
  await press("Bind the ticked channels");
  await page.getByText("Bound 60 channels and 60 accounts.").waitFor();
  await press("Continue", "link");

  await page.getByLabel("Message").fill("How long do I have to return goods?");
  await press("Ask");
  await page.locator(".result").getByText("within 21 days").first().waitFor();
  await look("trial");
  await press("Continue", "link");

  await press("Start in shadow");
  await look("live");
  const slack = await opened("Open the simulated Slack");
  const [buyer, staff] = [slack.locator("#customer"), slack.locator("#staff")];
  await buyer.getByRole("textbox").fill("How long do I have to return goods?");
  await buyer.getByRole("textbox").press("Enter");
  await staff.locator('[data-action="draft_send"]').click();
  await buyer.getByText("within 21 days").first().waitFor();
  expect(claude.requests.length).toBeGreaterThan(2);

  await press("Continue", "link");
  await page.setViewportSize({ width: 390, height: 800 });
  await look("finished");
  await page.context().clearCookies();
  await staff.getByRole("button", { name: "Home" }).click();
  await staff.getByRole("button", { name: "Sign in to the site" }).click();
  await page.goto(
    await slack
      .getByRole("dialog")
      .getByRole("link")
      .evaluate(({ href }) => href),
  );
  await press("Sign in");
  await page.getByRole("heading", { name: "Overview" }).waitFor();
  expect([(await fetch(link)).status, serve.stderr]).toEqual([403, ""]);
});
