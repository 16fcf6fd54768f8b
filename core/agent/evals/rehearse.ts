import { randomUUID } from "node:crypto";
import type { Refund } from "../../actions/refund/records.ts";
import { stageOf } from "../../approvals/transitions.ts";
import { maskSecrets } from "../../cases/inbox/masking.ts";
import { type Reply, replyText } from "../../cases/outbox/notice.ts";
import { type Phase, phaseOf } from "../../cases/phase.ts";
import { savedLanguage } from "../../customers/consent.ts";
import { peopleOf } from "../../customers/people.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import { chargeTokens, tokensUsedToday } from "../../merchants/token-usage.ts";
import type { Store } from "../../platform/db/store.ts";
import type { Trial } from "../../policies/revisions/in-force.ts";
import type { ProcedureId } from "../../procedures/built-in.ts";
import type { Assistant, Prompt } from "../assistant.ts";
import { runLoop } from "../loop.ts";
import type { Memory } from "../memory.ts";
import { freshProgress, type Spent } from "../progress.ts";
import { requestFrom } from "../request.ts";
import { composeResponse } from "../response/compose.ts";
import { Records } from "../tools/records.ts";

export interface Script {
  merchantId: string;
  /** Null speaks as someone who is not linked. */
  customerId: string | null;
  messages: string[];
  trial?: Trial;
}

export interface RehearsedTurn {
  reply: Reply;
  procedure: ProcedureId;
  phase: Phase;
  /** The proposal that would be waiting for approval. */
  proposal: Refund | undefined;
  spent: Spent;
}

/** Runs a conversation through the same loop as a real one. Nothing is kept but the count of tokens it really used. */
export async function rehearse(
  store: Store,
  assistant: Assistant,
  { merchantId, customerId, messages, trial }: Script,
): Promise<RehearsedTurn[]> {
  const speaker = await store.within(merchantId, async (tx) => {
    const merchant = await currentMerchant(tx);
    const [first] = customerId ? await peopleOf(tx, { customerId }) : [];
    const person = first ?? { id: randomUUID(), customerId, consentChangedAt: null };
    return { merchant, person, savedLanguage: await savedLanguage(tx, person.id) };
  });

  const turns: RehearsedTurn[] = [];
  const history: Prompt["history"] = [];
  let memory: Memory = {};
  let live: Refund[] = [];
  let handOffReason: string | null = null;
  for (const written of messages) {
    const text = await store.within(merchantId, (tx) => maskSecrets(tx, written, customerId));
    const request = requestFrom({
      ...speaker,
      memory,
      history,
      trial,
      rehearsed: live,
      messages: [{ text, at: store.clock() }],
      overHourlyLimit: false,
    });
    const progress = freshProgress(request.hints);
    const save = async (): Promise<boolean> =>
      (await store.within(merchantId, tokensUsedToday)) + progress.spent.tokens <=
      speaker.merchant.settings.tokensPerDay;
    const intention = await runLoop(
      { request, records: new Records(store, request), assistant, trace: [], save },
      progress,
    );
    const response = await store.within(merchantId, async (tx) => {
      if (progress.spent.tokens > 0) chargeTokens(tx, speaker.merchant, progress.spent.tokens);
      return composeResponse(tx, request, progress, intention, null);
    });

    const proposed = response.plans.flatMap(({ proposal }) => proposal ?? []);
    const kept = intention.refunds?.some(({ replaces, unconfirmed }) => replaces && !unconfirmed)
      ? live.slice(0, -1)
      : live;
    live = [...kept.filter(({ orderId }) => !proposed.some((refund) => refund.orderId === orderId)), ...proposed];
    handOffReason = response.handOff?.reason ?? handOffReason;
    memory = response.memory;
    history.push({ from: "customer", text: request.text }, { from: "assistant", text: replyText(response.reply) });
    const phase = phaseOf({
      closedAt: null,
      activity: null,
      handOffReason,
      refundStage: stageOf(live.map(({ status }) => status)),
    });
    turns.push({
      reply: response.reply,
      procedure: progress.procedure,
      phase,
      proposal: live.findLast(({ status }) => status === "pending"),
      spent: progress.spent,
    });
  }
  return turns;
}
