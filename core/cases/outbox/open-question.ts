import type { Tx } from "../../platform/db/store.ts";
import { messagesOf } from "../inbox/messages.ts";
import { type Button, replyText } from "./notice.ts";
import { repliesOf } from "./outbox.ts";

const ASKING: Button["kind"][] = ["clarify", "answer", "request_refund"];

/** Whether the case's last word is a question of the agent's, so that even "ok" is an answer. */
export async function awaitsAnswer(tx: Tx, caseId: string): Promise<boolean> {
  const [replies, messages] = await Promise.all([repliesOf(tx, caseId), messagesOf(tx, caseId)]);
  const last = replies.findLast(({ status }) => status !== "held");
  if (!last || messages.some(({ handled }) => !handled)) return false;
  // A quoted policy may be a list of questions, and a link may hold a question mark.
  const ownWords = replyText(last.body).replace(/^>.*$|“[^”]*”|《[^》]*》/gm, "");
  return last.body.buttons.some(({ kind }) => ASKING.includes(kind)) || /\?(?:\s|$)|？/.test(ownWords);
}
