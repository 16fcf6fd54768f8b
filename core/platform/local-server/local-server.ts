import { mkdirSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";
import { lock } from "proper-lockfile";
import { Cluster } from "./cluster.ts";

const LEASE = "qinghe-lease";

export interface LocalServer {
  url: string;
  /** Stops the server, unless another Qinghe process still uses it. */
  leave(): Promise<void>;
}

/**
 * Joins the data folder's PostgreSQL, starting it if need be. Each user holds one connection as its lease,
 * so a killed process stops counting at once, and the last to leave stops the server.
 */
export async function joinLocalServer(dataDir: string): Promise<LocalServer> {
  mkdirSync(dataDir, { recursive: true });
  return exclusively(dataDir, async () => {
    const cluster = new Cluster(dataDir);
    const lease = await takeLease(cluster).catch(async () => {
      await cluster.start();
      return takeLease(cluster);
    });
    const leave = async (): Promise<void> => {
      const others =
        await lease.client`select 1 from pg_stat_activity where application_name = ${LEASE} and pid <> pg_backend_pid()`;
      await lease.client.end();
      if (others.length === 0) await cluster.stop();
    };
    return { url: lease.url, leave: () => exclusively(dataDir, leave) };
  });
}

async function takeLease({ url }: Cluster): Promise<{ url: string; client: postgres.Sql }> {
  if (!url) throw new Error("The local PostgreSQL is not running");
  const client = postgres(url, {
    max: 1,
    max_lifetime: null,
    connect_timeout: 5,
    connection: { application_name: LEASE },
  });
  await client`select 1`.catch(async (error: unknown) => {
    await client.end({ timeout: 0 });
    throw error;
  });
  return { url, client };
}

export async function exclusively<T>(dataDir: string, work: () => Promise<T>): Promise<T> {
  const release = await lock(dataDir, {
    lockfilePath: join(dataDir, "lock"),
    stale: 5000,
    retries: { retries: 600, minTimeout: 100, maxTimeout: 100 },
  });
  try {
    return await work();
  } finally {
    await release();
  }
}
