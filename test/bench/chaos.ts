import { runChaos } from "../support/chaos.ts";
import { runMixedChaos } from "../support/mixed-chaos.ts";

export default async function chaos(postgres, cases = "2000", kills = "100", seed = "7") {
  const refunds = await runChaos(postgres, { cases: Number(cases), kills: Number(kills), seed: Number(seed) });
  const smaller = { orders: Math.ceil(Number(cases) / 10), kills: Math.ceil(Number(kills) / 5), seed: Number(seed) };
  return { ...refunds, mixed: await runMixedChaos(postgres, smaller) };
}
