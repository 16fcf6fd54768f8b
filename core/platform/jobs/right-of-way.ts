import { EventEmitter, once } from "node:events";

// Slack sends an event again unless it is acknowledged within three seconds, which turns a rush into a flood. Jobs
// share this process's time with that, so no more are begun while an event is being stored.

/** A rush that never ends must not stop the answers. */
const GIVE_WAY_MAX_MS = 2500;

const road = new EventEmitter().setMaxListeners(0);
let underWay = 0;

export async function aheadOfJobs<T>(work: () => Promise<T>): Promise<T> {
  underWay += 1;
  try {
    return await work();
  } finally {
    underWay -= 1;
    if (underWay === 0) road.emit("clear");
  }
}

export async function giveWay(): Promise<void> {
  if (underWay > 0) await once(road, "clear", { signal: AbortSignal.timeout(GIVE_WAY_MAX_MS) }).catch(() => {});
}
