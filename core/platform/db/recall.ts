import { LRUCache } from "lru-cache";

/** A trigger on each of these touches the merchant's row, whose version every transaction is told as it opens. */
export const SET_UP_TABLES = ["merchants", "installations", "secrets", "channels", "policy_revisions"];

/** What a statement does, as far as its text shows. What is not plainly a read or a write may do anything. */
export interface Effect {
  kind: "read" | "lock" | "write" | "unknown";
  /** The table that a write changes. */
  table?: string;
  /** Every word of the text, and so every table that it names. */
  names: Set<string>;
}

/** The last answer to each question about a merchant's set-up, and the version that it was read under. */
export type KeptSetUp = LRUCache<string, { version: string; answer: unknown }>;

export interface KnownRow {
  row: { id: string };
  isLocked: boolean;
}

const effects = new LRUCache<string, Effect>({
  max: 2000,
  maxSize: 4_000_000,
  sizeCalculation: (_, text) => text.length,
});

export function effectOf(text: string): Effect {
  const known = effects.get(text);
  if (known) return known;
  const names = new Set(text.match(/\w+/g));
  const table = /^(?:insert into|update) (?:"?\w+"?\.)?"?(\w+)/.exec(text)?.[1];
  const locks = /\bfor (?:no key update|update|key share|share)\b|advisory/i.test(text);
  const kind = table ? "write" : text.startsWith("select") ? (locks ? "lock" : "read") : "unknown";
  effects.set(text, { kind, table, names });
  return { kind, table, names };
}

/**
 * What a transaction need not ask twice, so that each verb can simply read what it needs. An answer is forgotten
 * when the transaction writes to one of its tables. Unless it holds a lock itself, it is also forgotten when a lock
 * is taken, since what is read after waiting for a lock must be fresh.
 */
export class Recall {
  readonly #answers = new Map<string, { effect: Effect; byValues: Map<string, Promise<unknown>> }>();
  /** Whole rows by table and id. Forgetting replaces a table's map, so an answer that comes too late is not kept. */
  readonly #rows = new Map<string, Map<string, KnownRow>>();
  readonly #kept: KeptSetUp;
  #hasTouchedSetUp = false;

  constructor(kept: KeptSetUp) {
    this.#kept = kept;
  }

  /** Hears of every statement, in the order in which they will run. */
  note(text: string): void {
    const { kind, table = "", names } = effectOf(text);
    if (kind === "read") return;
    this.#hasTouchedSetUp ||= SET_UP_TABLES.some((name) => names.has(name));
    for (const [asked, { effect }] of this.#answers) {
      const isStale = kind === "write" ? effect.names.has(table) : kind === "unknown" || effect.kind === "read";
      if (isStale) this.#answers.delete(asked);
    }
    if (kind === "write") this.#rows.delete(table);
    else if (kind === "unknown") this.#rows.clear();
    else
      for (const [name, rows] of this.#rows)
        this.#rows.set(name, new Map([...rows].filter(([, { isLocked }]) => isLocked)));
  }

  rowsOf(table: string): Map<string, KnownRow> {
    const rows = this.#rows.get(table) ?? new Map();
    this.#rows.set(table, rows);
    return rows;
  }

  once<T>(text: string, values: unknown[], ask: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(values);
    const known = this.#answers.get(text)?.byValues.get(key);
    if (known) return known as Promise<T>;
    const answer = ask();
    const answers = this.#answers.get(text) ?? { effect: effectOf(text), byValues: new Map() };
    this.#answers.set(text, answers);
    answers.byValues.set(key, answer);
    return answer;
  }

  /** The set-up as of the transaction's start, until the transaction changes or locks some of it. */
  async kept<T>(question: string, version: string | undefined, ask: () => Promise<T>): Promise<T> {
    const known = this.#kept.get(question);
    if (!this.#hasTouchedSetUp && known && known.version === version) return known.answer as T;
    const answer = await ask();
    if (!this.#hasTouchedSetUp && version) this.#kept.set(question, { version, answer });
    return answer;
  }
}
