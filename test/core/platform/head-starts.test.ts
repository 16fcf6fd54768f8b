import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { customers } from "../../../core/customers/tables.ts";
import { addRow } from "../../../core/platform/db/statements.ts";
import { beginningWith } from "../../../core/platform/jobs/jobs.ts";
import { runJobs } from "../../../core/worker.ts";
import { openStore } from "../../support/desk.ts";

test("a job begins inside the transaction that asks for it, and neither can undo or overtake what it should not", async () => {
  const { store, owner, within } = await openStore();
  const transactionOf = async (tx) => (await tx.execute(sql`select pg_current_xact_id()::text as id`))[0].id;
  const finished = new Map();
  let isBroken = false;
  const advance = beginningWith(store, async (tx, id) => {
    if (isBroken) {
      isBroken = false;
      await tx.execute(sql`select 1 / 0`);
    }
    const begunIn = await transactionOf(tx);
    return async () => void finished.set(id, begunIn);
  });
  const worker = await runJobs(store, { advance, schedule: async () => {} });
  onTestFinished(worker.stop);
  const askFor = (id) =>
    within(async (tx) => {
      addRow(tx, customers, { id, name: id });
      await tx.enqueue("advance", id);
      return transactionOf(tx);
    });
  const statesOf = async (id) =>
    (await owner`select state from pgboss.job where data->>'id' = ${id} order by state`).map(({ state }) => state);

  const asking = await askFor("usual");
  await expect.poll(() => statesOf("usual")).toEqual(["completed"]);
  expect(finished.get("usual")).toBe(asking);

  // The customer is added again, so the transaction fails.
  await expect(askFor("usual")).rejects.toThrow();
  expect([finished.get("usual"), await statesOf("usual")]).toEqual([asking, ["completed"]]);

  isBroken = true;
  await askFor("broken at first");
  await expect.poll(() => statesOf("broken at first")).toEqual(["completed"]);
  expect(await owner`select from customers where id = 'broken at first'`).toHaveLength(1);

  const [elsewhere] = await owner`insert into pgboss.job (name, state, policy, singleton_key, started_on)
    values ('slow', 'active', 'singleton', 'advance/qinghe/held', now()) returning id`;
  await askFor("held");
  expect([finished.has("held"), await statesOf("held")]).toEqual([false, ["created"]]);
  await owner`delete from pgboss.job where id = ${elsewhere.id}`;
  await expect.poll(() => finished.has("held")).toBe(true);
});
