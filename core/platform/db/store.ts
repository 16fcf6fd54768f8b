import { getTableName, type Table } from "drizzle-orm";
import type { PostgresJsDatabase } from "drizzle-orm/postgres-js";
import type { PgBoss } from "pg-boss";
import { createBoss, type Job, type JobKind, QUEUE_OF, type Queue, WAKE_CHANNEL } from "../jobs/jobs.ts";
import { checkKeys } from "../keys/key-register.ts";
import type { KeySource } from "../keys/key-source.ts";
import type { RingName, Sealed } from "../keys/keyring.ts";
import { errorCode } from "../telemetry/log.ts";
import { APP_ROLE, TRACE_ROLE } from "./columns.ts";
import { connect, type Database, drizzleOver } from "./connection.ts";
import { type OpenTransaction, transact } from "./transaction.ts";

export type Clock = () => Date;

/** A transaction that can see one merchant's rows and no others. Verbs take their time from it. */
export type Tx = Omit<PostgresJsDatabase, "transaction"> &
  OpenTransaction & {
    merchantId: string;
    now: Date;
    seal<T>(table: Table | string, id: string, value: T): Sealed<T>;
    unseal<T>(table: Table | string, id: string, sealed: Sealed<T>): T;
    /** The job exists if and only if this transaction commits. */
    enqueue(kind: JobKind, id: string, notBefore?: Date): Promise<void>;
  };

const DEADLOCK = "40P01";
const DEADLOCK_RETRIES = 3;

export function ringOf(tableName: string): RingName {
  if (tableName === "steps") return "trace";
  return tableName === "secrets" ? "token" : "case";
}

export class Store {
  /** Outside a merchant's transaction this sees no tenant row; it serves the few lookups that find the merchant. */
  readonly db: Database;
  readonly url: string;
  readonly keys: KeySource;
  readonly clock: Clock;
  readonly boss: PgBoss;
  /** This process's own worker, which takes a job sooner than a NOTIFY could reach another. False when it is full. */
  wakeOwnWorker: (queue: Queue) => boolean = () => false;
  readonly #traces: Database;

  private constructor(url: string, keys: KeySource, clock: Clock) {
    this.url = url;
    this.keys = keys;
    this.clock = clock;
    this.db = connect(url, { max: 10, settings: { role: APP_ROLE } });
    this.#traces = connect(url, { max: 3, settings: { role: TRACE_ROLE } });
    this.boss = createBoss(url, "send");
  }

  static async open(url: string, keys: KeySource, clock: Clock = () => new Date()): Promise<Store> {
    const store = new Store(url, keys, clock);
    try {
      await checkKeys(store.db, keys.rings(), clock());
      await store.boss.start();
      return store;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  /** `work` may run again after a deadlock, so it must touch nothing but the database. */
  async within<T>(merchantId: string, work: (tx: Tx) => Promise<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      try {
        return await this.#transact(this.db, merchantId, work);
      } catch (error) {
        if (errorCode(error) !== DEADLOCK || retries === DEADLOCK_RETRIES) throw error;
      }
    }
  }

  withinTraces<T>(merchantId: string, work: (tx: Tx) => Promise<T>): Promise<T> {
    return this.#transact(this.#traces, merchantId, work);
  }

  async close(): Promise<void> {
    await this.boss.stop({ graceful: false });
    await Promise.all([this.db.$client.end({ timeout: 5 }), this.#traces.$client.end({ timeout: 5 })]);
  }

  async #transact<T>(db: Database, merchantId: string, work: (tx: Tx) => Promise<T>): Promise<T> {
    const toWake = new Set<Queue>();
    const enqueued = new Set<string>();
    const locate = (table: Table | string, id: string) => {
      const name = typeof table === "string" ? table : getTableName(table);
      return { ring: this.keys.rings()[ringOf(name)], row: `${merchantId}/${name}/${id}` };
    };
    const result = await transact(db.$client, (open) => {
      open.alongside({ sql: "select set_config('qinghe.merchant', $1, true)", params: [merchantId] });
      const queue = {
        async executeSql(sql: string, params: unknown[] = []) {
          open.alongside({ sql, params });
          return { rows: [] };
        },
      };
      const tx: Tx = Object.assign(drizzleOver(open.sender), open, {
        merchantId,
        now: this.clock(),
        seal<V>(table: Table | string, id: string, value: V): Sealed<V> {
          const { ring, row } = locate(table, id);
          return ring.seal(row, value);
        },
        unseal<V>(table: Table | string, id: string, sealed: Sealed<V>): V {
          const { ring, row } = locate(table, id);
          return ring.open(row, sealed);
        },
        enqueue: async (kind: JobKind, id: string, notBefore?: Date): Promise<void> => {
          const key = `${kind}/${id}/${notBefore?.getTime()}`;
          if (enqueued.has(key)) return;
          enqueued.add(key);
          await this.boss.send(QUEUE_OF[kind], { kind, merchantId, id } satisfies Job, {
            singletonKey: `${kind}/${merchantId}/${id}`,
            // As a delay, because the queue goes by the database's clock and verbs by ours.
            startAfter: notBefore && Math.max(0, Math.ceil((notBefore.getTime() - tx.now.getTime()) / 1000)),
            db: queue,
          });
          toWake.add(QUEUE_OF[kind]);
        },
      });
      return work(tx);
    });
    // After the commit, since NOTIFY inside it would serialise commits. A lost wake-up costs one poll.
    for (const queue of toWake)
      if (!this.wakeOwnWorker(queue)) this.db.$client.notify(WAKE_CHANNEL, queue).catch(() => {});
    return result;
  }
}

/** For statements that return exactly one row. */
export function only<T>(rows: T[]): T {
  const [row] = rows;
  if (row === undefined) throw new Error("Expected a row");
  return row;
}
