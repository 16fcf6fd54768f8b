import type { ActionKind, News } from "../approvals/kind.ts";
import type { Action } from "../approvals/records.ts";
import type { Proposal } from "../approvals/tables.ts";
import type { Reader } from "../customers/companies/sharing.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import type { RuledKind } from "../policies/revisions/document.ts";
import type { Trial } from "../policies/revisions/in-force.ts";
import type { Intent, ProcedureId } from "../procedures/built-in.ts";
import type { ConfirmableRequest } from "../shop/order-request.ts";
import type { Order } from "../shop/tables.ts";
import type { Language } from "../values/language.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import type { Form } from "./form.ts";
import type { RequestTool } from "./tool.ts";

/** A kind of action: what the life cycle asks of it, and what the floors above do. */
export interface Kind<Own extends Action = Action, On extends Order | null = Order | null> extends ActionKind<Own, On> {
  requests: Requests;
  /** What was asked for, a line for each part. The request is given only where its personal details may be shown. */
  recount(action: Own, request: ConfirmableRequest | null, language: Language): string[];
  /** Its own fields in the API. */
  published(action: Own): object;
  /** For erasure: it writes what someone typed onto an order. */
  writes?: {
    isTyped?(proposal: Omit<Own, "payout">): boolean;
    /** The order that it made. */
    orderOf?(tx: Tx, proposalId: string): Promise<Order | undefined>;
  };
}

/** How a customer asks for it: a tool or a form gives a request, which is read back and then confirmed by a press. */
export interface Requests<Request extends ConfirmableRequest = ConfirmableRequest> {
  tools: Record<string, RequestTool>;
  /** Why staff get it instead, unless the rule that it needs is among those that are on. */
  unlessOn(request: Request, on: RuledKind[]): HandOffReason | undefined;
  /** Adds what only the outside can tell, such as a shop's prices. No transaction is open. */
  prepare?(
    store: Store,
    merchantId: string,
    asker: Pick<Asker, "reader" | "caseId">,
    request: Request,
  ): Promise<Request>;
  /** Writes nothing. It checks that the asker may, and with `locks` takes the locks that submitting needs. */
  quote(tx: Tx, asker: Asker, request: Request, locks: boolean): Promise<Quoted>;
  /** Null for someone who may not ask for it. */
  form(tx: Tx, reader: Reader, request: Request, language: Language): Promise<Form | null>;
  /** Two of its wishes in one message as one request, if that is what they are. */
  join(earlier: Request, later: Request): Request | undefined;
  /** Whether the first takes the place of the second, whose buttons then go. */
  isSameMatter(request: Request, other: Request): boolean;
  /** Tells its buttons from those of other requests in the same reply. */
  label(request: Request, language: Language): string;
  /** What the request counts under in reports, and how the offline assistant goes on from it. */
  topic(request: Request): { procedure: ProcedureId; intent: Intent; detail?: string };
  /** Its read-back holds the account's own prices. */
  showsPrices?: true;
}

export interface Asker {
  reader: Reader;
  /** Null in a rehearsal. */
  caseId: string | null;
  language: Language;
  askedAt: Date;
  trial?: Trial;
  /** Its place among several requests of one message. */
  nth?: number;
  hasPhoto?: boolean;
  withoutRefundButton?: boolean;
}

export interface Quoted {
  /** What the customer is told while it is not confirmed. */
  tell(): Promise<Pick<Arranged, "stage" | "news">>;
  /** There once nothing is left to ask. */
  offer?: {
    /** Names all that the customer agrees to. A press counts only while it is the same. */
    token: string;
    action: NonNullable<Arranged["action"]>;
    /** Sends it for approval. With no case, it only says what would be said. */
    submit(caseId: string | null): Promise<News>;
  };
}

/** What became of one request, and what the customer is told of it. */
export interface Arranged {
  request: ConfirmableRequest;
  stage: "asked" | "quoted" | "offered" | "submitted" | "not_offered" | "hidden";
  news: News;
  /** The action that is offered or made. */
  action?: Pick<Proposal, "actionKind" | "orderId" | "status"> & { orderedMinor?: number };
}
