import { setTimeout as sleep } from "node:timers/promises";
import { getTableName, type Table } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { PgBoss } from "pg-boss";
import type postgres from "postgres";
import { Enqueued } from "../jobs/enqueued.ts";
import { createBoss, type JobKind, openQueuePool, type Queue, WAKE_CHANNEL } from "../jobs/jobs.ts";
import { checkKeys } from "../keys/key-register.ts";
import type { KeySource } from "../keys/key-source.ts";
import type { RingName, Sealed } from "../keys/keyring.ts";
import { errorCode } from "../telemetry/log.ts";
import { APP_ROLE, TRACE_ROLE } from "./columns.ts";
import { connect, type Database, drizzleOver, type Endpoint } from "./connection.ts";
import { findEndpoint } from "./endpoint.ts";
import { actingAs, actingFor, checkIsolation, type Role } from "./roles.ts";
import { type KeptAnswers, SetUp } from "./set-up.ts";
import { eachAfter, type OpenTransaction, transact } from "./transaction.ts";

export type Clock = () => Date;

/** A transaction that can see one merchant's rows and no others. Verbs take their time from it. */
export type Tx = Database &
  OpenTransaction & {
    merchantId: string;
    now: Date;
    setUp: SetUp;
    seal<T>(table: Table | string, id: string, value: T): Sealed<T>;
    unseal<T>(table: Table | string, id: string, sealed: Sealed<T>): T;
    /** This merchant's own secret for that purpose under each case key, the current one first. */
    deriveKeys(purpose: string): { keyId: string; secret: string }[];
    /** The job exists if and only if this transaction commits. */
    enqueue(kind: JobKind, id: string, notBefore?: Date): Promise<void>;
  };

const DEADLOCK = "40P01";
const DEADLOCK_RETRIES = 3;
const NO_MERCHANT = "";
const PING_PATIENCE_MS = 2000;

export function ringOf(tableName: string): RingName {
  if (tableName === "steps") return "trace";
  return tableName === "secrets" ? "token" : "case";
}

export class Store {
  /** Outside a merchant's transaction this sees no tenant row; it serves the few lookups that find the merchant. */
  readonly db: Database;
  readonly endpoint: Endpoint;
  readonly keys: KeySource;
  readonly clock: Clock;
  readonly boss: PgBoss;
  /** This process's own worker takes a job sooner than a NOTIFY could reach another. False when it has no room. */
  wakeOwnWorker?: (queue: Queue) => boolean;
  // Private, since they connect as the owner: a statement gets to them only behind the one that takes a role.
  readonly #pools: Record<Role, postgres.Sql>;
  readonly #queuePool: postgres.Sql;
  readonly #setUp: KeptAnswers = new LRUCache({ max: 20_000 });
  #ping: Promise<boolean> | null = null;

  private constructor(endpoint: Endpoint, keys: KeySource, clock: Clock) {
    const { url, prepare } = endpoint;
    this.endpoint = endpoint;
    this.keys = keys;
    this.clock = clock;
    this.#pools = {
      [APP_ROLE]: connect(url, { max: 10, prepare }).$client,
      [TRACE_ROLE]: connect(url, { max: 3, prepare }).$client,
    };
    this.#queuePool = openQueuePool(url);
    this.db = drizzleOver(eachAfter(this.#pools[APP_ROLE], actingAs(APP_ROLE, NO_MERCHANT)));
    this.boss = createBoss(this.#queuePool, "send");
  }

  static async open(url: string, keys: KeySource, clock: Clock = () => new Date()): Promise<Store> {
    const store = new Store(await findEndpoint(url), keys, clock);
    try {
      for (const role of [APP_ROLE, TRACE_ROLE] as const)
        await checkIsolation(drizzleOver(eachAfter(store.#pools[APP_ROLE], actingAs(role, NO_MERCHANT))), role);
      await checkKeys(store.db, keys.rings(), clock());
      await store.boss.start();
      return store;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  get url(): string {
    return this.endpoint.url;
  }

  /** `work` may run again, as after a deadlock, so it must touch nothing but the database. */
  async within<T>(merchantId: string, work: (tx: Tx) => Promise<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      const jobs = new Enqueued();
      try {
        const result = await this.#transact(APP_ROLE, merchantId, jobs, async (tx) => {
          const result = await work(tx);
          await jobs.sendWithCommit(tx, this.boss);
          return result;
        });
        this.#wake(jobs.queues);
        return result;
      } catch (error) {
        if (errorCode(error) !== DEADLOCK || retries >= DEADLOCK_RETRIES) throw error;
      }
    }
  }

  withinTraces<T>(merchantId: string, work: (tx: Tx) => Promise<T>): Promise<T> {
    return this.#transact(TRACE_ROLE, merchantId, null, work);
  }

  /** The queue as a worker needs it, with its schedules and take-overs. */
  superviseJobs(): Promise<PgBoss> {
    return createBoss(this.#queuePool, "work").start();
  }

  /** Hears of the jobs that other processes add. A pooler cannot carry this, and then the workers' polls find them. */
  async onJobAdded(wake: (queue: Queue) => void): Promise<{ unlisten(): Promise<void> } | null> {
    return this.endpoint.pooled ? null : this.#queuePool.listen(WAKE_CHANNEL, (queue) => wake(queue as Queue));
  }

  /** Whether the database answers soon. While it is silent, all who ask share one query. */
  isAnswering(): Promise<boolean> {
    this.#ping ??= this.#queuePool`select`
      .then(
        () => true,
        () => false,
      )
      .finally(() => {
        this.#ping = null;
      });
    return Promise.race([this.#ping, sleep(PING_PATIENCE_MS, false, { ref: false })]);
  }

  async close(): Promise<void> {
    await this.boss.stop({ graceful: false });
    await Promise.all([...Object.values(this.#pools), this.#queuePool].map((pool) => pool.end({ timeout: 5 })));
  }

  #transact<T>(role: Role, merchantId: string, jobs: Enqueued | null, work: (tx: Tx) => Promise<T>): Promise<T> {
    const setUp = new SetUp(this.#setUp);
    const locate = (table: Table | string, id: string) => {
      const name = typeof table === "string" ? table : getTableName(table);
      return { ring: this.keys.rings()[ringOf(name)], row: `${merchantId}/${name}/${id}` };
    };
    const scoped = (open: OpenTransaction): Tx =>
      Object.assign(setUp.watching(drizzleOver(open.sender)), open, {
        merchantId,
        setUp,
        now: this.clock(),
        seal<V>(table: Table | string, id: string, value: V): Sealed<V> {
          const { ring, row } = locate(table, id);
          return ring.seal(row, value);
        },
        unseal<V>(table: Table | string, id: string, sealed: Sealed<V>): V {
          const { ring, row } = locate(table, id);
          return ring.open(row, sealed);
        },
        deriveKeys: (purpose: string) => {
          const ring = this.keys.rings().case;
          return ring.ids.map((keyId) => ({ keyId, secret: ring.derive(`${merchantId}/${purpose}`, keyId) }));
        },
        async enqueue(kind: JobKind, id: string, notBefore?: Date): Promise<void> {
          if (!jobs) throw new Error("The role for traces cannot add jobs");
          jobs.add({ kind, merchantId, id }, notBefore);
        },
      });
    return transact(this.#pools[role], role === APP_ROLE ? actingFor(merchantId) : actingAs(role, merchantId), (open) =>
      work(scoped(open)),
    );
  }

  /** After the commit, since NOTIFY inside it would serialise commits. A lost wake-up costs one poll. */
  #wake(queues: Queue[]): void {
    const unserved = new Set(queues.filter((queue) => !this.wakeOwnWorker?.(queue)));
    if (!this.endpoint.pooled)
      for (const queue of unserved) this.#pools[APP_ROLE].notify(WAKE_CHANNEL, queue).catch(() => {});
  }
}

/** For statements that return exactly one row. */
export function only<T>(rows: T[]): T {
  const [row] = rows;
  if (row === undefined) throw new Error("Expected a row");
  return row;
}
