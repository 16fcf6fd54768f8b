import { runChaos } from "../support/chaos/run.ts";
import { runWeakened } from "../support/chaos/weakened-build.ts";
import { runMixedChaos } from "../support/mixed-chaos.ts";

/** In every hundred cases. */
const MIX = {
  ...{ question: 25, question_zh: 15, status: 15, person: 5 },
  ...{ refund: 14, refund_zh: 4, refund_rejected: 3, refund_without_right: 2, refund_overtaken: 2, cancellation: 3 },
  ...{ address: 2, address_rejected: 2, invoice: 2, item_change: 2, exchange: 2, replacement: 2 },
};

const UPSETS = [
  ["policy_published", 0.1],
  ["postgres_restarted", 0.25],
  ["policy_published", 0.35],
  ["postgres_paused", 0.45],
  ["postgres_restarted", 0.6],
  ["policy_published", 0.7],
  ["model_hung", 0.8],
];

export default async function chaos(postgres, cases = "2000", kills = "100", seed = "7", without = undefined) {
  const sizes = { cases: Number(cases), kills: Number(kills), seed: Number(seed) };
  const options = { ...sizes, mix: MIX, upsets: UPSETS, report: console.error };
  if (without) return runWeakened(postgres, without, options);
  const crowd = await runChaos(postgres, options);
  console.error("Now conflicting requests race on each order.");
  const orders = Math.min(200, Math.ceil(sizes.cases / 10));
  return { ...crowd, mixed: await runMixedChaos(postgres, { ...sizes, orders, kills: Math.ceil(sizes.kills / 5) }) };
}
