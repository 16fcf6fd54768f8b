import { expect, test } from "vitest";
import { readPolicyFile } from "../../../core/policies/import/read-file.ts";
import { forCustomers } from "../../../core/policies/revisions/audience.ts";
import { historyOf, startDraft } from "../../../core/policies/revisions/drafts.ts";
import { importDrafts } from "../../../core/policies/revisions/imported.ts";
import { revisionsForStaff, revisionsInForce } from "../../../core/policies/revisions/in-force.ts";
import { publish } from "../../../core/policies/revisions/publication.ts";
import { searchPolicies } from "../../../core/policies/search/search.ts";
import { diligentModel } from "../../support/claude.ts";
import { openDesk, openStore } from "../../support/desk.ts";

const read = (name, content) => readPolicyFile(name, Buffer.from(content));

async function publishFile(shop, name, content) {
  const file = await read(name, content);
  return shop.within(async (tx) => publish(tx, "cli", (await importDrafts(tx, "cli", [file]))[0].revision));
}

function revise(shop, policyId, change) {
  return shop.within(async (tx) => {
    const { document } = (await revisionsForStaff(tx)).find((revision) => revision.policyId === policyId);
    return publish(tx, "cli", await startDraft(tx, "cli", policyId, { ...document, ...change(document) }));
  });
}

test("promise 3: what is for staff reaches no prompt or reply, and changes no customer's ranking", async () => {
  const desk = await openDesk({ model: diligentModel });
  const search = async (view, text) =>
    searchPolicies(await desk.within((tx) => view(tx)), { text, limit: 9, timeZone: "Asia/Shanghai" });
  const ranking = async () =>
    (await search(revisionsInForce, "warranty repair voucher")).map(({ section, fit }) => [section, fit]);
  const before = await ranking();
  await publishFile(
    desk,
    "goodwill.md",
    "# Playbook ZEBRA (staff only)\n\n## Voucher\n\nOffer a warranty voucher, ZEBRA.",
  );
  await revise(desk, "warranty", ({ sections }) => ({
    sections: [
      ...sections,
      { id: "zebra", staffOnly: true, en: { heading: "Warranty repair", text: "ZEBRA voucher." } },
    ],
  }));

  const forStaff = (await search(revisionsForStaff, "warranty repair voucher")).filter(({ staffOnly }) => staffOnly);
  expect(forStaff.map(({ source }) => source).sort()).toEqual(["policy:goodwill@1#voucher", "policy:warranty@2#zebra"]);
  expect([before.length > 0, await ranking()]).toEqual([true, before]);
  const offline = [];
  for (const question of ["Is there a warranty repair voucher?", "Is there a voucher for QH-1001 under warranty?"]) {
    await desk.lin.says(question);
    offline.push((await desk.ask("sam", question)).reply);
  }
  expect(JSON.stringify(desk.claude.requests)).toContain("policy:warranty@");
  expect(JSON.stringify([desk.claude.requests, desk.lin.fromBot(), offline])).not.toMatch(/zebra|goodwill/i);
});

test("promise 3: an old order is no way to text that has since been kept for staff", async () => {
  const desk = await openDesk({ model: diligentModel });
  const sent = async () => {
    desk.claude.requests.length = 0;
    await desk.lin.says("How long is the warranty on QH-1003?");
    await desk.lin.says("Please refund QH-1003");
    return JSON.stringify(desk.claude.requests);
  };
  expect(await sent()).toMatch(/warranty@1#period.*returns@2#window/);
  await revise(desk, "warranty", () => ({ staffOnly: true }));
  await revise(desk, "returns", ({ sections, rules }) => ({
    sections: sections.map((section) => ({ ...section, staffOnly: section.id === "window" })),
    rules: { ...rules, explainedIn: {} },
  }));
  expect(await sent()).not.toMatch(/warranty@|#window/);
  const { reply } = await desk.ask("lin", "Please refund QH-1003");
  expect(JSON.stringify(reply)).toContain("can't be refunded");
  expect(JSON.stringify(reply)).not.toContain("#window");
});

const section = (id, text = id, staffOnly = false) => ({ id, staffOnly, en: { heading: "", text } });

test.each([
  ["kept for staff, then removed", [{ sections: [section("b", "new", true)] }, { sections: [] }], ["a"]],
  ["kept for staff under another id", [{ sections: [section("c", "b", true)] }], ["a"]],
  [
    "kept for staff, then opened again",
    [{ sections: [section("b", "b", true)] }, { sections: [section("b")] }],
    ["a", "b"],
  ],
  ["dropped while the policy was for staff", [{ staffOnly: true, sections: [] }, { sections: [section("a")] }], ["a"]],
  ["merely removed", [{ sections: [section("a")] }], ["a", "b"]],
])("an old revision's section that was later %s", (_story, later, readable) => {
  const { sections } = forCustomers({ sections: [section("a"), section("b")] }, later);
  expect(sections.map(({ id }) => id)).toEqual(readable);
});

test.each([
  ["a.md", "---\naudience: staff\n---\n## A\n\nText.", true],
  ["a.md", "---\ninternal: true\n---\n## A\n\nText.", true],
  ["a.md", "# 【内部】补偿标准\n\n## 甲\n\n正文。", true],
  ["Notes (staff only).txt", "Offer a voucher.", true],
  ["a.md", "## A\n\nText.\n\n## B (Staff only) {#b}\n\nText.\n\n### C\n\nText.\n\n## D\n\nText.", ["b", "b-c"]],
  ["a.html", "<h2>退货</h2><p>可以退货。</p><h2>补偿（仅限员工）</h2><p>给券。</p>", ["补偿"]],
  ["a.md", "## 补偿（仅限员工）\n\n可以给一张优惠券。\n\n## Goodwill\n\nOffer a voucher.", ["goodwill"]],
  ["a.csv", "Question,Answer\nOpen on Sundays?,No.\n[Internal] Who approves?,Mei.", ["who-approves"]],
  ["a.md", "## Internal dimensions\n\nText.\n\n## Our staff only call by day\n\nText.", []],
])("%s holding %j keeps for staff: %j", async (name, content, kept) => {
  const { document } = await read(name, content);
  expect(document.staffOnly || document.sections.filter(({ staffOnly }) => staffOnly).map(({ id }) => id)).toEqual(
    kept,
  );
});

test("a file imported again opens nothing to customers unless it says so, and no rule rests on staff's text", async () => {
  const shop = await openStore();
  const secretOf = ({ document }) => document.staffOnly || document.sections.map(({ staffOnly }) => staffOnly === true);
  await publishFile(shop, "a.md", "## A\n\nOne.\n\n## B (staff only)\n\nTwo.");
  expect(secretOf(await publishFile(shop, "a.md", "## A\n\nOne.\n\n## B\n\nThree."))).toEqual([false, true]);
  await publishFile(shop, "a.md", "---\naudience: staff\n---\n## A\n\nOne.");
  expect(secretOf(await publishFile(shop, "a.md", "## A\n\nFour."))).toBe(true);
  expect(secretOf(await publishFile(shop, "a.md", "---\naudience: customers\n---\n## A\n\nFour."))).toEqual([false]);

  await expect(revise(shop, "returns", () => ({ staffOnly: true }))).rejects.toThrow("cannot hold the refund rules");
  await expect(
    revise(shop, "returns", ({ sections }) => ({ sections: sections.map((each) => ({ ...each, staffOnly: true })) })),
  ).rejects.toThrow("cannot explain a rule");
});

test("a refusal cites nothing when no section is named for its rule", async () => {
  const shop = await openStore();
  await shop.within(async (tx) => {
    const { document } = (await historyOf(tx, "returns"))[1];
    const unexplained = { ...document, rules: { ...document.rules, explainedIn: { window: "window" } } };
    await publish(tx, "cli", await startDraft(tx, "cli", "returns", unexplained), { forEarlierOrders: true });
  });
  const policiesCited = async (customer, text) =>
    (await shop.ask(customer, text)).reply.cited.map(({ id }) => id).filter((id) => id.startsWith("policy:"));
  expect(await policiesCited("lin", "Please refund QH-1003")).toEqual(["policy:returns@4#window"]);
  expect(await policiesCited("sam", "Please refund QH-2002")).toEqual([]);
});
