import type { Query } from "drizzle-orm";
import type postgres from "postgres";
import { preparing, type Sender } from "./connection.ts";

export interface OpenTransaction {
  sender: Sender;
  /** Sends a write without waiting for it. Later statements follow it in order, and if it fails nothing commits. */
  alongside(query: Query): void;
}

/**
 * The driver's own `begin` spends a round trip on BEGIN and another on COMMIT, and round trips are most of what a
 * request costs. Here BEGIN travels with the first statements, and COMMIT with the last writes.
 */
export async function transact<T>(pool: postgres.Sql, work: (open: OpenTransaction) => Promise<T>): Promise<T> {
  const connection = await pool.reserve();
  const { unsafe } = preparing(connection);
  const failures: unknown[] = [];
  let hasEnded = false;

  const sender: Sender = {
    unsafe(query, parameters) {
      if (hasEnded) throw new Error("The transaction has ended");
      return unsafe(query, parameters);
    },
  };
  const alongside = ({ sql, params }: Query): void =>
    void sender.unsafe(sql, params).catch((error: unknown) => failures.push(error));
  const end = (command: "commit" | "rollback") => {
    hasEnded = true;
    return unsafe(command);
  };

  try {
    alongside({ sql: "begin", params: [] });
    const result = await work({ sender, alongside });
    // After any failure, PostgreSQL answers COMMIT with ROLLBACK.
    if ((await end("commit")).command !== "COMMIT") throw new Error("The transaction was rolled back");
    return result;
  } catch (error) {
    await end("rollback").catch(() => {});
    throw failures[0] ?? error;
  } finally {
    connection.release();
  }
}
