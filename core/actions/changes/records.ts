import type { Action, ActionOnOrder } from "../../approvals/records.ts";
import type { ProviderName } from "../../merchants/settings.ts";
import type { Tx } from "../../platform/db/store.ts";
import { requestBehind, salted, sealedDetailsOf } from "../details.ts";
import { kindOfChange } from "./list.ts";
import type { ChangeInputs, Effect } from "./planning/plan.ts";
import type { ActionRequest, RequestKind } from "./request.ts";
import type { SealedRequest } from "./tables.ts";

/** What approvers approve. Only a difference in these voids a card, so unrelated changes to the order do not. */
export interface ChangeFacts {
  effect: Effect;
  /** Who changes the order. */
  executor: ProviderName;
  earlierMinor: number;
  /** Stands for a sealed request. */
  fingerprint: string | null;
}

export interface ChangeTerms {
  asked: RequestKind;
  /** Null when it is sealed. */
  request: ActionRequest | null;
  inputs: ChangeInputs;
  /** What the customer agreed to. A fresh plan that is worse for them does not go ahead by itself. */
  agreed: Effect;
}

/** A proposal made from an `ActionRequest`. A claim's refund is one of these as well as a refund. */
export type Change = ActionOnOrder & { facts: ChangeFacts; terms: ChangeTerms };

export function isChange(action: Action | undefined): action is Change {
  return action?.terms != null && "asked" in action.terms;
}

export function sealedFormOf(request: ActionRequest): SealedRequest | null {
  return kindOfChange(request.kind).isPersonal ? salted(request) : null;
}

export async function detailsOf(tx: Tx, { id, terms }: Change): Promise<SealedRequest<ActionRequest> | null> {
  return terms.request ? null : ((await sealedDetailsOf(tx, id)) as SealedRequest<ActionRequest> | null);
}

/** Null once a sealed request has gone with its case. */
export const requestOf = requestBehind as (tx: Tx, change: Change) => Promise<ActionRequest | null>;

/** The newest of each kind, and all that were done. A claim's refund is told with the refunds. */
export function currentChanges(newestFirst: Action[]): Change[] {
  const changes = newestFirst.filter(isChange).filter(({ actionKind }) => actionKind !== "refund");
  return changes.filter(
    (change) => change.status === "paid" || change === changes.find(({ kind }) => kind === change.kind),
  );
}
