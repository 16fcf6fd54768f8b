import type { Action, ActionOnOrder } from "../../approvals/records.ts";
import type { ProviderName } from "../../merchants/settings.ts";
import { requestBehind } from "../details.ts";
import type { ChangeInputs, Effect } from "./planning/plan.ts";
import type { ActionRequest, RequestKind } from "./request.ts";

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

export const requestOf = requestBehind<ActionRequest>;

/** The newest of each kind, and all that were done. A claim's refund is told with the refunds. */
export function currentChanges(newestFirst: Action[]): Change[] {
  const changes = newestFirst.filter(isChange).filter(({ actionKind }) => actionKind !== "refund");
  return changes.filter(
    (change) => change.status === "paid" || change === changes.find(({ kind }) => kind === change.kind),
  );
}
