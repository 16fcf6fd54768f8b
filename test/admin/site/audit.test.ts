import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { SENTENCES } from "../../../admin/site/governance/audit/sentences.ts";
import { KINDS } from "../../../core/actions/kinds.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { saveStaff } from "../../../core/merchants/staff.ts";
import { LANGUAGES } from "../../../core/values/language.ts";
import { actionNames } from "../../../core/wording/action-names.ts";
import { openDesk } from "../../support/desk.ts";
import { furnish, signIn } from "../../support/site.ts";

test("every kind of action has a name, and each sentence says the same things in both languages", () => {
  for (const language of LANGUAGES)
    expect(Object.keys(KINDS).filter((kind) => !actionNames[language][kind])).toEqual([]);
  const slotsOf = (sentence) => sentence.match(/\{\w+\}/g).sort();
  for (const [english, chinese] of Object.values(SENTENCES)) expect(slotsOf(chinese)).toEqual(slotsOf(english));
});

test("the audit log reads as sentences, can be narrowed, and downloads as cells that cannot run", async () => {
  const desk = await openDesk();
  await furnish(desk);
  await desk.within(async (tx) => {
    await saveStaff(tx, "cli", { slackId: "UAPPROVER1", name: "=Mei()", rights: ["approve"] });
    await changeSettings(tx, "staff:UADMIN", { caseRetentionDays: 45 });
  });
  const ada = await signIn(desk, "UADMIN");
  const log = async (query) =>
    parse((await ada.get(`/admin/audit?format=csv&${query}`)).text, { bom: true, columns: true });

  for (const language of LANGUAGES) {
    const unworded = (await log(`lang=${language}`)).filter(({ what }) =>
      /[{}]|– |undefined|NaN|Invalid|[\da-f]{8}-[\da-f]{4}-|[a-z]\.[a-z]/.test(what),
    );
    expect(unworded).toEqual([]);
  }
  expect(await log("lang=en&actor=staff:UAPPROVER1&subject=qh+1001")).toMatchObject([
    { who: "'=Mei()", what: "'=Mei() approved the refund of ¥129.00 on QH-1001.", code: "refund.approved" },
  ]);
  expect((await log("lang=zh&kind=merchant"))[0].what).toContain("会话数据保存天数 90 → 45");
  expect(await log("kind=consent&subject=Lin+Fine")).toMatchObject([{ who: "Lin (Lin Fine)" }]);
  expect(await log("to=2020-01-01")).toEqual([]);
  expect((await ada.get("/admin/audit?lang=en&format=csv&from=03/04")).text).toContain("Write dates like");
  expect((await ada.get("/admin/audit?lang=en&kind=refund")).text).toMatch(
    /approved <a href="\/admin\/actions\/[\w-]+">the refund of ¥129.00 on QH-1001<\/a>/,
  );
});

test("the log names former staff, revoked keys, secrets and companies, until a name is erased", async () => {
  const desk = await openDesk();
  await furnish(desk);
  const ada = await signIn(desk, "UADMIN");
  const [{ id: key }] = await desk.owner`select id from api_keys`;
  await ada.post("/admin/settings/revoke", { about: key });
  await ada.post("/admin/settings/payments", { provider: "simulated", webhookSecret: "whsec_1", prices: "with_tax" });
  await ada.post("/admin/settings/targets/chasing", { "to.UAPPROVER1": "on" });
  expect((await ada.post("/admin/staff/remove", { about: "UAPPROVER1" })).said).toBe(
    "Removed Mei Fine from the staff.",
  );
  const log = async () =>
    parse((await ada.get("/admin/audit?format=csv")).text, { bom: true, columns: true })
      .map(({ what }) => what)
      .join("\n");

  const named = await log();
  for (const words of [
    "Mei Fine approved the refund",
    "revoked the API key “Warehouse Fine”",
    "changed the secret of Stripe's webhook",
    "catalogue prices include tax none → yes",
    "escalations go to none → Mei Fine",
    "saved the company Maple Fine",
    "the Slack workspace Qinghe Tea",
  ])
    expect(named).toContain(words);
  expect(named).not.toMatch(/UAPPROVER|[a-z]_[a-z]/);

  await ada.post("/admin/staff/forget", { about: "UAPPROVER1" });
  const erased = await log();
  expect([erased.includes("Mei"), erased.includes("Slack user UAPPROVER1 approved")]).toEqual([false, true]);
});
