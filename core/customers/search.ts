import { and, or, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../platform/db/store.ts";
import { groupBy } from "../values/groups.ts";
import { InputError } from "../values/input-error.ts";
import type { Paging } from "../values/paging.ts";
import { type Customer, findCustomer } from "./customers.ts";
import { customers, people } from "./tables.ts";
import { type Writer, writerColumns } from "./writers.ts";

const WORDS_MAX = 8;

/** Each word of `find` is any part of an id, a name or an e-mail address, as typed or at half width. */
export function searchCustomers(tx: Tx, { find = "", limit, offset }: Paging & { find?: string }): Promise<Customer[]> {
  const described = sql`lower(concat_ws(' ', ${customers.id}, ${customers.name}, ${customers.email}))`;
  const words = (find.match(/[^\s,]+/g) ?? []).slice(0, WORDS_MAX);
  const matches = words.map((word) => {
    const forms = [...new Set([word, word.normalize("NFKC")])];
    const tests = forms.map((form) => sql`strpos(${described}, lower(${form})) > 0`);
    // Only a name that is not plain ASCII is worth the dearer test.
    tests.push(
      sql`(octet_length(${customers.name}) > length(${customers.name}) and ${customers.name} ~* ${withAnyAccents(word)})`,
    );
    return sql`(${sql.join(tests, sql` or `)})`;
  });
  return tx
    .select()
    .from(customers)
    .where(and(...matches))
    .orderBy(customers.id)
    .limit(limit)
    .offset(offset);
}

/** "the" begins a word of "Theo" and of "the@x.com", but none of "Mathew". Chinese has no such edges. */
export function beginsAWordOf(described: SQL, word: string): SQL {
  const edge = /^[a-z\d]/i.test(word.normalize("NFKD")) ? "(^|[^a-z0-9])" : "";
  // The pattern is dear, and plain ASCII can match it only by holding the word's plain letters.
  const letters = word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const mayMatch = sql`(strpos(lower(${described}), ${letters}) > 0 or octet_length(${described}) > length(${described}))`;
  return sql`(${mayMatch} and ${described} ~* ${edge + withAnyAccents(word)})`;
}

const ACCENTED = groupBy(
  Array.from({ length: 0x250 - 0xc0 }, (_, at) => String.fromCodePoint(0xc0 + at)),
  (letter) => letter.normalize("NFD").charAt(0).toLowerCase(),
);

/** A pattern for PostgreSQL's `~*`, by which "cafes" finds "Cafés", as typed or at half width. */
export function withAnyAccents(word: string): string {
  const letter = (typed: string): string => {
    const plain = typed.normalize("NFD").charAt(0).toLowerCase();
    if (/[a-z]/.test(plain)) return `[${plain}${typed}${ACCENTED.get(plain)?.join("") ?? ""}]`;
    return typed.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  };
  const forms = [...new Set([word, word.normalize("NFKC")])].map((form) => [...form].map(letter).join(""));
  return `(?:${forms.join("|")})`;
}

/** By their names in Slack, or by a whole member id. */
export function searchPeople(tx: Tx, find: string, limit: number): Promise<Writer[]> {
  const words = find.split(/\s+/).slice(0, WORDS_MAX);
  const isNamed = and(...words.map((word) => beginsAWordOf(sql`${people.slackName}`, word)));
  return tx
    .select(writerColumns(people.id, sql`'infinity'`))
    .from(people)
    .where(or(isNamed, sql`${people.slackId} = ${find.toUpperCase()}`))
    .orderBy(people.slackName)
    .limit(limit);
}

const CANDIDATES_NAMED = 5;

/** The one customer whose whole id, name or e-mail address this is. A part is never enough, but gets suggestions. */
export async function identifyCustomer(tx: Tx, written: string): Promise<Customer> {
  const find = written.trim();
  const byId = await findCustomer(tx, find);
  if (byId) return byId;
  const isWholly = sql`lower(${find}) in (lower(${customers.id}), lower(${customers.name}), lower(${customers.email}))`;
  const whole = await tx.select().from(customers).where(isWholly).orderBy(customers.id).limit(CANDIDATES_NAMED);
  if (whole.length === 1 && whole[0]) return whole[0];
  const candidates =
    whole.length > 0 || !find ? whole : await searchCustomers(tx, { find, limit: CANDIDATES_NAMED, offset: 0 });
  if (candidates.length === 0)
    throw new InputError(`There is no customer "${find}"`, `找不到客户“${find}”`).on("customer");
  const named = candidates.map(({ id, name }) => `${name} (${id})`);
  throw new InputError(
    `Give the id of the customer whom you mean: ${named.join(", ")}`,
    `请填写要找的客户的编号：${named.join("、")}`,
  ).on("customer");
}
