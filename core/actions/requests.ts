import { kindOf } from "../approvals/transitions.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import type { ConfirmableRequest } from "../shop/order-request.ts";
import { offerWords } from "../wording/changes/offers.ts";
import { actionKindOf } from "./changes/request.ts";
import type { Arranged, Asker, Requests } from "./kind.ts";
import { KINDS } from "./kinds.ts";
import { numberedButtons } from "./news.ts";

// The way from a wish to a proposal, which is the same for every kind.

export function requestsLike({ kind }: ConfirmableRequest): Requests {
  return kindOf(KINDS, { actionKind: actionKindOf(kind) }).requests;
}

/** Before the transaction that quotes it. */
export async function prepareRequest(
  store: Store,
  merchantId: string,
  asker: Pick<Asker, "reader" | "caseId">,
  request: ConfirmableRequest,
): Promise<ConfirmableRequest> {
  return (await requestsLike(request).prepare?.(store, merchantId, asker, request)) ?? request;
}

/** Reads a request back or, with the token of a read-back that still stands, sends it for approval. */
export async function arrangeRequest(
  tx: Tx,
  asker: Asker,
  request: ConfirmableRequest,
  token?: string,
): Promise<Arranged> {
  const { tell, offer } = await requestsLike(request).quote(tx, asker, request, Boolean(token && asker.caseId));
  if (offer && offer.token === token)
    return { request, stage: "submitted", news: await offer.submit(asker.caseId), action: offer.action };
  const { stage, news } = await tell();
  if (offer && token) news.text = `${offerWords[asker.language].quoteChanged}\n${news.text}`;
  return { request, stage, news, action: offer?.action };
}

/** The requests of one message, or the one that a press confirmed. Where there are several, buttons name theirs. */
export async function arrangeRequests(
  tx: Tx,
  asker: Asker,
  requests: ConfirmableRequest[],
  token?: string,
): Promise<Arranged[]> {
  const areSeveral = requests.length > 1;
  const arranged: Arranged[] = [];
  for (const [nth, request] of requests.entries())
    arranged.push(await arrangeRequest(tx, areSeveral ? { ...asker, nth } : asker, request, token));
  for (const button of numberedButtons(arranged.map(({ news }) => news)))
    if (areSeveral) button.label += ` (${requestsLike(button.request).label(button.request, asker.language)})`;
  return arranged;
}

export function withRequest(requests: ConfirmableRequest[], added: ConfirmableRequest): ConfirmableRequest[] {
  for (const earlier of requests) {
    const joined = earlier.kind === added.kind && requestsLike(added).join(earlier, added);
    if (joined) return [...requests.filter((each) => each !== earlier), joined];
  }
  return [...requests, added];
}

export function isSameMatter(request: ConfirmableRequest, other: ConfirmableRequest): boolean {
  return requestsLike(request) === requestsLike(other) && requestsLike(request).isSameMatter(request, other);
}
