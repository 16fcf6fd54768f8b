import type { Query } from "drizzle-orm";
import type postgres from "postgres";
import { prepared, type Rows, type Sender } from "./connection.ts";

export interface OpenTransaction {
  sender: Sender;
  /** Sends a write without waiting for it. Later statements follow it in order, and if it fails nothing commits. */
  alongside(query: Query): void;
  /**
   * Sends a statement together with the commit, so that a row that every request changes is locked as briefly as
   * can be. Its answer comes only once the transaction has ended.
   */
  lastly<T>(send: () => Promise<T>): Promise<T>;
  /**
   * Lets the commit return before it is on disk, for a step that is simply taken again if the database crashes. Any
   * later commit that does wait makes this one safe too.
   */
  mayBeRedone(): void;
  /** The answer to the opening statement. */
  opened: Promise<Rows>;
}

/**
 * Round trips are most of what a request costs, and the driver's own `begin` spends one on every statement.
 * Here, all that is issued before the work next waits travels as one batch, BEGIN and COMMIT included.
 */
export async function transact<T>(
  pool: postgres.Sql,
  opening: Query,
  work: (open: OpenTransaction) => Promise<T>,
): Promise<T> {
  const connection = await pool.reserve();
  const batches = new Batches(connection);
  const last: (() => void)[] = [];
  try {
    batches.unsafe("begin");
    const result = await work({
      sender: batches,
      opened: batches.unsafe(opening.sql, opening.params),
      alongside: ({ sql, params }) => void batches.unsafe(sql, params),
      mayBeRedone: () => void batches.unsafe("set local synchronous_commit = off"),
      lastly<Answer>(send: () => Promise<Answer>) {
        const answer = new Promise<Answer>((resolve) => last.push(() => resolve(send())));
        // If it fails, so does the commit.
        answer.catch(() => {});
        return answer;
      },
    });
    for (const send of last) send();
    await batches.endWith("commit");
    return result;
  } catch (error) {
    await batches.abandon();
    await connection`rollback`.catch(() => {});
    throw error;
  } finally {
    connection.release();
  }
}

/** Gives each statement a transaction of its own that starts with `opening`, all in one batch. */
export function eachAfter(pool: postgres.Sql, opening: Query): Sender {
  return {
    unsafe(text, parameters) {
      let asValues = false;
      // By the time that a connection is free, the caller has said whether it wants values.
      const rows = transact(pool, opening, async ({ sender }) => {
        const sent = sender.unsafe(text, parameters);
        if (asValues) sent.values();
        return { sent };
      }).then(({ sent }) => sent);
      const values = (): Promise<unknown> => {
        asValues = true;
        return rows;
      };
      return Object.assign(rows, { values });
    },
  };
}

/** Sends statements in the order given. Once one fails, all that follow fail with its error, unsent. */
class Batches implements Sender {
  readonly #connection: postgres.ReservedSql;
  readonly #waiting: postgres.PendingQuery<postgres.Row[]>[] = [];
  #latest: Promise<Rows[]> = Promise.resolve([]);
  #hasEnded = false;

  constructor(connection: postgres.ReservedSql) {
    this.#connection = connection;
  }

  unsafe(text: string, parameters?: unknown[]): ReturnType<Sender["unsafe"]> {
    if (this.#hasEnded) throw new Error("The transaction has ended");
    const query = prepared(this.#connection, text, parameters);
    const position = this.#waiting.push(query) - 1;
    if (position === 0) {
      this.#latest = this.#latest
        .then(() => new Promise((resolve) => process.nextTick(resolve)))
        .then(() => this.#connection.batch(this.#waiting.splice(0)));
    }
    const rows = this.#latest.then((results) => results[position] as Rows);
    // Nobody may be waiting. The failure still reaches the commit, which comes later in the same chain.
    rows.catch(() => {});
    const values = (): Promise<unknown> => {
      query.values();
      return rows;
    };
    return Object.assign(rows, { values });
  }

  endWith(text: string): Promise<unknown> {
    const last = this.unsafe(text);
    this.#hasEnded = true;
    return last;
  }

  async abandon(): Promise<void> {
    this.#hasEnded = true;
    await this.#latest.catch(() => {});
  }
}
