import { setTimeout as sleep } from "node:timers/promises";
import { diligentModel } from "../support/claude.ts";
import { openRig } from "../support/rig.ts";
import { peakMegabytes } from "./measure.ts";
import { atRate, summarise, trafficTo } from "./traffic.ts";

const WARM_UP = 100;

export default async function burst(postgres) {
  const rig = await openRig(postgres, { size: WARM_UP + 500, channels: 100, serveArgs: [] });
  const send = trafficTo(rig);
  await atRate(10, rig.shoppers.slice(0, WARM_UP), send);
  rig.claude.model = (request) => sleep(2000).then(() => diligentModel(request));
  const results = await Promise.all(rig.shoppers.slice(WARM_UP).map(send));
  const peak_mb = peakMegabytes(rig.server.child.pid);
  await rig.close();
  return { ...summarise(results), peak_mb };
}
