import { faultsIn } from "../support/chaos/judge.ts";
import { runChaos } from "../support/chaos/run.ts";
import { runWeakened } from "../support/chaos/weakened-build.ts";
import { runMixedChaos } from "../support/mixed-chaos.ts";
import { sized } from "./measure.ts";

/** In every hundred cases. */
const MIX = {
  ...{ question: 15, question_zh: 11, status: 13, person: 3, no_answer: 2, asked_back: 2, refused: 2 },
  ...{ refund: 10, refund_zh: 3, refund_rejected: 2, refund_without_right: 1, refund_overtaken: 1, cancellation: 2 },
  ...{ address: 1, address_rejected: 1, invoice: 2, item_change: 2, exchange: 2, replacement: 1 },
  ...{ credit: 2, credit_rejected: 1, credit_and_refund: 1, photo: 1, document: 2 },
  ...{ reorder: 2, reorder_rejected: 1, shop_reorder: 2 },
  ...{ shop_refund: 4, shop_refund_rejected: 1, shop_refund_without_right: 1, shop_refund_overtaken: 1 },
  ...{ shop_cancellation: 1, shop_cancellation_overtaken: 1, shop_address: 1, shop_replacement: 2 },
};

const UPSETS = [
  ["policy_published", 0.1],
  ["postgres_restarted", 0.25],
  ["policy_published", 0.35],
  ["postgres_paused", 0.45],
  ["all_killed_mid_action", 0.55],
  ["postgres_restarted", 0.6],
  ["slack_down", 0.65],
  ["policy_published", 0.7],
  ["model_hung", 0.8],
];

export default async function chaos(
  postgres,
  cases = sized(2000, 25),
  kills = sized(100, 1),
  seed = "7",
  without = undefined,
) {
  const sizes = { cases: Number(cases), kills: Number(kills), seed: Number(seed) };
  const options = { ...sizes, report: console.error };
  if (without) return failIfFaulty(await runWeakened(postgres, without, options));
  const crowd = await runChaos(postgres, { ...options, mix: MIX, upsets: UPSETS });
  console.error(`${JSON.stringify(crowd)}\nNow conflicting requests race on each order.`);
  const orders = Math.min(200, Math.ceil(sizes.cases / 10));
  const mixed = await runMixedChaos(postgres, { ...sizes, orders, kills: Math.ceil(sizes.kills / 5) }).catch(
    (error) => ({ errors: [error.stack] }),
  );
  return failIfFaulty({ ...crowd, mixed });
}

function failIfFaulty(result) {
  const found = faultsIn(result, result.mixed ?? {});
  if (found.length > 0) {
    console.error(`Faults: ${found.join(", ")}`);
    process.exitCode = 1;
  }
  return result;
}
