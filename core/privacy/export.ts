import { inArray } from "drizzle-orm";
import { requestBehind } from "../actions/details.ts";
import { quotes } from "../actions/refund/tables.ts";
import { type Parcel, parcelsOfCase } from "../actions/returns/parcels.ts";
import { type Action, actionsOfCustomer, decisionsOn } from "../approvals/records.ts";
import type { Decision } from "../approvals/tables.ts";
import { casesOf } from "../cases/cases.ts";
import { type Note, notesOf } from "../cases/desk/notes.ts";
import { type Tagged, tagsOf } from "../cases/desk/tags.ts";
import { eventsBy } from "../cases/inbox/events.ts";
import { type Message, messagesOf } from "../cases/inbox/messages.ts";
import type { Reply } from "../cases/outbox/notice.ts";
import { type Notice, repliesOf } from "../cases/outbox/outbox.ts";
import { type Case, cases } from "../cases/tables.ts";
import { type CompanyNote, notesOnCompanies } from "../customers/companies/notes.ts";
import { type ConsentRecord, consentHistory, savedLanguage } from "../customers/consent.ts";
import { type Customer, findCustomer } from "../customers/customers.ts";
import type { FormerLink } from "../customers/links.ts";
import type { Person, Subject } from "../customers/people.ts";
import { documentsOf } from "../files/documents.ts";
import { bytesOf, filesOfCase, type StoredFile } from "../files/files.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import { auditLog } from "../merchants/tables.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { readTraces } from "../platform/telemetry/traces.ts";
import { type Addressed, withAddresses } from "../shop/addresses/addresses.ts";
import { recentOrders } from "../shop/lookups.ts";
import type { ConfirmableRequest } from "../shop/order-request.ts";
import { listPrices } from "../shop/prices/lists.ts";
import type { AccountPrice } from "../shop/prices/tables.ts";
import type { Order } from "../shop/tables.ts";
import type { Language } from "../values/language.ts";
import { companiesOf } from "./scope.ts";
import { coversPreference, type Share, sharesOf } from "./shares.ts";

/** Past its limit, an export lists a file without its contents. */
type ExportedFile = StoredFile & { base64: string | null };

/** One JSON document cannot be of any length. */
const FILE_BYTES_PER_EXPORT_MAX = 150 * 1024 * 1024;

export type HeldCase = Omit<Tagged, "sealed"> & {
  messages: Message[];
  replies: Notice<Reply>[];
  notes: Note[];
  returnParcels: Parcel[];
  files: ExportedFile[];
  agentState: unknown;
};

type HeldPerson = Person & {
  formerLinks: Pick<FormerLink, "customerId" | "endedAt">[];
  preference: { language: Language } | null;
  consent: ConsentRecord[];
  cases: HeldCase[];
};

interface HeldCustomer {
  customer: Customer | null | undefined;
  orders: Addressed<Order>[];
  documents: ExportedFile[];
  quotes: unknown[];
  refunds: (Action & { decisions: Decision[]; request: ConfirmableRequest | null })[];
}

export interface PersonalData extends HeldCustomer, Record<"unreadEvents" | "auditEntries" | "traces", unknown[]> {
  merchant: string;
  exportedAt: Date;
  internalNotes: boolean;
  people: HeldPerson[];
  prices: AccountPrice[];
  /** Staff's notes on their company. They are internal, and may be about colleagues too. */
  companyNotes: CompanyNote[];
}

/** Everything held on a person, or all that belongs to a customer, decrypted. */
export async function exportPerson(
  store: Store,
  actor: Actor,
  merchantId: string,
  subject: Subject,
  { internalNotes = true }: { internalNotes?: boolean } = {},
): Promise<PersonalData> {
  const { caseIds, ...held } = await store.within(merchantId, async (tx) => {
    await currentMerchant(tx);
    const shares = await sharesOf(tx, subject);
    const found = shares.map(({ person }) => person);
    const customerId = subject.customerId ?? found[0]?.customerId;
    const people = await Promise.all(shares.map((share) => describePerson(tx, share, internalNotes)));
    const caseIds = people.flatMap((person) => person.cases.map(({ id }) => id));
    const shop = customerId
      ? await describeCustomer(tx, customerId, caseIds)
      : { customer: null, orders: [], documents: [], quotes: [], refunds: [] };
    await addContents(tx, [
      ...people.flatMap((person) => person.cases).flatMap(({ files }) => files),
      ...shop.documents,
    ]);
    const subjects = [
      ...found.map(({ id }) => id),
      ...caseIds,
      ...shop.refunds.map(({ id }) => id),
      ...(customerId ? [customerId] : []),
    ];
    const entries = await tx.select().from(auditLog).where(inArray(auditLog.subject, subjects)).orderBy(auditLog.id);
    const auditEntries = entries.filter(({ subject: about, at, detail }) => {
      const share = shares.find(({ person }) => person.id === about);
      if (!share || !subject.customerId) return true;
      return (detail.customerId ?? share.customerAt(at)) === subject.customerId;
    });
    const unreadEvents = await Promise.all(
      subject.slackId && shares.length === 0
        ? [eventsBy(tx, subject.slackId)]
        : shares.map(({ person, covers }) => (person.slackId ? eventsBy(tx, person.slackId, covers) : [])),
    );
    await audit(
      tx,
      actor,
      "person.exported",
      subject.slackId ? (found[0]?.id ?? "unknown") : (customerId ?? "unknown"),
      { people: found.length, internalNotes },
    );
    return {
      merchant: merchantId,
      exportedAt: tx.now,
      internalNotes,
      people,
      unreadEvents: unreadEvents.flat(),
      ...shop,
      prices: customerId ? await listPrices(tx, { customerId }) : [],
      companyNotes: internalNotes ? await notesOnCompanies(tx, await companiesOf(tx, subject, shares)) : [],
      auditEntries,
      caseIds,
    };
  });
  return { ...held, traces: await readTraces(store, merchantId, caseIds) };
}

function listed(file: StoredFile): ExportedFile {
  return { ...file, base64: null };
}

async function addContents(tx: Tx, files: ExportedFile[]): Promise<void> {
  let left = FILE_BYTES_PER_EXPORT_MAX;
  for (const file of files) {
    if (file.size > left) continue;
    left -= file.size;
    file.base64 = (await bytesOf(tx, file))?.toString("base64") ?? null;
  }
}

async function describePerson(tx: Tx, share: Share, internalNotes: boolean): Promise<HeldPerson> {
  const { person, formerLinks, isCurrent, covers, customerAt } = share;
  const [language, history, all] = await Promise.all([
    savedLanguage(tx, person.id),
    consentHistory(tx, person.id),
    casesOf(tx, person.id),
  ]);
  const consent = history.filter(({ at }) => covers(at));
  const theirs = all.filter(({ openedAt }) => covers(openedAt));
  return {
    ...person,
    // Whom else they have spoken for, and when, is no business of this customer's.
    customerId: isCurrent ? person.customerId : null,
    ...(!isCurrent && { sharedCompanyId: null, slackTeamIds: [] }),
    unlinkedAt: formerLinks[0]?.endedAt ?? null,
    satisfactionAskedAt:
      person.satisfactionAskedAt && covers(person.satisfactionAskedAt) ? person.satisfactionAskedAt : null,
    consentChangedAt: consent.at(-1)?.at ?? null,
    formerLinks: formerLinks.map(({ customerId, endedAt }) => ({ customerId, endedAt })),
    preference: language && coversPreference(share) ? { language } : null,
    consent,
    cases: await Promise.all(
      theirs.map(async (found) => ({
        ...(await describeCase(tx, found, internalNotes)),
        customerId: customerAt(found.openedAt),
      })),
    ),
  };
}

async function describeCase(tx: Tx, { sealed, ...found }: Case, internalNotes: boolean): Promise<HeldCase> {
  const [messages, replies, notes, returnParcels, stored] = await Promise.all([
    messagesOf(tx, found.id),
    repliesOf(tx, found.id),
    notesOf(tx, found.id),
    parcelsOfCase(tx, found.id),
    filesOfCase(tx, found.id),
  ]);
  const files = stored.map(listed);
  if (internalNotes)
    return {
      ...found,
      messages,
      replies,
      notes,
      tags: await tagsOf(tx, found.id),
      returnParcels,
      files,
      agentState: sealed && tx.unseal(cases, found.id, sealed),
    };
  // The agent's saved state holds the notes and drafts that it is still working on.
  return {
    ...found,
    messages,
    replies: replies.filter(({ status }) => status !== "held"),
    notes: [],
    tags: [],
    returnParcels,
    files,
    agentState: null,
  };
}

async function describeCustomer(tx: Tx, customerId: string, caseIds: string[]): Promise<HeldCustomer> {
  const [customer, orders, refunds] = await Promise.all([
    findCustomer(tx, customerId),
    recentOrders(tx, customerId, Number.MAX_SAFE_INTEGER),
    actionsOfCustomer(tx, customerId),
  ]);
  return {
    customer,
    orders: await withAddresses(tx, orders),
    documents: (
      await documentsOf(
        tx,
        orders.map(({ id }) => id),
      )
    ).map(listed),
    quotes: await tx
      .select()
      .from(quotes)
      .where(
        inArray(
          quotes.orderId,
          orders.map(({ id }) => id),
        ),
      ),
    refunds: await Promise.all(
      refunds.map(async (refund) => ({
        ...refund,
        decisions: await decisionsOn(tx, refund.id),
        // An address or a tax number is case data, and so only its own case's export has it.
        request: caseIds.includes(refund.caseId ?? "") ? await requestBehind(tx, refund) : null,
      })),
    ),
  };
}
