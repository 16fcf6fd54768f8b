import type { Actor } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import { changeCase, lockCase } from "../cases.ts";
import { type Message, messagesOf, reopenMessages } from "../inbox/messages.ts";
import { releaseThreadsOf } from "../inbox/peoples-threads.ts";
import { matesOf } from "../inbox/thread-mates.ts";
import { isCourtesy, wantsOnlyAPerson } from "../inbox/whole-message.ts";
import type { Case } from "../tables.ts";
import { staffWordsOf } from "./staff-words.ts";
import { changeDesk, leavingStaff } from "./state.ts";

/**
 * Gives a locked case and its threads back to the agent, which answers whatever anyone has asked there since staff last
 * wrote. Another person's case comes too if staff had it only because they joined the thread.
 */
export async function handBack(tx: Tx, actor: Actor, locked: Case): Promise<Case> {
  if (!locked.handOffReason) return locked;
  const answeredAt = (await staffWordsOf(tx, locked.id)).at(-1)?.at ?? new Date(0);
  const giveBack = async (held: Case): Promise<Case> => {
    const given = held.handOffReason
      ? await changeDesk(tx, held, { kind: "handed_back", actor }, leavingStaff(tx, held))
      : held;
    return answerWhatWasLeft(tx, given, answeredAt);
  };
  await releaseThreadsOf(tx, locked.id);
  for (const id of await matesOf(tx, locked.id)) {
    const mate = await lockCase(tx, id);
    if (mate && (mate.handOffReason ?? "staff_joined") === "staff_joined") await giveBack(mate);
  }
  return giveBack(locked);
}

async function answerWhatWasLeft(tx: Tx, locked: Case, since: Date): Promise<Case> {
  // A button that was pressed is still there to press.
  const isOpen = ({ leftToStaff, at, body }: Message): boolean =>
    leftToStaff && at > since && body !== null && !body.choice && !isCourtesy(body.text) && !wantsOnlyAPerson(body);
  const open = (await messagesOf(tx, locked.id)).filter(isOpen).map(({ id }) => id);
  if (open.length === 0) return locked;
  return reopenMessages(tx, await changeCase(tx, locked, { closedAt: null }), open);
}
