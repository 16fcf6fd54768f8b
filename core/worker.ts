import { carryOut, keepDeadlines, readBeforeCard, recheckActions } from "./actions/verbs.ts";
import { advance } from "./agent/advance.ts";
import { type AssistantChoice, assistantOf, takesOwnKeys } from "./agent/choice.ts";
import { learnInBackground, offlineAssistant } from "./agent/offline/assistant.ts";
import { resumeAfterLink } from "./agent/resume.ts";
import type { LocatePerson } from "./approvals/execution/confirm-asker.ts";
import { redrawCardsOfCase } from "./approvals/recheck.ts";
import { verifyRecent } from "./approvals/reconciliation/verify.ts";
import { wakeSnoozed } from "./cases/desk/snooze.ts";
import { endWait } from "./cases/inbox/fragments.ts";
import { keepDigest } from "./cases/loose-ends/digest.ts";
import { closeIdle, wakeUnfinished } from "./cases/minute-checks.ts";
import { noteModelTrouble } from "./cases/model-alerts.ts";
import { announceToSome, wakeAnnouncements } from "./cases/news/announcements.ts";
import { tellOrderNews } from "./cases/news/orders.ts";
import { indexChangedCases } from "./cases/search/indexing.ts";
import { keepTargets, retimeCases } from "./cases/targets/check.ts";
import { manualProvider } from "./connectors/manual.ts";
import { readPromptedOrder, SHOP, shopProvider, syncForATurn, wakeShopSync } from "./connectors/order-shop.ts";
import type { Providers } from "./connectors/provider.ts";
import { simulatedProvider } from "./connectors/simulated.ts";
import { stripeProvider } from "./connectors/stripe/stripe.ts";
import { forgetOldWebhooks, sendWebhooks, wakeDueWebhooks } from "./connectors/webhooks/deliveries.ts";
import { wakeDueFiles } from "./files/received.ts";
import { listMerchantIds } from "./merchants/merchants.ts";
import type { Store } from "./platform/db/store.ts";
import { startJobLoop } from "./platform/jobs/job-loop.ts";
import type { Job, JobHandlers, Queue } from "./platform/jobs/jobs.ts";
import { log } from "./platform/telemetry/log.ts";
import { deleteTraces } from "./platform/telemetry/traces.ts";
import { sweep } from "./privacy/retention.ts";
import { countChangedDays } from "./reports/period/stored-days.ts";
import { sendWeeklySummary } from "./reports/period/weekly.ts";

/** The jobs that speak Slack, which core does not. */
export type ChatHandlers = Pick<JobHandlers, "intake" | "deliver" | "catch_up" | "fetch_file"> & {
  locatePerson: LocatePerson;
};

export interface WorkerParts {
  store: Store;
  assistant: AssistantChoice;
  chat: ChatHandlers;
  providers?: Providers;
  /** The private networks that webhooks may go to. */
  webhookNetworks?: string[];
  /** Where a connected shop can send its webhooks. */
  publicUrl?: string;
}

export interface Worker {
  stop(): Promise<void>;
}

const SLOTS: Record<Queue, number> = { quick: 50, slow: 550 };
const SCHEDULES = { tend: "* * * * *", sweep: "17 * * * *", verify: "43 3 * * *", order_news: "7 * * * *" } as const;

export function defaultProviders(store: Store, stripeUrl?: string): Providers {
  return {
    simulated: simulatedProvider(store),
    manual: manualProvider(store),
    stripe: stripeProvider(store, stripeUrl),
    [SHOP]: shopProvider({ store }),
  };
}

/** Wakes whatever is unfinished or due, so that a lost job loses nothing. */
async function runMinuteChecks({ store, assistant }: WorkerParts, merchantId: string): Promise<void> {
  for (const chore of [
    wakeUnfinished,
    wakeDueFiles,
    wakeDueWebhooks,
    wakeShopSync,
    wakeSnoozed,
    wakeAnnouncements,
    closeIdle,
    keepDigest,
    sendWeeklySummary,
  ])
    await store.within(merchantId, chore);
  // With the key removed, no call will come to end the alert.
  await store.within(merchantId, async (tx) => {
    if ((await assistantOf(tx, assistant)) === offlineAssistant) await noteModelTrouble(tx, null);
  });
  await keepDeadlines(store, merchantId);
  await keepTargets(store, merchantId);
  await indexChangedCases(store, merchantId);
  await countChangedDays(store, merchantId);
}

/** Which job runs which verb. */
export function jobHandlers(parts: WorkerParts): JobHandlers {
  const { store, assistant, chat, providers = defaultProviders(store), webhookNetworks = [] } = parts;
  const { locatePerson, ...chatJobs } = chat;
  return {
    ...chatJobs,
    end_wait: (merchantId, messageId) => store.within(merchantId, (tx) => endWait(tx, messageId)),
    advance: (merchantId, caseId) => advance(store, assistant, merchantId, caseId),
    read_before_card: (merchantId, proposalId) => readBeforeCard(store, providers[SHOP], merchantId, proposalId),
    pay: (merchantId, proposalId) => carryOut(store, providers, merchantId, proposalId, locatePerson),
    recheck_order: (merchantId, orderId) => recheckActions(store, merchantId, orderId),
    recheck_refunds: (merchantId) => recheckActions(store, merchantId),
    redraw_case: (merchantId, caseId) => store.within(merchantId, (tx) => redrawCardsOfCase(tx, caseId)),
    resume_person: (merchantId, personId) => store.within(merchantId, (tx) => resumeAfterLink(tx, personId)),
    send_webhooks: (merchantId, endpointId) => sendWebhooks(store, webhookNetworks, merchantId, endpointId),
    announce: (merchantId, id) => store.within(merchantId, (tx) => announceToSome(tx, id)),
    order_news: (merchantId) => tellOrderNews(store, merchantId),
    retime_cases: (merchantId) => retimeCases(store, merchantId),
    sync_shop: (merchantId) => syncForATurn(store, merchantId, parts.publicUrl),
    read_shop_order: (merchantId, number) => readPromptedOrder(store, merchantId, number),
    async erase_traces(merchantId, caseId) {
      await deleteTraces(store, merchantId, [caseId]);
    },
    tend: (merchantId) => runMinuteChecks(parts, merchantId),
    async sweep(merchantId) {
      await sweep(store, "system", merchantId);
      await store.within(merchantId, forgetOldWebhooks);
    },
    async verify(merchantId) {
      const { mismatches } = await verifyRecent(store, providers, merchantId);
      if (mismatches.length > 0) log.error({ merchantId, mismatches: mismatches.length }, "payouts do not verify");
    },
    async schedule(_everyMerchant, kind) {
      for (const merchantId of await listMerchantIds(store))
        await store.within(merchantId, (tx) => tx.enqueue(kind as keyof typeof SCHEDULES, "all"));
    },
  };
}

export function startWorker(parts: WorkerParts): Promise<Worker> {
  // Trains the classifier now, rather than during the first customer's request. Beside Claude it may never be needed.
  if (parts.assistant === offlineAssistant || takesOwnKeys(parts.assistant)) void learnInBackground();
  return runJobs(parts.store, jobHandlers(parts));
}

export async function runJobs(store: Store, handlers: JobHandlers): Promise<Worker> {
  const boss = await store.superviseJobs();
  for (const [kind, cron] of Object.entries(SCHEDULES)) {
    await boss.schedule("slow", cron, { kind: "schedule", merchantId: "", id: kind } satisfies Job, {
      key: kind,
      singletonKey: `schedule/${kind}`,
    });
  }

  const loops = {
    quick: startJobLoop(boss, store.endpoint, "quick", SLOTS.quick, handlers),
    slow: startJobLoop(boss, store.endpoint, "slow", SLOTS.slow, handlers),
  };
  store.wakeOwnWorker = (queue) => loops[queue].wake();
  const listening = await store.onJobAdded((queue) => loops[queue]?.wake());
  return {
    async stop() {
      await Promise.all([loops.quick.stop(), loops.slow.stop(), listening?.unlisten()]);
      await boss.stop({ graceful: false });
    },
  };
}
