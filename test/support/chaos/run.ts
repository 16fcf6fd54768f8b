import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { MINUTE_MS } from "../../../core/values/dates.ts";
import { gatherCrowd } from "./crowd.ts";
import { deskTwoDaysOn } from "./desk.ts";
import { openEvidence } from "./evidence.ts";
import { deathsIn, faultsIn, judge, outsideLedgers } from "./judge.ts";
import { deliverWebhooks } from "./shopify.ts";
import { onStage } from "./stage.ts";
import { startUpsets } from "./upsets.ts";

const OPEN_CASES = 200;
/** Longer than the checks each minute take to find work that has been dropped. */
const STALLED_MS = 6 * MINUTE_MS;
const REPORT_EVERY_MS = 15_000;

/** Whole numbers below a bound, the same ones for the same seed. */
export function drawsFrom(seed) {
  const draws = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 50_021 });
  let drawn = 0;
  return (below) => draws[drawn++ % draws.length] % below;
}

/**
 * Shoppers ask and staff decide while workers are killed and everything else misbehaves. Each of `upsets` strikes
 * when that share of the cases has begun. The seed fixes the draws, not the timing.
 */
export function runChaos(postgres, { seed = 7, ...options }) {
  const draw = drawsFrom(seed);
  options.report?.(`Setting the stage for ${options.cases} cases.`);
  return onStage(postgres, { ...options, draw }, (rig) => play(postgres, rig, draw, options));
}

async function play(postgres, rig, draw, { cases, kills, upsets, stalledMs = STALLED_MS, report = () => {} }) {
  const { shoppers, shop } = rig;
  const evidence = openEvidence(rig, postgres);
  const tell = (line) => [report, evidence.note].map((to) => to(line));
  const [faults, errors] = [{}, []];
  const count = (name) => Object.assign(faults, { [name]: (faults[name] ?? 0) + 1 });
  /** An error in the harness fails the run, but must not cost it the verdict on all the other cases. */
  function fail(error) {
    errors.push(error.stack);
    tell(error.stack);
  }
  const end = new AbortController();
  const ledgers = outsideLedgers(rig);
  const seeThrough = await gatherCrowd(rig, ledgers, draw);
  const strike = await startUpsets(postgres, rig, { draw, count, fail });
  if (shop) deliverWebhooks(shop, draw, count, end.signal).catch(fail);
  const schedule = [...upsets, ...Array.from({ length: kills }, (_, n) => ["worker_killed", (n + 1) / kills])];
  schedule.sort(([, a], [, b]) => a - b);

  const startedAt = Date.now();
  const secondsSince = (time) => Math.round((Date.now() - time) / 1000);
  const open = new Map();
  let [begun, movedAt, striking, vacate, isCutShort] = [0, startedAt, undefined, () => {}, false];
  const cutShort = () => {
    isCutShort = true;
  };
  process.on("SIGUSR2", cutShort);
  tell(`Evidence goes to ${evidence.folder}. For a verdict on the cases begun so far: kill -USR2 ${process.pid}`);

  let [justEnded, endedBefore] = [[], []];
  const watching = setInterval(() => {
    const [oldest] = open.keys();
    const waiting = oldest ? `; ${oldest.order} (${oldest.planName}) open for ${secondsSince(oldest.begunAt)} s` : "";
    const pace = `${justEnded.length} in the last ${REPORT_EVERY_MS / 1000} s`;
    tell(`${secondsSince(startedAt)} s: ${begun} of ${cases} begun, ${begun - open.size} ended, ${pace}${waiting}`);
    for (const example of judge(endedBefore, ledgers).examples) tell(`Looks faulty: ${JSON.stringify(example)}`);
    [justEnded, endedBefore] = [[], justEnded];
    evidence.copyLogs();
    // Nothing reads these records, which would fill the memory.
    for (const record of [rig.slack.calls, rig.claude.requests, shop.requests ?? []]) record.length = 0;
    if (Date.now() - movedAt > stalledMs) end.abort();
  }, REPORT_EVERY_MS);

  async function begin(shopper) {
    shopper.begunAt = Date.now();
    await seeThrough(shopper, end.signal).catch(fail);
    movedAt = shopper.endedAt = Date.now();
    open.delete(shopper);
    justEnded.push(shopper);
    vacate();
  }

  for (const shopper of shoppers) {
    if (open.size >= Math.min(OPEN_CASES, cases / 2))
      await new Promise((resolve) => {
        vacate = resolve;
      });
    if (end.signal.aborted || isCutShort) break;
    open.set(shopper, begin(shopper));
    begun += 1;
    // Shoppers keep coming during one upset, until the next is due.
    while (schedule[0]?.[1] <= begun / cases) {
      await striking;
      const [name] = schedule.shift();
      evidence.note(name);
      striking = strike(name).catch(fail);
    }
  }
  await Promise.all([...open.values(), striking]);
  // Anything sent twice has time to show.
  await sleep(5000);
  clearInterval(watching);
  process.off("SIGUSR2", cutShort);
  end.abort();
  const seconds = secondsSince(startedAt);

  const judged = isCutShort ? shoppers.slice(0, begun) : shoppers;
  const desk = await deskTwoDaysOn(rig, postgres).catch(fail);
  const killed = faults.worker_killed ?? 0;
  const result = { cases: judged.length, kills: killed, seconds, faults, errors, died: deathsIn(rig) };
  try {
    const verdict = judge(judged, ledgers, desk);
    Object.assign(result, { stripe_refunds: verdict.entries.stripe ?? 0, ...verdict });
  } catch (error) {
    fail(error);
  }
  if (faultsIn(result).length === 0) {
    evidence.discard();
    return result;
  }
  evidence.write("verdict.json", result);
  evidence.copyLogs();
  evidence.keepCases(judged, ledgers);
  await evidence.keepDatabase().catch(fail);
  return { ...result, evidence: evidence.folder };
}
