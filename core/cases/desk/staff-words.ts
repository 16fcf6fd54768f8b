import type { Tx } from "../../platform/db/store.ts";
import { messagesOf } from "../inbox/messages.ts";
import { repliesOf } from "../outbox/outbox.ts";

/** Something that staff said to the customer, in the thread itself or through the desk. */
export interface StaffWord {
  staffId: string;
  text: string;
  at: Date;
}

/** Oldest first. A message that was deleted keeps its place, with no text. */
export async function staffWordsOf(tx: Tx, caseId: string): Promise<StaffWord[]> {
  const [messages, replies] = await Promise.all([messagesOf(tx, caseId), repliesOf(tx, caseId)]);
  return [
    ...messages.flatMap(({ staffId, body, at }) => (staffId ? [{ staffId, text: body?.text ?? "", at }] : [])),
    ...replies.flatMap(({ body: { staff, text }, at }) => (staff ? [{ staffId: staff.slackId, text, at }] : [])),
  ].sort((a, b) => Number(a.at) - Number(b.at));
}
