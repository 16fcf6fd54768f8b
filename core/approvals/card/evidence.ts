import { findCase } from "../../cases/cases.ts";
import { type Note, notesOf } from "../../cases/desk/notes.ts";
import { saidAt } from "../../cases/inbox/edits.ts";
import { messagesLeadingTo } from "../../cases/inbox/leading-to.ts";
import { type Message, messagesOf } from "../../cases/inbox/messages.ts";
import type { Case } from "../../cases/tables.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { findRevision } from "../../policies/revisions/drafts.ts";
import type { InForce } from "../../policies/revisions/in-force.ts";
import { type Passage, passagesExplaining } from "../../policies/search/passages.ts";
import { findOrder } from "../../shop/lookups.ts";
import type { Order } from "../../shop/tables.ts";
import type { Language } from "../../values/language.ts";
import { editWords } from "../../wording/edits.ts";
import { payoutWords } from "../../wording/staff/payouts.ts";
import { routeWords } from "../../wording/staff/routes.ts";
import type { Description, Kinds } from "../kind.ts";
import { type Action, decisionsOn, findAction } from "../records.ts";
import type { Decision } from "../tables.ts";
import { kindOf } from "../transitions.ts";
import { wordsBehind } from "./own-words.ts";
import { type Parties, partiesTo } from "./parties.ts";
import { describeRoute } from "./route.ts";

/** All that an approver needs in order to decide, for the Slack card and the site alike. */
export interface Evidence extends Parties {
  action: Action;
  /** Null for a new order. */
  order: Order | null;
  description: Description;
  rule: Passage | undefined;
  /** Why the provider is waiting, or why it failed. */
  providerSays: string | undefined;
  decisions: Decision[];
  /** Absent once the case is erased or swept. */
  case: Case | undefined;
  /** What the customer wrote that led to this request. */
  messages: Message[];
  /** And what they have typed since, while it waits: they may have changed their mind. */
  laterMessages: Message[];
  notes: Note[];
}

const MESSAGES_SHOWN = 4;

export async function evidenceFor(
  kinds: Kinds,
  tx: Tx,
  proposalId: string,
  language: Language,
): Promise<Evidence | null> {
  const action = await findAction(tx, proposalId);
  const order = action?.orderId ? await findOrder(tx, action.orderId) : null;
  if (!action || order === undefined) return null;
  const { caseId } = action;
  const [{ timeZone }, description, parties, revision, decisions, found, messages, notes] = await Promise.all([
    currentMerchant(tx),
    kindOf(kinds, action).describe(tx, order, action, language),
    partiesTo(tx, action),
    action.revisionId ? findRevision(tx, action.revisionId) : undefined,
    decisionsOn(tx, proposalId),
    caseId ? findCase(tx, caseId) : undefined,
    caseId ? messagesOf(tx, caseId) : [],
    caseId ? notesOf(tx, caseId) : [],
  ]);
  const code = action.payout?.failureCode ?? action.payout?.pendingReason ?? undefined;
  const explained = code && payoutWords[language].reasons[code];
  // The card itself shows what a form held and what was confirmed.
  const isStep = ({ body }: Message): boolean => body?.choice?.kind === "form" || body?.choice?.kind === "confirm";
  const written = messages.filter((message) => !message.staffId && !isStep(message));
  const isLater = (message: Message): boolean => saidAt(message) > action.createdAt && !message.body?.files?.length;
  // Words that came after the request must not pass for the request.
  const before = written.flatMap((message) => {
    const { at, body } = message;
    // A file that follows is evidence, unless it came after the decision.
    if (at > action.createdAt) return isLater(message) || at > (action.decidedAt ?? at) ? [] : message;
    if (body && saidAt(message) <= action.createdAt) return message;
    return {
      ...message,
      body: { text: editWords[language][body ? "editedSince" : "deletedSince"], files: body?.files },
    };
  });
  const { workings, warnings } = description;
  return {
    action,
    order,
    ...parties,
    description: {
      ...description,
      workings: { ...workings, lines: [...workings.lines, ...(order ? describeRoute(order, action, language) : [])] },
      warnings: [...warnings, ...(order?.disputed ? [routeWords[language].disputed] : [])],
    },
    rule: revision && passagesExplaining(revision as InForce, [description.rule], language, timeZone)[0],
    providerSays: explained ? `${explained} (${code})` : code,
    decisions,
    case: found,
    messages: await wordsBehind(tx, action, before, messagesLeadingTo(messages, action.requestedAt), MESSAGES_SHOWN),
    laterMessages: written
      .filter((message) => action.status === "pending" && isLater(message) && message.body && !message.body.choice)
      .slice(-MESSAGES_SHOWN),
    notes: notes.filter(({ about }) => about === proposalId),
  };
}
