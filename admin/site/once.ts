import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { forgetSentForm, noteSentForm } from "./auth/sent-forms.ts";
import { MARK, type Submission } from "./submission.ts";
import type { Visit } from "./visit.ts";

/** A browser shows only the answer to the second click, and that must hold the key or code that the first one made. */
const DOUBLE_CLICK_MS = 5000;

export const REPEATED = Symbol("repeated");

/** Makes a runner that acts on each form once. One that failed may be sent again, and one that was edited is new. */
export function onceOnly<Result>(): (
  visit: Visit,
  submission: Submission,
  act: () => Promise<Result>,
) => Promise<Result | typeof REPEATED> {
  type Answer = Promise<Result | typeof REPEATED>;
  const running = new Map<string, Answer>();
  const justEnded = new LRUCache<string, Answer>({ max: 100, ttl: DOUBLE_CLICK_MS, ttlAutopurge: true });

  return (visit, submission, act) => {
    if (!submission.marks[MARK.once]) return act();
    const digest = digestOf(visit, submission);
    const earlier = running.get(digest) ?? justEnded.get(digest);
    if (earlier) return earlier;
    const answer = actIfFirst(visit, digest, act);
    running.set(digest, answer);
    answer
      .then(() => justEnded.set(digest, answer))
      .catch(() => {})
      .finally(() => running.delete(digest));
    return answer;
  };
}

/** The form's random mark is not stored, so the digest tells nothing of what was typed. */
function digestOf({ merchant, actor, path }: Visit, { marks, fields, files }: Submission): string {
  const sent = [marks[MARK.once], merchant.id, actor, path, fields, files.map(({ name, size }) => [name, size])];
  return createHash("sha256").update(JSON.stringify(sent)).digest("hex");
}

async function actIfFirst<Result>(
  { store }: Visit,
  digest: string,
  act: () => Promise<Result>,
): Promise<Result | typeof REPEATED> {
  if (!(await noteSentForm(store, digest))) return REPEATED;
  return act().catch(async (error: unknown) => {
    await forgetSentForm(store, digest);
    throw error;
  });
}
