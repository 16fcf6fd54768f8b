import { carryOut, decide } from "../../../core/actions/verbs.ts";
import { advance } from "../../../core/agent/advance.ts";
import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { actionsOfCase } from "../../../core/approvals/records.ts";
import { lockCase, openCase } from "../../../core/cases/cases.ts";
import { claim } from "../../../core/cases/desk/assignment.ts";
import { closeCase } from "../../../core/cases/desk/hand-off.ts";
import { hearStaff, replyAsStaff } from "../../../core/cases/desk/replies.ts";
import { snooze } from "../../../core/cases/desk/snooze.ts";
import { setPriority, setTags, writeNote } from "../../../core/cases/desk/triage.ts";
import { type Place, receive } from "../../../core/cases/inbox/messages.ts";
import { repliesOf } from "../../../core/cases/outbox/outbox.ts";
import type { Case } from "../../../core/cases/tables.ts";
import { meetSlackUser } from "../../../core/customers/people.ts";
import type { Store, Tx } from "../../../core/platform/db/store.ts";
import { rateReply } from "../../../core/presses/presses.ts";
import { DAY_MS, later, MINUTE_MS } from "../../../core/values/dates.ts";
import { defaultProviders } from "../../../core/worker.ts";
import { EVERYDAY_GOODS, saveDemoOrder } from "../orders.ts";
import { slackIdOf } from "./regulars.ts";
import type { Script, Step } from "./scripts.ts";

export interface Stage {
  store: Store;
  clock: { now: Date };
  /** How many orders the scripts have made. */
  orders: number;
}

const FIRST_ORDER = 3001;

export function slackTime(at: Date): string {
  return (Number(at) / 1000).toFixed(6);
}

/** Runs a script through the verbs that people use, from the clock's time onward. Returns its case's id. */
export async function play(
  stage: Stage,
  script: Script<string>,
  { channel, inSlack }: { channel: string; inSlack: boolean },
): Promise<string> {
  const { store, clock } = stage;
  const { who, asks, delivered, steps = [] } = script;
  const order = `QH-${FIRST_ORDER + stage.orders}`;
  const threadTs = slackTime(clock.now);
  const place = (): Place => ({ channel, ts: slackTime(clock.now), threadTs, at: clock.now });
  const pass = (ms: number): void => {
    clock.now = later(clock.now, ms);
  };
  const says = async (tx: Tx, text: string, locked?: Case): Promise<Case> => {
    const person = await meetSlackUser(tx, slackIdOf(who));
    return receive(tx, locked ?? (await openCase(tx, person.id)), person, { text }, inSlack ? { place: place() } : {});
  };

  const { id } = await store.within("qinghe", async (tx) => {
    if (delivered !== undefined) {
      const goods = EVERYDAY_GOODS.filter((_, index) => index === stage.orders % EVERYDAY_GOODS.length);
      await saveDemoOrder(tx, {
        id: order,
        customerId: who,
        goods,
        delivered,
        returned: steps.some((it) => "decides" in it),
      });
      stage.orders += 1;
    }
    return says(tx, asks.replace("{order}", order));
  });
  const onCase = <T>(work: (tx: Tx, locked: Case) => Promise<T>): Promise<T> =>
    store.within("qinghe", async (tx) => work(tx, (await lockCase(tx, id)) as Case));
  const answer = (): Promise<void> => {
    pass(1000 + (asks.length % 4) * 700);
    return advance(store, offlineAssistant, "qinghe", id);
  };

  await answer();
  for (const step of steps) {
    pass(step.after * MINUTE_MS);
    if ("says" in step) await onCase((tx, locked) => says(tx, step.says, locked)).then(answer);
    else if ("decides" in step) await decideOn(store, id, step);
    else if ("takes" in step) await onCase((tx, locked) => take(tx, locked, step));
    else if ("rates" in step)
      await onCase(async (tx) =>
        rateReply(tx, slackIdOf(who), (await repliesOf(tx, id)).at(-1)?.id ?? "", step.rates === "helpful"),
      );
    else {
      await onCase<unknown>((tx, locked) =>
        inSlack
          ? replyAsStaff(tx, locked, step.by, step.replies)
          : hearStaff(tx, locked, step.by, step.replies, place()),
      );
      if (!step.closesAfter) continue;
      pass(step.closesAfter * MINUTE_MS);
      await onCase((tx, locked) => closeCase(tx, `staff:${step.by}`, locked));
    }
  }
  return id;
}

async function decideOn(
  store: Store,
  caseId: string,
  { by, decides }: Extract<Step, { decides: string }>,
): Promise<void> {
  const id = await store.within("qinghe", async (tx) => {
    const [action] = await actionsOfCase(tx, caseId);
    if (!action) throw new Error("A script decides on a request that was never made");
    await decide(
      tx,
      by,
      action.id,
      decides === "approve" ? { verdict: "approve" } : { verdict: "reject", reason: "used" },
    );
    return action.id;
  });
  await carryOut(store, defaultProviders(store), "qinghe", id);
}

async function take(tx: Tx, locked: Case, { by, takes }: Extract<Step, { takes: object }>): Promise<void> {
  const actor = `staff:${by}` as const;
  let held = await claim(tx, locked, by);
  if (takes.priority) held = await setPriority(tx, actor, held, takes.priority);
  if (takes.tags) held = await setTags(tx, actor, held, takes.tags);
  if (takes.note) held = await writeNote(tx, actor, held, takes.note);
  if (takes.snoozesDays) await snooze(tx, actor, held, later(tx.now, takes.snoozesDays * DAY_MS));
}
