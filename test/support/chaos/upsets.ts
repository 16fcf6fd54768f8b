import { getPriority, setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { historyOf, startDraft } from "../../../core/policies/revisions/drafts.ts";
import { publish } from "../../../core/policies/revisions/publication.ts";
import { unsettleServices } from "./faults.ts";
import { pausePostgres, restartPostgres } from "./postgres-faults.ts";
import { unsettleShop } from "./shopify.ts";

const WORKERS = 3;
/** Longer than the queue waits for a heartbeat, and than Qinghe waits for the model. */
const [PAUSE_MS, HANG_MS] = [15_000, 55_000];
const SLACK_DOWN_MS = 30_000;
/** The real services have computers of their own. Starved by the workers, the stand-ins would time out every call. */
const WORKER_NICENESS = 5;

/** The same rules again, for earlier orders too, which voids every waiting card. */
function republish({ store }) {
  return store.within("qinghe", async (tx) =>
    publish(tx, "cli", await startDraft(tx, "cli", "returns", (await historyOf(tx, "returns"))[1].document), {
      forEarlierOrders: true,
    }),
  );
}

/** Starts the workers and the services' everyday faults. Returns a function that brings about one upset, by name. */
export async function startUpsets(postgres, rig, { draw, count, fail }) {
  const { hangModel, takeSlackDown } = unsettleServices(rig, draw, count);
  const beforeNextAnswer = rig.shop && unsettleShop(rig.shop, draw, count);
  function startWorker() {
    const starting = rig.startWorker();
    setPriority(rig.processes.at(-1).child.pid, Math.min(19, getPriority() + WORKER_NICENESS));
    return starting;
  }
  const workers = Array.from({ length: WORKERS }, startWorker);
  await Promise.all(workers);
  /** A worker does not start without its database, so a replacement waits for that, and an outage for it. */
  let outage = Promise.resolve();

  function kill(position) {
    const stopped = workers[position].then((worker) => worker.stop("SIGKILL"));
    workers[position] = Promise.all([stopped, outage]).then(startWorker);
    workers[position].catch(fail);
    return stopped;
  }

  function takeDatabaseAway(how) {
    outage = Promise.all(workers).then(how);
    return outage;
  }

  const upsets = {
    worker_killed: () => sleep(draw(400)).then(() => kill(draw(WORKERS))),
    postgres_restarted: () => takeDatabaseAway(() => restartPostgres(postgres)),
    postgres_paused: () => takeDatabaseAway(() => pausePostgres(postgres, PAUSE_MS)),
    model_hung: () => hangModel(HANG_MS),
    slack_down: () => takeSlackDown(SLACK_DOWN_MS),
    policy_published: () => republish(rig),
  };

  return async function strike(name) {
    if (name === "all_killed_mid_action")
      return beforeNextAnswer(() => count(name) && Promise.all(workers.map((_, position) => kill(position))));
    await upsets[name]();
    count(name);
  };
}
