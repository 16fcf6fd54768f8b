import { eq } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { later } from "../../values/dates.ts";
import { anyOf } from "../../values/patterns.ts";
import { countWords, isQuestion } from "./chatter.ts";
import { messagesOf } from "./messages.ts";
import { inbox } from "./tables.ts";
import { isSmallTalk, wantsOnlyAPerson } from "./whole-message.ts";

/** Lines this close together are one thought, so a fragment waits as long for the next. */
const IN_A_ROW_MS = 10_000;
/** A greeting, a yes or a short line after an answer is as often all that there is. */
const BRIEF_WAIT_MS = 4000;
const [QUESTION_WORDS, SENTENCE_WORDS] = [4, 12];

const TRAILS_OFF = anyOf(
  "i",
  /(?:[,，、:：…]|\.\.|\b(?:and|but|so|also|because|the|about))\s*$/,
  /^\W*(?:(?:hi|hey|so|ok)\W+)?(?:(?:i have |got )?(?:a |one |another )?(?:quick |more )?(?:q|question|thing)|quick one)\W*$/,
  /^(?:请问|问一?下|有个问题|那个|对了|还有)$/,
);

/** How long to wait for more, after a line that trails off or is one more short one in a row. Never after a whole question. */
export async function waitAfter(tx: Tx, caseId: string | undefined, text: string, at: Date): Promise<number> {
  const words = countWords(text);
  const isWholeQuestion = words >= QUESTION_WORDS - Number(/\d/.test(text)) && isQuestion(text);
  if (TRAILS_OFF.test(text)) return IN_A_ROW_MS;
  if (isWholeQuestion || words >= SENTENCE_WORDS || wantsOnlyAPerson({ text })) return 0;
  if (isSmallTalk(text)) return BRIEF_WAIT_MS;
  if (!caseId) return 0;
  const since = later(at, -IN_A_ROW_MS);
  const last = (await messagesOf(tx, caseId)).findLast((each) => !each.staffId && each.ts && each.at > since);
  return last ? (last.handled ? BRIEF_WAIT_MS : IN_A_ROW_MS) : 0;
}

/** A fragment's wait is over. If a later message is still unanswered, that one's turn answers both. */
export async function endWait(tx: Tx, messageId: string): Promise<void> {
  const [waited] = await tx.select({ caseId: inbox.caseId }).from(inbox).where(eq(inbox.id, messageId));
  if (!waited) return;
  const last = (await messagesOf(tx, waited.caseId)).findLast(({ handled }) => !handled);
  if (last?.id === messageId) await tx.enqueue("advance", waited.caseId);
}
