import { type Query, sql } from "drizzle-orm";
import { InputError } from "../../values/input-error.ts";
import { APP_ROLE, TRACE_ROLE } from "./columns.ts";
import type { Database } from "./connection.ts";

export type Role = typeof APP_ROLE | typeof TRACE_ROLE;

/**
 * The first statement of every transaction. Proxies drop start-up parameters and poolers share sessions, so nothing
 * is left to either. The timeout stops a frozen worker from keeping its locks from the one that takes over.
 * PostgreSQL would spend longer compiling any of our queries than running it, so it compiles none.
 */
export function actingAs(role: Role, merchantId: string): Query {
  return {
    sql: `select set_config('role', $1, true), set_config('qinghe.merchant', $2, true),
      set_config('idle_in_transaction_session_timeout', '10s', true), set_config('jit', 'off', true)`,
    params: [role, merchantId],
  };
}

/** The same, and it returns the version of the merchant's set-up. See `SetUp`. */
export function actingFor(merchantId: string): Query {
  const { sql, params } = actingAs(APP_ROLE, merchantId);
  return { sql: `${sql}, (select xmin::text from merchants where id = $2) as version`, params };
}

/** Runs ahead of the migrations, whose own `GRANT … TO CURRENT_USER` is reported to crash Supabase. */
export async function joinRoles(owner: Database): Promise<void> {
  await owner.execute(
    sql.raw(`do $$
      declare
        name text;
        -- From version 16 a role's creator is a member who may not yet switch to it.
        needed text := case when current_setting('server_version_num')::int >= 160000 then 'SET' else 'MEMBER' end;
      begin
        foreach name in array array['${APP_ROLE}', '${TRACE_ROLE}'] loop
          if to_regrole(name) is null then
            begin
              execute format('create role %I nologin', name);
            exception when duplicate_object or unique_violation then null;
            end;
          end if;
          if not pg_has_role(name, needed) then execute format('grant %I to %I', name, current_user); end if;
        end loop;
      end $$`),
  );
}

/** Asks PostgreSQL whether row-level security binds the present role on each table of merchants' rows. */
export async function checkIsolation(db: Database, role: Role): Promise<void> {
  const open = await db.execute<{ name: string }>(sql`
    select relname as name from pg_class c join pg_namespace n on n.oid = relnamespace
    where relkind = 'r' and nspname in ('public', 'trace') and has_table_privilege(c.oid, 'select')
      and (relname = 'merchants' or exists (select from pg_attribute where attrelid = c.oid and attname = 'merchant_id'))
      and (not row_security_active(c.oid)
        or exists (select from pg_policy where polrelid = c.oid and polpermissive and polname <> 'own_merchant_only'))
    order by relname`);
  if (open.length === 0) return;
  throw new InputError(
    `Row-level security does not keep merchants apart in: ${open.map(({ name }) => name).join(", ")}. ` +
      `It must be enabled there, with no permissive policy but own_merchant_only, and the role ${role} ` +
      "must not own the table, be a superuser or have BYPASSRLS.",
  );
}
