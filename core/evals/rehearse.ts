import { randomUUID } from "node:crypto";
import type { Arranged } from "../actions/kind.ts";
import { correctsEarlier } from "../actions/refund/arrange.ts";
import type { Refund } from "../actions/refund/records.ts";
import type { Assistant } from "../agent/assistant.ts";
import type { Memory } from "../agent/memory.ts";
import type { Spent } from "../agent/progress.ts";
import { asRemembered, type Said, termsToday } from "../agent/request/conversation.ts";
import { requestFrom } from "../agent/request/request.ts";
import { composeResponse, replyFrom } from "../agent/response/compose.ts";
import { stageOf } from "../approvals/transitions.ts";
import { maskSecrets } from "../cases/inbox/masking.ts";
import type { MessageBody } from "../cases/inbox/tables.ts";
import { type Button, plainReply, type Reply } from "../cases/outbox/notice.ts";
import { type Phase, phaseOf } from "../cases/phase.ts";
import { companyOfCustomer } from "../customers/companies/lookups.ts";
import { savedLanguage } from "../customers/consent.ts";
import { peopleOf } from "../customers/people.ts";
import type { Store } from "../platform/db/store.ts";
import type { Trial } from "../policies/revisions/in-force.ts";
import type { ProcedureId } from "../procedures/built-in.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import { refundWords } from "../wording/refunds.ts";
import { runUnsaved } from "./unsaved-run.ts";

export interface Script {
  merchantId: string;
  /** Null speaks as someone who is not linked. */
  customerId: string | null;
  /** A press names a button of the reply before it, by its kind or by words of its label. */
  messages: (string | { press: string })[];
  trial?: Trial;
  /** As if written in a shared channel with no mention, where the agent may stay silent. */
  inChannel?: boolean;
}

export interface RehearsedTurn {
  reply: Reply;
  procedure: ProcedureId;
  phase: Phase;
  /** The proposal that would be waiting for approval. */
  proposal: Refund | undefined;
  /** The newest action that would stand, whatever it waits for, or the change that this reply offers. */
  action: Arranged["action"];
  handOff: HandOffReason | null;
  spent: Spent;
}

/**
 * Runs a conversation through the same loop as a real one, up to a press that cannot be made. Nothing is kept but the
 * count of tokens it really used.
 */
export async function rehearse(
  store: Store,
  assistant: Assistant,
  { merchantId, customerId, messages, trial, inChannel }: Script,
): Promise<RehearsedTurn[]> {
  const speaker = await store.within(merchantId, async (tx) => {
    const [first] = customerId ? await peopleOf(tx, { customerId }) : [];
    const company = first ? undefined : await companyOfCustomer(tx, customerId);
    const sharedCompanyId = company?.sharesOrders ? company.id : null;
    const person = first ?? { id: randomUUID(), customerId, sharedCompanyId, consentChangedAt: null };
    return { person, savedLanguage: await savedLanguage(tx, person.id), ...(await termsToday(tx, trial)) };
  });

  const turns: RehearsedTurn[] = [];
  const history: Said[] = [];
  let memory: Memory = {};
  let live: Refund[] = [];
  const confirmed: NonNullable<Arranged["action"]>[] = [];
  let handOffReason: HandOffReason | null = null;
  const turnOf = (reply: Reply, procedure: ProcedureId, spent: Spent): RehearsedTurn => {
    const refundStage = stageOf([...live, ...confirmed].map(({ status }) => status));
    const phase = phaseOf({ closedAt: null, activity: null, handOffReason, refundStage });
    const proposal = live.findLast(({ status }) => status === "pending");
    return {
      reply,
      procedure,
      phase,
      proposal,
      action: live.at(-1) ?? confirmed.at(-1),
      handOff: handOffReason,
      spent,
    };
  };
  for (const written of messages) {
    const last = turns.at(-1);
    const button = typeof written === "string" ? undefined : buttonCalled(written.press, last?.reply.buttons ?? []);
    const withdrawn = button?.kind === "withdraw" && live.find(({ id }) => id === button.proposalId);
    if (last && withdrawn) {
      live = live.filter((refund) => refund !== withdrawn);
      const { language } = last.reply;
      const text = refundWords[language].status.withdrawn({ order: withdrawn.orderId, amount: "", items: "" });
      turns.push(
        turnOf(plainReply(language, { text }), "refund", { modelCalls: 0, toolCalls: 0, tokens: 0, workMs: 0 }),
      );
      continue;
    }
    const message =
      typeof written === "string"
        ? { text: await store.within(merchantId, (tx) => maskSecrets(tx, written, speaker.person)) }
        : button && messageOf(button);
    if (!message) break;
    const hasSpoken = history.some(({ from }) => from === "assistant");
    const spokenTo = inChannel && !button ? (hasSpoken ? "conversation" : "room") : undefined;
    const request = requestFrom({
      ...speaker,
      memory,
      history,
      trial,
      rehearsed: live,
      messages: [{ ...message, spokenTo, at: store.clock() }],
      overHourlyLimit: false,
    });
    const { draft, progress } = await runUnsaved(store, assistant, request);
    history.push({ from: "customer", text: request.text });
    if (draft.isSilent) {
      handOffReason = draft.handOff?.reason ?? handOffReason;
      memory = request.memory;
      turns.push(turnOf(replyFrom(draft, request, progress), progress.procedure, progress.spent));
      continue;
    }
    const response = await store.within(merchantId, (tx) => composeResponse(tx, request, progress, draft, null));

    const proposed = response.plans.flatMap(({ proposal }) => proposal ?? []);
    const kept = correctsEarlier(draft.refunds ?? []) ? live.slice(0, -1) : live;
    live = [...kept.filter(({ orderId }) => !proposed.some((refund) => refund.orderId === orderId)), ...proposed];
    confirmed.push(...response.changes.flatMap(({ stage, action }) => (stage === "submitted" && action) || []));
    handOffReason = response.handOff?.reason ?? handOffReason;
    memory = response.memory;
    history.push({ from: "assistant", text: asRemembered(response.reply) });
    const turn = turnOf(response.reply, progress.procedure, progress.spent);
    turns.push({ ...turn, action: response.changes.findLast(({ action }) => action)?.action ?? turn.action });
  }
  return turns;
}

function buttonCalled(name: string, buttons: Button[]): Button | undefined {
  return (
    buttons.find(({ kind, label }) => label === name || kind === name) ??
    buttons.find(({ label }) => label.toLowerCase().includes(name.toLowerCase()))
  );
}

/** Consent and link codes last beyond a case, and a form needs filling in, so a rehearsal cannot press these. */
function messageOf({ label, ...choice }: Button): MessageBody | undefined {
  if (choice.kind === "remember" || choice.kind === "forget" || choice.kind === "enter_code") return undefined;
  return "proposalId" in choice || choice.kind === "form" ? undefined : { text: label, choice };
}
