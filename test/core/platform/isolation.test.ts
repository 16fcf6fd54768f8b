import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { inbox } from "../../../core/cases/inbox/tables.ts";
import { customers } from "../../../core/customers/tables.ts";
import { traceSteps } from "../../../core/platform/db/tables.ts";
import { errorCode } from "../../../core/platform/telemetry/log.ts";
import { readTraces } from "../../../core/platform/telemetry/traces.ts";
import { orders } from "../../../core/shop/tables.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { leaveMarkers, MARKER } from "../../support/secrecy.ts";

const TENANT_TABLES = `select c.relname as name, n.nspname as schema, c.relrowsecurity as guarded, exists (select from pg_policy where polrelid = c.oid) as has_policy
  from pg_class c join pg_namespace n on n.oid = c.relnamespace where c.relkind = 'r' and n.nspname in ('public', 'trace')`;

const unguarded = async (owner) =>
  (await owner.unsafe(TENANT_TABLES))
    .filter(({ guarded, has_policy }) => !guarded || !has_policy)
    .map(({ name }) => name);
const codeOf = (promise) => promise.then(() => "allowed", errorCode);

test("every table has row-level security, and a new one without it is noticed", async () => {
  const { owner } = await openStore();
  expect(await unguarded(owner)).toEqual([]);
  await owner`create table forgotten (merchant_id text)`;
  expect(await unguarded(owner)).toEqual(["forgotten"]);
});

test("promise 2: a query that forgets its merchant sees no other merchant's rows, in any table", async () => {
  const desk = await openDesk();
  await leaveMarkers(desk);
  await desk.person("UKAI", "CBEISHAN").says("Please refund QH-1001");
  let hidden = 0;
  for (const { schema, name } of await desk.owner.unsafe(TENANT_TABLES)) {
    const query = `select ${name === "merchants" ? "id" : "merchant_id"} as merchant from ${schema}.${name}`;
    const within = (schema === "trace" ? desk.store.withinTraces : desk.store.within).bind(desk.store);
    const all = await desk.owner.unsafe(query);
    const seen = await within("beishan", (tx) => tx.execute(sql.raw(query)));
    expect([name, ...seen]).toEqual([name, ...all.filter(({ merchant }) => merchant === "beishan")]);
    hidden += Number(seen.length < all.length);
  }
  expect(hidden).toBeGreaterThan(18);
  expect(await desk.store.db.select().from(orders)).toHaveLength(0);
  expect(
    await codeOf(
      desk.within((tx) => tx.insert(customers).values({ merchantId: "qinghe", id: "x", name: "x" }), "beishan"),
    ),
  ).toBe("42501");
});

test("promise 12: neither store's role can read the other, and traces hold no words", async () => {
  const shop = await openStore();
  const { case: found } = await shop.ask("lin", `Please refund QH-1001 ${MARKER}`);
  for (const table of ["inbox", "cases", "orders"])
    expect(await codeOf(shop.store.withinTraces("qinghe", (tx) => tx.execute(sql.raw(`select from ${table}`))))).toBe(
      "42501",
    );
  expect(await codeOf(shop.within((tx) => tx.select().from(traceSteps)))).toBe("42501");
  const trace = await readTraces(shop.store, "qinghe", [found.id]);
  expect(trace.map(({ step }) => step)).toEqual(["prepare", "tool", "check", "conclude"]);
  expect(JSON.stringify(trace)).not.toMatch(/zephyr|teapot|¥/);
});

test("the audit log, decisions and published revisions cannot be changed by the application", async () => {
  const { within } = await openStore();
  const attempt = (statement) => codeOf(within((tx) => tx.execute(sql.raw(statement))));
  for (const statement of [
    "update audit_log set actor = 'x'",
    "delete from audit_log",
    "truncate audit_log",
    "delete from merchants",
    "delete from decisions",
  ]) {
    expect(await attempt(statement)).toBe("42501");
  }
  expect(await attempt("update policy_revisions set document = '{}'")).toBe("23514");
});

test("an encrypted value does not open in another row", async () => {
  const { within } = await openStore();
  await within(async (tx) => {
    const value = tx.seal(inbox, "one", "hello");
    expect(tx.unseal(inbox, "one", value)).toBe("hello");
    expect(() => tx.unseal(inbox, "two", value)).toThrow();
  });
});
