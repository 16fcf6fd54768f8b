import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readPolicyFile } from "../../../core/policies/import/read-file.ts";
import { findDiscrepancies } from "../../../core/policies/revisions/discrepancies.ts";
import { historyOf, startDraft } from "../../../core/policies/revisions/drafts.ts";
import { importDrafts } from "../../../core/policies/revisions/imported.ts";
import { cancelScheduled, publish, retire } from "../../../core/policies/revisions/publication.ts";
import { addDays, DAY_MS, dayOf, MINUTE_MS } from "../../../core/values/dates.ts";
import { detectLanguage } from "../../../core/values/language.ts";
import { openStore } from "../../support/desk.ts";

const read = async (name, content) => (await readPolicyFile(name, Buffer.from(content))).document;
const citedFor = async (shop, text) => (await shop.ask("lin", text)).reply.cited[0]?.id;

function reviseWarranty(shop, timing) {
  return shop.within(async (tx) =>
    publish(tx, "cli", await startDraft(tx, "cli", "warranty", (await historyOf(tx, "warranty"))[0].document), timing),
  );
}

test("promise 3: a revision scheduled for tomorrow is cited from midnight in the merchant's time zone, and not before", async () => {
  const shop = await openStore();
  const tomorrow = addDays(dayOf(new Date(), "Asia/Shanghai"), 1);
  await reviseWarranty(shop, { on: tomorrow });
  const untilMidnight = Date.parse(`${tomorrow}T00:00:00+08:00`) - Date.now();
  shop.clock.aheadMs = untilMidnight - MINUTE_MS;
  expect(await citedFor(shop, "How long is the warranty?")).toBe("policy:warranty@1#period");
  shop.clock.aheadMs = untilMidnight;
  expect(await citedFor(shop, "How long is the warranty?")).toBe("policy:warranty@2#period");
});

test("a cancelled revision never comes into force, and a retired policy answers nothing", async () => {
  const shop = await openStore();
  const { id } = await reviseWarranty(shop, { on: addDays(dayOf(new Date(), "Asia/Shanghai"), 2) });
  await shop.within((tx) => cancelScheduled(tx, "cli", id));
  shop.clock.aheadMs = 3 * DAY_MS;
  expect(await citedFor(shop, "How long is the warranty?")).toBe("policy:warranty@1#period");
  await shop.within((tx) => retire(tx, "cli", "warranty"));
  expect(await citedFor(shop, "How long is the warranty?")).toBeUndefined();
});

test("an order keeps the revision that it was placed under", async () => {
  const shop = await openStore();
  await shop.within(async (tx) =>
    publish(tx, "cli", await startDraft(tx, "cli", "returns", (await historyOf(tx, "returns"))[0].document)),
  );
  expect(await citedFor(shop, "How many days do I have to return an item?")).toBe("policy:returns@4#window");
  expect(await citedFor(shop, "Please refund QH-1002")).toBe("policy:returns@2#window");
});

test("a bilingual text is paired by language, and importing it again makes no revision", async () => {
  const shop = await openStore();
  const file = await readPolicyFile("terms.txt", readFileSync("test/support/files/bilingual-policy.txt"));
  expect(file.document.sections.map(({ zh, en }) => [detectLanguage(zh.text), detectLanguage(en.text)])).toEqual([
    ["zh", "en"],
    ["zh", "en"],
  ]);
  const importIt = async () => (await shop.within((tx) => importDrafts(tx, "cli", [file])))[0];
  await shop.within(async (tx) => publish(tx, "cli", (await importIt()).revision));
  expect(await importIt()).toMatchObject({ outcome: "unchanged", revision: { number: 1 } });
});

test("a web page loses its menus and scripts, and long text is cut between sentences", async () => {
  const page = await read(
    "a.html",
    "<nav>Home</nav><h1>Terms</h1><script>steal()</script><h2>Returns</h2><p>Within 14&nbsp;days.</p><footer>Legal</footer>",
  );
  expect(page).toMatchObject({
    title: { en: "Terms" },
    sections: [{ id: "returns", en: { text: "Within 14 days." } }],
  });
  const { sections } = await read("a.txt", "Goods may be sent back to us. ".repeat(300));
  expect(sections.length).toBeGreaterThan(3);
  for (const { en } of sections) expect(en.text).toMatch(/^Goods.*us\.$/);
});

test.each([
  ["三十天内可退，含最后一天，一般无需理由。", "Return within 30 days; no one asks why.", 30, []],
  ["十四天内可退，运费 １,２００ 元。", "Fourteen days; shipping is ¥1200.00.", 14, []],
  ["7 天内可退。", "Return within 14 days.", 14, ["numbers", "rule"]],
  ["二十一天内可退。", "Return within twenty-one days.", 30, ["rule", "rule"]],
  ["14 天内可退。", "Return within 14 months.", 14, ["units", "rule"]],
  ["14 天内可退，3 个工作日到账。", "Return within 14 days; paid in 3 days.", 14, ["units"]],
  ["14 天内可退，运费 12 元。", "Return within 14 days; postage is $12.", 14, ["units"]],
  ["7 天内可退，保修 12 个月。", "Return within 12 days; the warranty is 7 months.", 7, ["units", "rule"]],
  ["7 天内可退货，15 天内可换货。", "Return within 15 days, or exchange within 7 days.", 7, ["swapped"]],
  ["7 天内可退货，15 天内可换货。", "Exchange within 7 days, or return within 15 days.", 7, ["swapped"]],
  ["7 天内可退货，15 天内可换货。", "Exchange within 15 days, or return within 7 days.", 7, []],
  ["7 天可退。满 99 包邮，否则收 12。", "7 days. Free over ¥12, otherwise ¥99.", 7, ["swapped"]],
  ["两周内可退，保修一年，电池半年。", "Return in 14 days; 12 months' warranty, six months on batteries.", 14, []],
  [
    "2026 年 3 月 1 日起，7 天可退，3-5 个工作日到账。",
    "From 1 March 2026: 7 days; paid in 3 to 5 business days.",
    7,
    [],
  ],
  [undefined, "Return within 30 days.", 30, ["one_language"]],
])("“%s” beside “%s”, under a rule of %i days, warns of %j", (zh, en, windowDays, kinds) => {
  const sections = [{ id: "a", zh: zh && { heading: "", text: zh }, en: { heading: "", text: en } }];
  expect(findDiscrepancies({ sections, rules: { windowDays, explainedIn: {} } }).map(({ kind }) => kind)).toEqual(
    kinds,
  );
});

test("a Markdown heading pasted with a no-break space is still a heading", async () => {
  const { sections } = await read("a.md", "## Returns\n\nWithin 14 days.\n\n##\u00a0Warranty\n\nOne year.\n");
  expect(sections.map(({ id }) => id)).toEqual(["returns", "warranty"]);
});
