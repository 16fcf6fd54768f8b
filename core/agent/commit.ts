import { saveQuote } from "../actions/refund/quoting/assessment.ts";
import { commitPlan } from "../actions/refund/request.ts";
import { isSameMatter } from "../actions/requests.ts";
import { voidProposal } from "../approvals/proposals.ts";
import { mayShow } from "../cases/access.ts";
import { changeCase } from "../cases/cases.ts";
import { recordDataRequest } from "../cases/desk/data-requests.ts";
import { handOff } from "../cases/desk/hand-off.ts";
import { addNote } from "../cases/desk/notes.ts";
import { markHandled, reopenMessages } from "../cases/inbox/messages.ts";
import { passOver } from "../cases/inbox/passed-over.ts";
import { afterLastWord } from "../cases/loose-ends/last-word.ts";
import { type Button, citationOf, type Reply } from "../cases/outbox/notice.ts";
import { removeButtons, tellCustomer, tellTriage } from "../cases/outbox/outbox.ts";
import { AccessChanged, lockUnchanged } from "../cases/overtaking.ts";
import { type Case, cases } from "../cases/tables.ts";
import { describePhotos } from "../files/received.ts";
import { chargeTokens } from "../merchants/token-usage.ts";
import type { Tx } from "../platform/db/store.ts";
import { type Attempt, tokensToCharge } from "./attempt.ts";
import type { Draft } from "./draft.ts";
import type { Memory } from "./memory.ts";
import { composeResponse } from "./response/compose.ts";
import { lastWordOf, topicAfter } from "./response/last-word.ts";

type Committed = [rested: Case, outcome: string];

/** Makes a draft so, everything or nothing. Gives the outcome for traces and metrics. */
export async function commit(tx: Tx, attempt: Attempt, draft: Draft): Promise<string> {
  const [rested, outcome] = await (draft.isSilent ? commitSilence : commitReply)(tx, attempt, draft);
  if (attempt.waitingIds.length > 0) await reopenMessages(tx, rested, attempt.waitingIds);
  if (tokensToCharge(attempt) !== 0) chargeTokens(tx, attempt.request.merchant, tokensToCharge(attempt));
  return outcome;
}

/** Nothing is said, so the case keeps its last word and its memory. */
async function commitSilence(tx: Tx, attempt: Attempt, draft: Draft): Promise<Committed> {
  const { handOff: asked, dataRequests = [] } = draft;
  const { found, saved, request, messageIds } = attempt;
  const locked = await lockUnchanged(tx, found);
  for (const kind of dataRequests) await recordDataRequest(tx, found.id, kind);
  await markHandled(tx, found.id);
  const language = locked.firstReplyAt ? locked.language : request.language;
  const procedure = asked ? "human" : found.procedure;
  const rested = await saveCase(tx, attempt, locked, saved.memory, { activity: null, language, procedure });
  if (!asked) return [await passOver(tx, rested, messageIds), "passed_over"];
  return [await handOff(tx, "agent", rested, asked.reason, asked), `handed_off:${asked.reason}`];
}

/** Orders are locked before the case, as they are when a refund is decided. */
async function commitReply(tx: Tx, attempt: Attempt, draft: Draft): Promise<Committed> {
  const { found, request, progress, messageIds } = attempt;
  const response = await composeResponse(tx, request, progress, draft, found.id);
  const { reply, plans, changes, handOff: asked } = response;
  if (response.superseded) await voidProposal(tx, "agent", response.superseded, "corrected");
  for (const plan of plans) await commitPlan(tx, "agent", found.id, plan);
  // The case is read after its proposals, which change its phase. If either check fails, they are rolled back.
  let [locked, isAllowed] = await Promise.all([lockUnchanged(tx, found), mayShow(tx, found, response.shows)]);
  if (!isAllowed) throw new AccessChanged();
  if (progress.photosShow) await describePhotos(tx, found.id, progress.filesRead ?? [], progress.photosShow);
  for (const text of progress.notes) await addNote(tx, "agent", found.id, { kind: "agent", text });
  for (const kind of draft.dataRequests ?? []) await recordDataRequest(tx, found.id, kind);
  const topic = topicAfter(locked, progress.procedure, response);
  if (asked) locked = await handOff(tx, "agent", locked, asked.reason, asked);
  if (draft.needsLink && !locked.awaitingLink) await tellTriage(tx, found.id, { type: "link" });

  // Details that were since corrected or confirmed must not be confirmed from an older reply.
  const isOutdated = (old: Button): boolean =>
    "request" in old && changes.some((each) => isSameMatter(each.request, old.request));
  if (changes.length > 0) await removeButtons(tx, found.id, isOutdated);
  if (found.claimedBy && reply.answer) reply.answer.wasCalled = true;
  const awaitingLink = [...((locked.awaitingLink && response.memory.awaitingLink) || []), ...messageIds];
  const memory = { ...response.memory, ...(draft.needsLink && { awaitingLink }) };
  const resting = {
    activity: null,
    ...afterLastWord(request.merchant, locked, lastWordOf(response, draft, request), tx.now),
    topic,
    language: reply.language,
    procedure: progress.procedure,
    awaitingLink: locked.awaitingLink || Boolean(draft.needsLink),
    firstReplyAt: locked.firstReplyAt ?? tx.now,
  };
  const [rested] = await Promise.all([
    saveCase(tx, attempt, locked, memory, resting),
    markHandled(tx, found.id, response.uncovered),
    tellCustomer(tx, locked, { ...asKept(reply), follows: messageIds }),
    ...response.quotes.map(({ record }) => saveQuote(tx, found.id, record, null)),
  ]);
  const proposes = plans.some(({ proposal }) => proposal) || changes.some(({ stage }) => stage === "submitted");
  return [rested, asked ? `handed_off:${asked.reason}` : proposes ? "proposed" : "answered"];
}

/** The new version overtakes any other worker on the case. */
function saveCase(tx: Tx, attempt: Attempt, locked: Case, memory: Memory, changes: Partial<Case>): Promise<Case> {
  const [sealed, tokens] = [tx.seal(cases, locked.id, { memory }), locked.tokens + tokensToCharge(attempt)];
  return changeCase(tx, locked, { ...changes, sealed, tokens, version: locked.version + 1 });
}

/** Claude is given most of a shop's policies. A revision never changes, so a passage that went unused is only named. */
function asKept({ answer, ...reply }: Reply): Reply {
  const given = (answer?.given ?? []).map(({ passage, ...source }) =>
    passage && !reply.cited.some(({ id }) => id === source.id)
      ? { ...source, title: citationOf({ ...source, passage }, reply.language), lines: [] }
      : { ...source, passage },
  );
  return { ...reply, answer: answer && { ...answer, given } };
}
