import { expect, test } from "vitest";
import { saveCompanies } from "../../../core/customers/companies/save.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { HOUR_MS } from "../../../core/values/dates.ts";
import { openDesk } from "../../support/desk.ts";
import { signIn } from "../../support/site.ts";

test("targets and holidays are read as people type them, and reach a case that is already waiting", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  await desk.within((tx) => saveCompanies(tx, "cli", [{ id: "acme", name: "Acme", customerIds: ["lin"] }]));
  await desk.lin.says("talk to a human");
  const post = (action, fields) => ada.post(`/admin/settings/targets/${action}`, fields);
  const settings = async () => (await desk.within(currentMerchant)).settings;

  await post("save", {
    "normal.first_reply": "１.５小时",
    "normal.next_reply": "1h 5 min",
    "low.resolution": "90分钟",
  });
  expect((await settings()).targets).toMatchObject({
    normal: { first_reply: 90, next_reply: 65, resolution: null },
    low: { resolution: 90 },
  });
  await post("company", { company: "acme", "normal.first_reply": "2 hours" });
  await desk.settle();
  const [waiting] = await desk.owner`select due_at, handed_off_at from cases`;
  expect(waiting.due_at - waiting.handed_off_at).toBe(2 * HOUR_MS);
  await post("holidays", { holidays: "2027年10月1日至2027年10月3日\r\n2027/1/1", makeUpDays: "2027-10-09" });
  await post("chasing", { "to.USUPPORT": "on", "to.UGUEST": "on", nudgeDays: "2" });
  const saved = await settings();
  expect(saved).toMatchObject({ escalateTo: ["USUPPORT"], nudgeDays: 2, closeDays: null, makeUpDays: ["2027-10-09"] });
  expect((await ada.get("/admin/settings/hours")).text).toContain("2027-01-01\n2027-10-01 ~ 2027-10-03");
  expect((await ada.get("/admin/audit")).text).toContain("Normal 1 h 30 min / 1 h 5 min / –");

  for (const [action, fields, words] of [
    ["save", { "high.first_reply": "4" }, "Give hours or minutes"],
    ["save", { "high.first_reply": "1 5m" }, "Give hours or minutes"],
    ["company", { company: "acme", "low.resolution": "1h" }, "has its own targets already"],
    ["company", { company: "nobody", "low.resolution": "1h" }, "Choose one of your companies"],
    ["holidays", { holidays: "1/10/2027" }, "not a clear date"],
    ["holidays", { holidays: "2027-10-07 ~ 2027-10-01" }, "must run forward"],
    ["holidays", { holidays: "2027-10-01", makeUpDays: "2027-10-01" }, "is a holiday too"],
  ])
    expect(await post(action, fields)).toMatchObject({ status: 422, text: expect.stringContaining(words) });
  expect(await settings()).toEqual(saved);
  await post("remove", { about: "acme" });
  expect((await settings()).companyTargets).toEqual([]);
});
