import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../postgres.ts";
import { runChaos } from "./run.ts";

const ROOT = join(import.meta.dirname, "../../..");

const NO_LOOK_UP = ["core/approvals/execution/carry-out.js", "payout.sends > 1 ?", "false ?"];

/** Each guard: the `edits` to the built code that remove it, the `mix` of cases that need it, and the `fault` then due. */
export const GUARDS = {
  /** A send whose answer was lost is simply made again. */
  "look-up": {
    edits: [
      NO_LOOK_UP,
      ["core/connectors/stripe/stripe.js", "idempotencyKey: payout.id", "idempotencyKey: crypto.randomUUID()"],
    ],
    mix: { refund: 1 },
    fault: "doubled",
  },
  /** The same for Shopify, with no check that the order is as approved either. Only the idempotency key is left. */
  "shop-look-up": {
    edits: [
      NO_LOOK_UP,
      ["core/connectors/shopify/actions/refund.js", "const known = outcomeIn(live, step)", "const known = null"],
      [
        "core/connectors/shopify/actions/refund.js",
        "obstacleIn(live, step) ?? misfitOf(live, payments, units, step)",
        "null",
      ],
    ],
    mix: { shop_refund: 1 },
    fault: "doubled",
  },
  /** An attempt to post holds no lease, so the next may begin while Slack is still at it. */
  lease: {
    edits: [["bot/delivery/deliver.js", "later(leasedAt, LEASE_MS)", "leasedAt"]],
    mix: { question: 1 },
    fault: "posted_twice",
  },
  /** Every reply of the agent's is taken for an answer. */
  "loose-ends": {
    edits: [["core/agent/commit.js", "lastWordOf(response, draft, request)", '"answer"']],
    mix: { no_answer: 1, asked_back: 1, refused: 1 },
    fault: "dropped",
  },
  /** Any member of staff may approve. */
  rights: {
    edits: [["core/approvals/decisions.js", "!member?.rights.includes(authority.right)", "!member"]],
    mix: { refund_without_right: 1 },
    fault: "unapproved",
  },
  /** A step is tried once, whatever comes of it. */
  "follow-up": {
    edits: [["core/approvals/execution/carry-out.js", 'action.payout.provider === "manual" ||', "true ||"]],
    mix: { refund: 1 },
    fault: "unanswered",
  },
};

/** The built files without a guard, by name. Throws if the code has moved on, so that no run passes for a test of it. */
export function filesWithout(guard) {
  if (!Object.hasOwn(GUARDS, guard)) throw new Error(`The guards are ${Object.keys(GUARDS).join(", ")}, not ${guard}`);
  const files = new Map();
  for (const [file, code, replacement] of GUARDS[guard].edits) {
    const parts = (files.get(file) ?? readFileSync(join(ROOT, "dist", file), "utf8")).split(code);
    if (parts.length !== 2)
      throw new Error(`The guard ${guard} cannot be removed: ${file} no longer holds "${code}" exactly once`);
    files.set(file, parts.join(replacement));
  }
  return files;
}

function weakenedBuild(guard) {
  const files = filesWithout(guard);
  const folder = temporaryFolder();
  cpSync(join(ROOT, "dist"), join(folder, "dist"), { recursive: true });
  for (const name of ["package.json", "node_modules", "migrations", "policies", "admin", "bot"])
    symlinkSync(join(ROOT, name), join(folder, name));
  for (const [file, code] of files) writeFileSync(join(folder, "dist", file), code);
  return { main: join(folder, "dist/admin/cli/main.js"), remove: () => rmSync(folder, { recursive: true }) };
}

/** Shows that the judge notices, on a copy of the build. The services' everyday faults are enough for that. */
export async function runWeakened(postgres, guard, options) {
  const { main, remove } = weakenedBuild(guard);
  const { mix, fault } = GUARDS[guard];
  const weakened = { mix, ...options, main, upsets: [], stalledMs: 90_000 };
  const verdict = await runChaos(postgres, weakened).finally(remove);
  const caught = verdict[fault] > 0;
  options.report(`Without the guard ${guard}, ${caught ? verdict[fault] : "NO"} cases were judged ${fault}.`);
  return { without: guard, caught, ...verdict };
}
