import { execFile } from "node:child_process";
import { appendFileSync, copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { programPath } from "../postgres.ts";

/** A folder with what is needed to look into a fault, since a long run cannot simply be played again. */
export function openEvidence({ url, processes, stripe, shop }, { dataDir }) {
  const folder = mkdtempSync(join(tmpdir(), "qinghe-chaos-"));
  const copied = new Map();
  const write = (name, value) => writeFileSync(join(folder, name), JSON.stringify(value, null, 2));
  const note = (line) => appendFileSync(join(folder, "run.log"), `${new Date().toISOString()} ${line}\n`);

  function copyLogs() {
    for (const { child, stderr } of processes) {
      const news = stderr.slice(copied.get(child) ?? 0);
      if (news) appendFileSync(join(folder, `${child.spawnargs[2]}-${child.pid}.log`), news);
      copied.set(child, stderr.length);
    }
  }

  /** All that the judge reads outside Qinghe. */
  function keepCases(shoppers, ledgers) {
    for (const shopper of shoppers) {
      const { order, planName, user, channel, begunAt, endedAt, approvals } = shopper;
      const messages = [shopper.replies, shopper.cards, shopper.shares].flatMap((all) => [...all.values()]);
      const entries = ledgers.entriesOf(shopper);
      const line = { order, plan: planName, user, channel, begunAt, endedAt, approvals, entries, messages };
      appendFileSync(join(folder, "cases.jsonl"), `${JSON.stringify(line)}\n`);
    }
    write("ledgers.json", { stripe: stripe.refunds, shopify: shop.ledger });
  }

  async function keepDatabase() {
    copyFileSync(join(dataDir, "keys.json"), join(folder, "keys.json"));
    const args = ["--format=custom", "--compress=0", `--file=${join(folder, "database.dump")}`, `--dbname=${url}`];
    await promisify(execFile)(await programPath("pg_dump"), args);
  }

  return { folder, write, note, copyLogs, keepCases, keepDatabase, discard: () => rmSync(folder, { recursive: true }) };
}
