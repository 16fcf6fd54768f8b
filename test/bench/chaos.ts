import { runChaos } from "../support/chaos.ts";

export default function chaos(postgres, cases = "2000", kills = "100", seed = "7") {
  return runChaos(postgres, { cases: Number(cases), kills: Number(kills), seed: Number(seed) });
}
