import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../postgres.ts";
import { runChaos } from "./run.ts";

const ROOT = join(import.meta.dirname, "../../..");

/** Each guard, as the built code that is replaced to remove it. */
const GUARDS = {
  /** A send whose answer was lost is simply made again. */
  "look-up": [
    ["core/approvals/execution/carry-out.js", "payout.sends > 1 ?", "false ?"],
    ["core/connectors/stripe/stripe.js", "idempotencyKey: payout.id", "idempotencyKey: crypto.randomUUID()"],
  ],
  /** The same for Shopify, where only the idempotency key is left. */
  "shop-look-up": [
    ["core/approvals/execution/carry-out.js", "payout.sends > 1 ?", "false ?"],
    ["core/connectors/shopify/actions/refund.js", "const known = outcomeIn(live, step)", "const known = null"],
  ],
  /** An attempt to post holds no lease, so the next may begin while Slack is still at it. */
  lease: [["bot/delivery/deliver.js", "later(leasedAt, LEASE_MS)", "leasedAt"]],
  /** Every reply of the agent's is taken for an answer. */
  "loose-ends": [["core/agent/commit.js", "lastWordOf(response, draft, request)", '"answer"']],
  /** Any member of staff may approve. */
  rights: [["core/approvals/decisions.js", "!member?.rights.includes(authority.right)", "!member"]],
  /** A step is tried once, whatever comes of it. */
  "follow-up": [["core/approvals/execution/carry-out.js", 'action.payout.provider === "manual" ||', "true ||"]],
};

function weakenedBuild(guard) {
  if (!Object.hasOwn(GUARDS, guard)) throw new Error(`The guards are ${Object.keys(GUARDS).join(", ")}, not ${guard}`);
  const folder = temporaryFolder();
  cpSync(join(ROOT, "dist"), join(folder, "dist"), { recursive: true });
  for (const name of ["package.json", "node_modules", "migrations", "policies", "admin", "bot"])
    symlinkSync(join(ROOT, name), join(folder, name));
  for (const [file, code, replacement] of GUARDS[guard]) {
    const path = join(folder, "dist", file);
    const parts = readFileSync(path, "utf8").split(code);
    if (parts.length !== 2) throw new Error(`${file} no longer holds "${code}" exactly once`);
    writeFileSync(path, parts.join(replacement));
  }
  return { main: join(folder, "dist/admin/cli/main.js"), remove: () => rmSync(folder, { recursive: true }) };
}

/** Shows that the judge notices, on a copy of the build. The services' everyday faults are enough for that. */
export async function runWeakened(postgres, guard, options) {
  const { main, remove } = weakenedBuild(guard);
  const verdict = await runChaos(postgres, { ...options, main, upsets: [], stalledMs: 90_000 }).finally(remove);
  return { without: guard, ...verdict };
}
