import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { openCase } from "../../../core/cases/cases.ts";
import { countRequestsSince } from "../../../core/cases/inbox/messages.ts";
import { findSlackUser } from "../../../core/customers/people.ts";
import { startJobLoop } from "../../../core/platform/jobs/job-loop.ts";
import { saveCustomersWithLinks } from "../../../core/shop/import/customers.ts";
import { orderSchema } from "../../../core/shop/order.ts";
import { saveOrders } from "../../../core/shop/saving/upsert.ts";
import { openStore } from "../../support/desk.ts";

// PostgreSQL keeps a prepared statement's plan from its sixth run, however much the tables grow afterwards.
const RUNS_BEFORE_A_PLAN_IS_KEPT = 6;
const A_HEARTBEAT_AND_MORE_MS = 2500;

async function rowsRead(tx) {
  const [{ total }] = await tx.execute(
    sql`select sum(seq_tup_read + idx_tup_fetch)::int as total from pg_stat_xact_user_tables`,
  );
  return total;
}

test("a new merchant's first rush is counted against the hourly limit without rescanning its cases", async () => {
  const { owner, within } = await openStore();
  const rush = 100;
  await owner`insert into people (merchant_id, created_at) select 'qinghe', now() from generate_series(1, ${rush})`;
  await owner`analyze`;
  await within(async (tx) => {
    const lin = await findSlackUser(tx, "ULIN");
    const asking = await openCase(tx, lin.id);
    const countForLin = () => countRequestsSince(tx, asking.id, new Date(0));
    for (let run = 0; run < RUNS_BEFORE_A_PLAN_IS_KEPT; run++) await countForLin();
    await tx.execute(sql`
      with opened as (
        insert into cases (person_id, phase, language, opened_at, active_at)
        select id, 'answered', 'en', now(), now() from people returning id
      ) insert into inbox (case_id, at, handled) select id, now(), true from opened`);

    const before = await rowsRead(tx);
    expect(await countForLin()).toBe(1);
    expect((await rowsRead(tx)) - before).toBeLessThan(5 * rush);
  });
});

test("a batch of imported orders does not read the batches before it", async () => {
  const { within } = await openStore();
  const size = 1000;
  const items = [{ id: "pot", name: "Teapot", quantity: 1, paidMinor: 12_900 }];
  const base = { customerId: null, status: "paid", currency: "CNY", placedAt: "2026-03-10T00:00:00Z", items };
  const batch = (number) =>
    Array.from({ length: size }, (_, n) => orderSchema.parse({ ...base, id: `B${number}-${n}` }));
  await within(async (tx) => {
    await tx.execute(sql`set local plan_cache_mode = force_custom_plan`);
    for (const number of [1, 2, 3, 4, 5]) await saveOrders(tx, batch(number));

    const before = await rowsRead(tx);
    expect(await saveOrders(tx, batch(5))).toMatchObject({ unchanged: size });
    expect((await rowsRead(tx)) - before).toBeLessThan(2 * size);
  });
});

test("nor does a new merchant's, beside a large merchant whom the statistics know", async () => {
  const { owner, within } = await openStore();
  const size = 300;
  const items = [{ id: "pot", name: "Teapot", quantity: 1, paidMinor: 12_900 }];
  const base = { customerId: null, status: "paid", currency: "CNY", placedAt: "2026-03-10T00:00:00Z", items };
  const batch = (length, pad) =>
    Array.from({ length }, (_, n) => orderSchema.parse({ ...base, id: String(n).padEnd(pad, "-") }));
  // Long ids make the indexes that hold them deeper, and so the others look cheaper.
  await within((tx) => saveOrders(tx, batch(3000, 190)));
  await owner`analyze orders`;
  await within(async (tx) => {
    await saveOrders(tx, batch(size, 5));
    const before = await rowsRead(tx);
    expect(await saveOrders(tx, batch(size, 5))).toMatchObject({ unchanged: size });
    expect((await rowsRead(tx)) - before).toBeLessThan(2 * size);
  }, "beishan");
});

test("after a first import's many links, finding one person does not read all the others", async () => {
  const { within } = await openStore();
  const records = Array.from({ length: 800 }, (_, n) => ({ id: `buyer${n}`, slackIds: [`UBUYER${n}`] }));
  await within(async (tx) => {
    await saveCustomersWithLinks(tx, "cli", records);
    const before = await rowsRead(tx);
    expect(await findSlackUser(tx, "UBUYER7")).toMatchObject({ customerId: "buyer7" });
    expect((await rowsRead(tx)) - before).toBeLessThan(10);
  });
});

test("many calls to look at everything are answered by one look, and one that comes during it by another", async () => {
  const { owner, store, within } = await openStore();
  const ask = (notBefore) => within((tx) => tx.enqueue("recheck_refunds", "all", notBefore));
  for (let times = 0; times < 20; times++) await ask();
  await ask(new Date(Date.now() + 3_600_000));
  let looks = 0;
  const recheck_refunds = async () => ++looks === 1 && ask();
  const loop = startJobLoop(store.boss, store.endpoint, "quick", 1, { recheck_refunds });
  const left = () => owner`select start_after > now() as is_later from pgboss.job where state < 'completed'`;
  await expect.poll(async () => [...(await left())], { timeout: 20_000 }).toEqual([{ is_later: true }]);
  await loop.stop();
  expect(looks).toBe(2);
});

test("a worker that started on an empty queue does not read every finished job to take the next", async () => {
  const { owner, store, within } = await openStore();
  const finished = 5000;
  await owner`alter table pgboss.job_common set (autovacuum_enabled = off)`;
  await owner`analyze`;
  const done = [];
  const deliver = async (_merchant, id) => {
    if (id === "during a rush") {
      await owner`insert into pgboss.job_common (name, state)
        select 'quick', 'completed' from generate_series(1, ${finished})`;
      await sleep(A_HEARTBEAT_AND_MORE_MS);
    }
    done.push(id);
  };
  const loop = startJobLoop(store.boss, store.endpoint, "quick", 1, { deliver });
  for (const id of ["before", "during a rush", "after"]) {
    await within((tx) => tx.enqueue("deliver", id));
    await expect.poll(() => done, { timeout: 20_000 }).toContain(id);
  }
  await loop.stop();

  const read = () => owner`select (n_tup_upd + n_tup_del)::int as changed, (seq_tup_read + idx_tup_fetch)::int as rows
    from pg_stat_user_tables where relname = 'job_common'`;
  // A connection reports what it did as it closes: three jobs, each claimed and completed.
  await expect.poll(async () => (await read())[0].changed, { timeout: 10_000 }).toBeGreaterThanOrEqual(6);
  expect((await read())[0].rows).toBeLessThan(finished);
});
