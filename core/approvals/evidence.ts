import { describeAmount } from "../actions/refund/describe.ts";
import { findCase } from "../cases/cases.ts";
import { type Note, notesOf } from "../cases/desk/notes.ts";
import { type Message, messagesOf } from "../cases/inbox/messages.ts";
import type { Case } from "../cases/tables.ts";
import { type Customer, requireCustomer } from "../customers/customers.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Tx } from "../platform/db/store.ts";
import { findRevision } from "../policies/revisions/drafts.ts";
import type { InForce } from "../policies/revisions/in-force.ts";
import { type Passage, passagesExplaining } from "../policies/search/passages.ts";
import { findOrder } from "../shop/lookups.ts";
import type { Order } from "../shop/tables.ts";
import type { Language } from "../values/language.ts";
import { formatMoney } from "../values/money.ts";
import { payoutWords } from "../wording/payouts.ts";
import { decisionsOn, findRefund, type Refund } from "./records.ts";
import type { Decision } from "./tables.ts";

/** All that an approver needs in order to decide, for the Slack card and the site alike. */
export interface Evidence {
  refund: Refund;
  order: Order;
  customer: Customer;
  workings: string[];
  rule: Passage | undefined;
  decisions: Decision[];
  /** Absent once the case is erased or swept. */
  case: Case | undefined;
  /** What the customer wrote, up to this request. */
  messages: Message[];
  /** And what they have typed since, while it waits: they may have changed their mind. */
  laterMessages: Message[];
  notes: Note[];
}

const MESSAGES_SHOWN = 4;

export async function evidenceFor(tx: Tx, proposalId: string, language: Language): Promise<Evidence | null> {
  const refund = await findRefund(tx, proposalId);
  const order = refund && (await findOrder(tx, refund.orderId));
  if (!refund || !order) return null;
  const { caseId } = refund;
  const [{ timeZone }, customer, revision, decisions, found, messages, notes] = await Promise.all([
    currentMerchant(tx),
    requireCustomer(tx, refund.customerId),
    refund.revisionId ? findRevision(tx, refund.revisionId) : undefined,
    decisionsOn(tx, proposalId),
    caseId ? findCase(tx, caseId) : undefined,
    caseId ? messagesOf(tx, caseId) : [],
    caseId ? notesOf(tx, caseId) : [],
  ]);
  const written = messages.filter(({ staffId, body }) => !staffId && body);
  const isLater = ({ at, body }: Message): boolean => at > refund.createdAt && !body?.files?.length;
  return {
    refund,
    order,
    customer,
    workings: [
      ...(refund.ground
        ? [payoutWords[language].exception(refund.ground)]
        : describeAmount(order, refund, refund.earlierMinor, language)),
      ...(refund.loweredFromMinor
        ? [payoutWords[language].loweredFrom(formatMoney(refund.loweredFromMinor, refund.currency))]
        : []),
    ],
    rule:
      revision &&
      passagesExplaining(
        revision as InForce,
        [refund.kind === "cancellation" ? "cancellation" : "window"],
        language,
        timeZone,
      )[0],
    decisions,
    case: found,
    messages: written.filter((message) => !isLater(message)).slice(-MESSAGES_SHOWN),
    laterMessages: written
      .filter((message) => refund.status === "pending" && isLater(message) && !message.body?.choice)
      .slice(-MESSAGES_SHOWN),
    notes: notes.filter(({ about }) => about === proposalId),
  };
}
