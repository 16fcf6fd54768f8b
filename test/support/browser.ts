import { existsSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";

/** The system's Chromium, or else the one that `npx playwright-core install chromium` fetches. */
export async function openBrowser(options = {}) {
  const browser = await chromium.launch({
    executablePath: [process.env.CHROMIUM, "/usr/bin/chromium"].find((path) => path && existsSync(path)),
  });
  const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
  const problems = [];
  context.on("weberror", (error) => problems.push(error.error().message));
  context.on("request", (request) => request.url().startsWith("http://127.0.0.1:") || problems.push(request.url()));
  context.on("console", (line) => line.text().includes("Content Security Policy") && problems.push(line.text()));
  await context.addInitScript(() => addEventListener("turbo:render", () => console.debug("drawn")));
  context.setDefaultTimeout(15_000);
  onTestFinished(async () => {
    await browser.close();
    expect(problems).toEqual([]);
  });
  return context.newPage();
}

/** Does something that leads to a page, and waits until the browser has loaded it or Turbo has drawn it. */
export async function untilDrawn(page, act) {
  const ways = [page.waitForEvent("load"), page.waitForEvent("console", (line) => line.text() === "drawn")];
  await Promise.all([Promise.any(ways), act()]);
}

export async function seriousViolations(page) {
  // Sending axe's source is the slow part, and a tab that Turbo has drawn anew still has it.
  const axeSource = (await page.evaluate("'axe' in window")) ? ";" : undefined;
  // The default mode opens a second page for each check, only to reach frames from other origins. We have none.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
