import { expect, test } from "vitest";
import { apiRoutes } from "../../../admin/api/routes.ts";
import { lockCase } from "../../../core/cases/cases.ts";
import { closeCase } from "../../../core/cases/desk/hand-off.ts";
import { hearStaff } from "../../../core/cases/desk/replies.ts";
import { repliesOf } from "../../../core/cases/outbox/outbox.ts";
import { saveCompanies } from "../../../core/customers/companies/save.ts";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { rateReply } from "../../../core/presses/presses.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { sweep } from "../../../core/privacy/retention.ts";
import { casesBehind } from "../../../core/reports/period/cases-behind.ts";
import { FIGURES, isCount } from "../../../core/reports/period/figures.ts";
import { periodBefore } from "../../../core/reports/period/period.ts";
import { reportOf, summaryOf } from "../../../core/reports/period/summary.ts";
import { DAY_MS, MINUTE_MS } from "../../../core/values/dates.ts";
import { openStore } from "../../support/desk.ts";
import { refundInFull } from "../../support/refunds.ts";

const EVER = { from: "2020-01-01", to: "2999-12-31" };
const near = (seconds) => expect.toSatisfy((value) => Math.abs(value - seconds) < 30);

/** Eight cases: one confirmed, two assumed, two unsettled, one under way and two handed off. */
async function openBusyShop() {
  const shop = await openStore();
  const rate = (slackId, { case: { id } }, helpful) =>
    shop.within(async (tx) => rateReply(tx, slackId, (await repliesOf(tx, id)).at(-1).id, helpful));
  const settle = async ({ case: { id } }, staffId, minutes) => {
    shop.clock.aheadMs += minutes * MINUTE_MS;
    await shop.within(async (tx) => {
      await hearStaff(tx, await lockCase(tx, id), staffId, "Sorted", {
        channel: "CCONNECT",
        ts: "1.1",
        threadTs: "1.0",
        at: tx.now,
      });
      await closeCase(tx, `staff:${staffId}`, await lockCase(tx, id));
    });
  };
  await shop.within((tx) => saveCompanies(tx, "cli", [{ id: "maple", name: "Maple", customerIds: ["lin", "sam"] }]));
  await rate("ULIN", await shop.ask("lin", "How long is the warranty?"), true);
  await rate("USAM", await shop.ask("sam", "How much is shipping?"), false);
  const movedOn = await shop.ask("noor", "How much is shipping?");
  await rate("UNOOR", movedOn, true);
  await shop.ask("noor", "How long is the warranty?", { caseId: movedOn.case.id });
  await shop.ask("noor", "Do you offer gift wrapping?");
  await refundInFull(shop, "lin", "Please refund QH-1001");
  await shop.ask("sam", "Please refund QH-2001");
  await settle(await shop.ask("lin", "转人工"), "USUPPORT", 10);
  await settle(await shop.ask("sam", "I was charged twice"), "UADMIN", 610);
  shop.clock.aheadMs += DAY_MS;
  return shop;
}

test("each case has one outcome, and every count opens exactly its cases", async () => {
  const shop = await openBusyShop();
  const report = await shop.within((tx) => reportOf(tx, EVER));
  expect(report).toMatchObject({
    cases: 8,
    resolvedByAgent: 3,
    confirmedResolved: 1,
    assumedResolved: 2,
    unresolved: 2,
    underWay: 1,
    handedOff: 2,
    handOffs: [
      { reason: "asked", count: 1 },
      { reason: "payment", count: 1 },
    ],
    staffReplyMedianSeconds: near(310 * 60),
    staffReplyP90Seconds: near(550 * 60),
    staffResolutionMedianSeconds: near(310 * 60),
    satisfiedShare: 0.5,
    targetsMet: 3,
    targetsMissed: 1,
    actions: [{ kind: "refund", currency: "CNY", simulated: true, count: 1, amountMinor: 12_900 }],
    company: [
      { name: "Maple", cases: 6 },
      { name: null, cases: 2 },
    ],
    staff: [{ cases: 6 }, { name: "Ada", staffReplyMedianSeconds: near(610 * 60) }, { name: "Jun", cases: 1 }],
  });
  const behind = (scope, selection) => shop.within((tx) => casesBehind(tx, scope, selection, { limit: 30, offset: 0 }));
  for (const figure of FIGURES) {
    const { rows } = await behind(EVER, { figure });
    if (isCount(figure) && !figure.startsWith("targets")) expect(rows, figure).toHaveLength(report[figure]);
  }
  const slowest = await behind(EVER, { figure: "staffReplyP90Seconds" });
  expect(slowest.rows.map(({ customerId }) => customerId)).toEqual(["sam", "lin"]);
  expect((await behind({ ...EVER, company: "maple" }, { figure: "actions" })).rows).toMatchObject([
    { customerId: "lin" },
  ]);
  expect(await shop.within((tx) => summaryOf(tx, { ...EVER, staff: "USUPPORT" }))).toMatchObject({
    cases: 1,
    actions: [],
  });
  expect(await shop.within((tx) => summaryOf(tx, EVER), "beishan")).toMatchObject({ cases: 0, actions: [] });
});

test("totals outlive erasure and retention, are counted once, and name nobody", async () => {
  const shop = await openBusyShop();
  const summary = () => shop.within((tx) => summaryOf(tx, EVER));
  const before = await summary();
  await erasePerson(shop.store, "cli", "qinghe", { customerId: "lin" });
  expect(await summary()).toEqual(before);
  expect([...(await shop.owner`select company_id from case_totals`)]).toEqual(Array(3).fill({ company_id: null }));

  shop.clock.aheadMs += 91 * DAY_MS;
  await Promise.all([sweep(shop.store, "system", "qinghe"), sweep(shop.store, "system", "qinghe")]);
  expect(await shop.owner`select from cases`).toHaveLength(1);
  expect(await summary()).toEqual(before);
  expect(await shop.within((tx) => summaryOf(tx, { ...EVER, company: "maple" }))).toMatchObject({ cases: 3 });
  expect(await shop.within((tx) => summaryOf(tx, EVER), "beishan")).toMatchObject({ cases: 0 });
  expect(JSON.stringify(await shop.owner`select * from case_totals`)).not.toMatch(
    /lin|sam|noor|U[A-Z]{3}|\w{8}-\w{4}-/,
  );
});

test("the API counts days in the merchant's time zone, and names what is wrong with a period", async () => {
  const shop = await openStore();
  const key = await shop.within((tx) => issueApiKey(tx, "cli", "reports"));
  const get = async (query) => {
    const response = await apiRoutes(shop.store).request(`/reports/summary?${query}`, {
      headers: { authorization: `Bearer ${key}` },
    });
    return { status: response.status, ...(await response.json()) };
  };
  for (const moment of ["2090-03-01T23:58+08:00", "2090-03-02T00:00:01+08:00", "2090-03-02T07:00+08:00"]) {
    shop.clock.aheadMs = Date.parse(moment) - Date.now();
    await shop.ask("lin", "How long is the warranty?");
  }
  expect(await get("from=2090-03-01&to=2090-03-01")).toMatchObject({ cases: 1, underWay: 1, handedOff: 0 });
  expect(await get("from=2090-03-02&to=2090-03-02")).toMatchObject({ cases: 2, confirmedResolved: 0 });
  expect(await get("from=&to=")).toMatchObject({ cases: 3, from: "2090-02-01", to: "2090-03-02" });
  expect(await get("from=2090-03-02&to=2090-03-01")).toEqual({
    status: 400,
    error: expect.stringContaining("before it starts"),
  });
  for (const query of ["from=2090-02-30", "to=yesterday", "topic=%00"]) expect((await get(query)).status).toBe(400);
});

test("the period before is as long, in days or in whole months", () => {
  expect(periodBefore({ from: "2026-03-01", to: "2026-03-31" })).toEqual({ from: "2026-02-01", to: "2026-02-28" });
  expect(periodBefore({ from: "2026-03-02", to: "2026-03-08" })).toEqual({ from: "2026-02-23", to: "2026-03-01" });
});
