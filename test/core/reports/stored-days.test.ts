import { sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lockCase } from "../../../core/cases/cases.ts";
import { claim } from "../../../core/cases/desk/assignment.ts";
import { closeCase, reopenCase } from "../../../core/cases/desk/hand-off.ts";
import { saveCompanies } from "../../../core/customers/companies/save.ts";
import { changeLink } from "../../../core/customers/links.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { sweep } from "../../../core/privacy/retention.ts";
import { liveFacts } from "../../../core/reports/period/case-facts.ts";
import { casesBehind } from "../../../core/reports/period/cases-behind.ts";
import { eachFact } from "../../../core/reports/period/facts.ts";
import { DEFINITIONS, FIGURES } from "../../../core/reports/period/figures.ts";
import { percentile } from "../../../core/reports/period/percentile.ts";
import { countChangedDays } from "../../../core/reports/period/stored-days.ts";
import { reportOf, summaryOf } from "../../../core/reports/period/summary.ts";
import { DAY_MS, HOUR_MS } from "../../../core/values/dates.ts";
import { openStore } from "../../support/desk.ts";

const EVER = { from: "2020-01-01", to: "2999-12-31" };
const CUSTOMERS = ["lin", "sam", "noor"];
const QUESTIONS = ["How long is the warranty?", "How much is shipping?", "Do you offer gift wrapping?", "转人工"];
const ZONES = ["Asia/Shanghai", "America/Havana", "Pacific/Kiritimati"];

/** Each case's facts by SQL alone, from its own records or its totals. */
async function countedLive(tx) {
  const { timeZone } = await currentMerchant(tx);
  const shared =
    sql.raw(`day::text, topic, coalesce(company_id, '(none)') as company, outcome, hand_off_reason as reason,
    satisfied, first_reply_seconds as "firstReply", staff_reply_seconds as "staffReply", resolution_seconds as resolution,
    targets_met as "targetsMet", targets_missed as "targetsMissed", tokens`);
  return sql`select case_id::text as "caseId", coalesce(staff_id, '(none)') as staff, ${shared}
    from (${liveFacts(timeZone, tx.now, sql`true`)}) live union all select '', '(none)', ${shared} from case_totals`;
}

const inOrder = (facts) => facts.map(({ openedAt: _, ...fact }) => JSON.stringify(Object.entries(fact).sort())).sort();

async function factsOf(tx, scope = EVER) {
  const facts = [];
  await eachFact(tx, scope, { caseId: true, company: true }, (fact) => facts.push(fact));
  return facts;
}

async function expectTrueFacts({ within }, after) {
  await within(async (tx) => {
    const facts = await factsOf(tx);
    expect(inOrder(facts), after).toEqual(inOrder([...(await tx.execute(await countedLive(tx)))]));
    for (const [by, key] of [
      ["company", "maple"],
      ["company", "(none)"],
      ["staff", "UADMIN"],
    ])
      expect(await factsOf(tx, { ...EVER, [by]: key }), after).toEqual(facts.filter((fact) => fact[by] === key));
  });
}

/** Whatever can bear on a case's facts. Those in SQL leave the case's own row alone, as a later verb might. */
function happenings({ store, owner, clock, ask, within }) {
  const of = (list, n) => list[n % list.length];
  const onCase = (work) => async (n) => {
    const all = await owner`select id from cases order by opened_at`;
    if (all.length > 0) await work(of(all, n).id, n);
  };
  const atDesk = (work) => onCase((id) => within(async (tx) => work(tx, await lockCase(tx, id))));
  const asking = async (n) => {
    await owner`insert into customers (merchant_id, id, name) values ('qinghe', ${of(CUSTOMERS, n)}, 'A') on conflict do nothing`;
    await ask(of(CUSTOMERS, n), of(QUESTIONS, n));
  };
  return {
    asking,
    askingToo: asking,
    hoursPass: (n) => (clock.aheadMs += (n % 30) * HOUR_MS),
    aDayPasses: () => (clock.aheadMs += DAY_MS),
    claiming: atDesk((tx, found) => found.handOffReason && !found.claimedBy && claim(tx, found, "USUPPORT")),
    closing: atDesk((tx, found) => found.closedAt || closeCase(tx, "staff:UADMIN", found)),
    reopening: atDesk((tx, found) => found.closedAt && reopenCase(tx, found, "UADMIN")),
    spending: onCase(
      (id, n) =>
        owner`update cases set tokens = ${n}, first_staff_reply_at = opened_at + ${n} * interval '1 min' where id = ${id}`,
    ),
    rating: onCase((id, n) => owner`update outbox set helpful = ${n % 3 > 0} where case_id = ${id}`),
    posting: onCase(
      (id, n) => owner`update outbox set status = ${of(["failed", "done", "held"], n)} where case_id = ${id}`,
    ),
    droppingReplies: onCase((id) => owner`delete from outbox where case_id = ${id}`),
    replying: onCase(
      (id) => owner`insert into outbox (merchant_id, case_id, lane, type, status, at, sealed)
      values ('qinghe', ${id}, 'none', 'reply', 'failed', now(), '')`,
    ),
    uncovering: onCase((id) => owner`update inbox set uncovered = not uncovered where case_id = ${id}`),
    writing: onCase(
      (id) => owner`insert into inbox (merchant_id, case_id, at, handled, uncovered)
      values ('qinghe', ${id}, now(), true, true)`,
    ),
    joining: onCase(
      (id) => owner`insert into notes (merchant_id, case_id, kind, actor, at)
      values ('qinghe', ${id}, 'claimed', 'staff:UADMIN', now())`,
    ),
    meetingATarget: onCase(
      (id) => owner`insert into case_targets (merchant_id, case_id, kind, started_at, ended_at, outcome)
      values ('qinghe', ${id}, 'next_reply', now(), now(), 'met')`,
    ),
    missingTargets: () => owner`update case_targets set outcome = 'missed'`,
    droppingTargets: onCase((id) => owner`delete from case_targets where case_id = ${id}`),
    regrouping: (n) =>
      within(async (tx) => {
        const customerIds = (await owner`select id from customers where id = ${of(CUSTOMERS, n)}`).map(({ id }) => id);
        await owner`update customers set company_id = null where id = any(${customerIds})`;
        const id = of(["maple", "birch"], n);
        await saveCompanies(tx, "cli", [{ id, name: id, customerIds, slackTeamIds: [`T${id.toUpperCase()}`] }]);
      }),
    relinking: atDesk(async (tx, { personId }) => {
      const [other] = await owner`select id from customers where id in ('lin', 'sam')
        and id is distinct from (select customer_id from people where id = ${personId}) order by id`;
      await changeLink(tx, personId, other?.id ?? null);
    }),
    unlinking: atDesk((tx, { personId }) => changeLink(tx, personId, null)),
    aGuestWriting: onCase(
      (id, n) => owner`with guest as (insert into people (merchant_id, slack_team_ids, created_at)
        values ('qinghe', ${of([["TMAPLE"], ["TOTHER", "TBIRCH"], []], n)}::text[], now()) returning id)
      update cases set person_id = (select id from guest) where id = ${id}`,
    ),
    moving: (n) => owner`update merchants set time_zone = ${of(ZONES, n)} where id = 'qinghe'`,
    erasing: async (n) => {
      if ((await owner`select from people where customer_id = ${of(CUSTOMERS, n)}`).length > 0)
        await erasePerson(store, "cli", "qinghe", { customerId: of(CUSTOMERS, n) });
    },
    sweeping: () => {
      clock.aheadMs += 45 * DAY_MS;
      return sweep(store, "system", "qinghe");
    },
  };
}

test("stored days give the facts that a live count gives, whatever happens and whenever they were stored", async () => {
  const shop = await openStore();
  const happen = happenings(shop);
  const step = fc.tuple(fc.constantFrom(...Object.keys(happen)), fc.nat(1000), fc.nat(3));
  for (let n = 0; n < 8; n++) await happen.asking(n).then(() => happen.hoursPass(n));
  for (const [at, [name, n, minute]] of fc.sample(step, { seed: 27, numRuns: 300, unbiased: true }).entries()) {
    if (minute > 0) await countChangedDays(shop.store, "qinghe");
    await happen[name](n);
    await expectTrueFacts(shop, `step ${at}, ${name}`);
  }

  await countChangedDays(shop.store, "qinghe");
  await shop.within(async (tx) => {
    const report = await reportOf(tx, EVER);
    const facts = await factsOf(tx);
    expect(await shop.owner`select from day_facts`).toHaveLength(report.days.length);
    expect(await shop.owner`select from cases where not is_counted`).toHaveLength(0);
    const times = { firstReply: '"firstReply"', staffReply: '"staffReply"', resolution: "resolution" };
    times.staffResolution = "case when outcome = 'handed_off' then resolution end";
    for (const [name, column] of Object.entries(times)) {
      const [{ both }] =
        await tx.execute(sql`select percentile_cont(array[0.5, 0.9]) within group (order by ${sql.raw(column)}) as both
        from (${await countedLive(tx)}) live`);
      expect([report[`${name}MedianSeconds`], report[`${name}P90Seconds`]], name).toEqual(both.map(Math.round));
    }
    for (const figure of FIGURES) {
      const { holds, worst } = DEFINITIONS[figure];
      const list = async (offset, limit) => (await casesBehind(tx, EVER, { figure }, { offset, limit })).rows;
      const all = await list(0, 1000);
      expect(all, figure).toHaveLength(facts.filter((fact) => fact.caseId && holds(fact)).length);
      expect(await list(1, 2), figure).toEqual(all.slice(1, 3));
      const ranks = all.map(({ measured, openedAt }) => (worst ? measured : Number(openedAt)));
      expect(ranks, figure).toEqual(ranks.toSorted((a, b) => b - a));
    }
  });
}, 240_000);

test("a change that is under way while its day is stored is not lost", async () => {
  const shop = await openStore();
  const { case: asked } = await shop.ask("lin", "How long is the warranty?");
  await shop.owner.begin(async (rating) => {
    await rating`update outbox set helpful = true where case_id = ${asked.id}`;
    await countChangedDays(shop.store, "qinghe");
  });
  expect(await shop.within((tx) => summaryOf(tx, EVER))).toMatchObject({ cases: 1, confirmedResolved: 1 });
});

test("a report reads no records of a stored case, and an erasure leaves nothing of it in the stored days", async () => {
  const shop = await openStore();
  const { case: asked } = await shop.ask("lin", "How long is the warranty?");
  await shop.ask("sam", "How long is the warranty?");
  await countChangedDays(shop.store, "qinghe");
  await shop.within(async (tx) => {
    const reads = () =>
      tx.execute(sql`select sum(seq_scan + idx_scan) from pg_stat_xact_user_tables where relname = 'outbox'`);
    const before = await reads();
    expect(await summaryOf(tx, EVER)).toMatchObject({ cases: 2 });
    expect(await reads()).toEqual(before);
  });
  const stored = async () => JSON.stringify(await shop.owner`select * from day_facts`);
  expect(await stored()).toContain(asked.id);
  await erasePerson(shop.store, "cli", "qinghe", { customerId: "lin" });
  expect(await stored()).not.toContain(asked.id);
  expect(await shop.within((tx) => summaryOf(tx, EVER))).toMatchObject({ cases: 2 });
});

test("a percentile is what a sorted list gives", () => {
  const times = fc.array(fc.oneof(fc.nat(3), fc.nat(100_000)), { minLength: 1, maxLength: 200, size: "max" });
  const property = fc.property(times, (values) => {
    const sorted = values.toSorted((a, b) => a - b);
    for (const share of [0.5, 0.9]) {
      const place = share * (sorted.length - 1);
      const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
      expect(percentile(values, share)).toBe(Math.round(below + (place % 1) * (above - below)));
    }
  });
  fc.assert(property, { seed: 27, numRuns: 500 });
});
