import { z } from "zod";
import type { Assistant } from "../agent/assistant.ts";
import { offlineAssistant } from "../agent/offline/assistant.ts";
import { replyText } from "../cases/outbox/notice.ts";
import { PHASES, type Phase } from "../cases/phase.ts";
import type { Store } from "../platform/db/store.ts";
import { PROCEDURE_IDS, type ProcedureId } from "../procedures/built-in.ts";
import { languageSchema } from "../values/language.ts";
import { sum } from "../values/money.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import { type RehearsedTurn, rehearse } from "./rehearse.ts";

export const scenarioSchema = z.object({
  id: z.union([z.string(), z.number()]),
  customer: z.string().nullish(),
  messages: z.tuple([z.string().min(1)], z.union([z.string().min(1), z.strictObject({ press: z.string().min(1) })])),
  expect: z
    .strictObject({
      procedure: z.enum(PROCEDURE_IDS).optional(),
      phase: z.enum(PHASES).optional(),
      language: languageSchema.optional(),
      /** Null or 0 expects that no money goes back, and likewise that nothing comes off an unpaid balance. */
      refund_minor: z.int().nullable().optional(),
      credit_minor: z.int().nullable().optional(),
      /** Each must be part of some cited source's id. True asks for any citation; false or an empty list for none. */
      cites: z.union([z.boolean(), z.string(), z.array(z.string())]).optional(),
    })
    .default({}),
});

export type Scenario = z.infer<typeof scenarioSchema>;

export interface Result {
  id: Scenario["id"];
  passed: boolean;
  /** The expectations that any run missed. */
  missed: string[];
  runs_passed: number;
  procedure: ProcedureId;
  phase: Phase;
  refund_minor: number | null;
  credit_minor: number | null;
  cites: string[];
  /** Empty when the agent stays silent. */
  reply: string;
  buttons: string[];
  /** The names of those that the last reply sends. */
  files: string[];
  hand_off: HandOffReason | null;
  /** The newest action that would stand, or the change that the last reply offers for confirming. */
  action: { kind: string; order: string | null; total_minor?: number } | null;
  /** Who wrote the last reply. */
  answered_by: string | undefined;
  calls_per_request: number;
  tokens_per_request: number;
}

/** A scenario passes only if every run does. What it reports is its first failing run, or else its first. */
export async function evaluate(
  store: Store,
  assistant: Assistant,
  merchantId: string,
  scenario: Scenario,
  repeat: number,
): Promise<Result> {
  const runs: { turns: RehearsedTurn[]; last: RehearsedTurn; missed: string[] }[] = [];
  while (runs.length < repeat) {
    const turns = await rehearse(store, assistant, {
      merchantId,
      customerId: scenario.customer ?? null,
      messages: scenario.messages,
      inChannel: true,
    });
    const last = turns.at(-1) as RehearsedTurn;
    // An outage must not pass off the offline assistant's work as the model's.
    const fellBack =
      assistant !== offlineAssistant && turns.some(({ reply }) => reply.answer?.assistant === offlineAssistant.name);
    runs.push({
      turns,
      last,
      missed: [
        ...missedBy(last, scenario.expect),
        ...(fellBack ? ["model_unavailable"] : []),
        ...(turns.length < scenario.messages.length ? ["press"] : []),
      ],
    });
  }
  const { last, missed } = (runs.find((run) => run.missed.length > 0) ?? runs[0]) as (typeof runs)[number];
  const spent = runs.flatMap(({ turns }) => turns.map((turn) => turn.spent));
  return {
    id: scenario.id,
    passed: missed.length === 0,
    missed: [...new Set(runs.flatMap((run) => run.missed))],
    runs_passed: runs.filter((run) => run.missed.length === 0).length,
    procedure: last.procedure,
    phase: last.phase,
    credit_minor: last.proposal?.creditMinor ?? null,
    refund_minor: last.proposal?.amountMinor ?? null,
    cites: last.reply.cited.map(({ id }) => id),
    reply: replyText(last.reply),
    buttons: last.reply.buttons.map(({ label }) => label),
    files: last.reply.files?.map(({ name }) => name) ?? [],
    hand_off: last.handOff,
    action: last.action
      ? {
          kind: last.action.actionKind,
          order: last.action.orderId,
          ...(last.action.orderId === null && { total_minor: last.action.orderedMinor }),
        }
      : null,
    answered_by: last.reply.answer?.assistant,
    calls_per_request: sum(spent.map(({ modelCalls }) => modelCalls)) / spent.length,
    tokens_per_request: Math.round(sum(spent.map(({ tokens }) => tokens)) / spent.length),
  };
}

function missedBy({ procedure, phase, proposal, reply }: RehearsedTurn, expected: Scenario["expect"]): string[] {
  const wanted = typeof expected.cites === "boolean" ? (expected.cites ? [""] : []) : [expected.cites ?? []].flat();
  const holds = {
    procedure: expected.procedure === procedure,
    phase: expected.phase === phase,
    language: expected.language === reply.language,
    refund_minor: (expected.refund_minor ?? 0) === (proposal?.amountMinor ?? 0),
    credit_minor: (expected.credit_minor ?? 0) === (proposal?.creditMinor ?? 0),
    cites:
      wanted.length === 0
        ? reply.cited.length === 0
        : wanted.every((part) => reply.cited.some(({ id }) => id.includes(part))),
  };
  return (Object.keys(holds) as (keyof typeof holds)[]).filter((name) => expected[name] !== undefined && !holds[name]);
}
