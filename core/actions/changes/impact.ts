import { and, gte, isNotNull } from "drizzle-orm";
import { readActions } from "../../approvals/records.ts";
import { proposals } from "../../approvals/tables.ts";
import type { Tx } from "../../platform/db/store.ts";
import { type ChangeKind, kindsOn, type RefundRules } from "../../policies/revisions/document.ts";
import { rulesInForce } from "../../policies/revisions/in-force.ts";
import { isEffect } from "./planning/plan.ts";
import { planChange } from "./planning/plan-change.ts";
import { type Change, isChange, requestOf } from "./records.ts";

export interface ChangeImpact {
  turnedOn: ChangeKind[];
  turnedOff: ChangeKind[];
  replayed: number;
  /** Recent requests that the draft's rules would have refused or left to staff. */
  barred: Change[];
}

const REPLAYS_MAX = 1000;

export async function previewChanges(tx: Tx, rules: RefundRules | null, since: Date): Promise<ChangeImpact> {
  const [before, after] = [kindsOn((await rulesInForce(tx, tx.now))?.document.rules), kindsOn(rules)];
  const recent = and(gte(proposals.createdAt, since), isNotNull(proposals.terms));
  const impact: ChangeImpact = {
    turnedOn: after.filter((kind) => !before.includes(kind)),
    turnedOff: before.filter((kind) => !after.includes(kind)),
    replayed: 0,
    barred: [],
  };
  for (const change of (await readActions(tx, recent, { limit: REPLAYS_MAX })).filter(isChange)) {
    const request = change.status !== "voided" && (await requestOf(tx, change));
    if (!request) continue;
    impact.replayed += 1;
    if (!isEffect(planChange(request, change.terms.inputs, rules))) impact.barred.push(change);
  }
  return impact;
}
