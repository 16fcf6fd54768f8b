import { type UncoveredQuestion, uncoveredSince } from "../cases/inbox/uncovered.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { ANSWERS_POLICY, draftedIn } from "../policies/revisions/answers.ts";
import { historyOf } from "../policies/revisions/drafts.ts";
import { type InForce, revisionsInForce } from "../policies/revisions/in-force.ts";
import { judge } from "../policies/search/judgement.ts";
import { searchPolicies } from "../policies/search/search.ts";
import { DAY_MS, later } from "../values/dates.ts";
import { groupRewordings } from "./rewordings.ts";

/** One question that no policy answered, in each of its wordings, oldest first. */
export type Gap = [UncoveredQuestion, ...UncoveredQuestion[]];

export interface ListedGap {
  /** The askings that are still unanswered. */
  questions: Gap;
  /** With `asked_again`, a section was published for it, and the agent has failed to answer since. */
  standing: "open" | "drafted" | "asked_again" | "dismissed";
}

export const GAP_DAYS = 30;
const LISTED_MAX = 20;
const WORDINGS_SEARCHED = 3;

export function recentlyUncovered(tx: Tx): Promise<UncoveredQuestion[]> {
  return uncoveredSince(tx, later(tx.now, -GAP_DAYS * DAY_MS));
}

/** Closed ones too. Call this outside any transaction. */
export async function allGaps(store: Store, merchantId: string): Promise<Gap[]> {
  return (await groupRewordings((await store.within(merchantId, recentlyUncovered)).reverse())) as Gap[];
}

/** The section that was drafted for it, by its id. */
export function sectionFor(gap: Gap): string | undefined {
  return gap.find(({ draftedAs }) => draftedIn(draftedAs)?.policyId === ANSWERS_POLICY)?.draftedAs ?? undefined;
}

/** The gaps that no published section has closed, the most asked first. Call this outside any transaction. */
export async function listGaps(store: Store, merchantId: string): Promise<ListedGap[]> {
  const gaps = await allGaps(store, merchantId);
  if (gaps.length === 0) return [];
  const [{ timeZone }, inForce, history] = await store.within(merchantId, (tx) =>
    Promise.all([currentMerchant(tx), revisionsInForce(tx), historyOf(tx, ANSWERS_POLICY)]),
  );
  const answers = inForce.find(({ policyId }) => policyId === ANSWERS_POLICY);
  const draft = history.find(({ status }) => status === "draft");
  const listed = gaps.flatMap((gap): ListedGap[] => {
    const [isPublished, isDrafted] = [answers, draft].map((revision) =>
      revision?.document.sections.some(({ id }) => id === sectionFor(gap)),
    );
    const questions = gap.filter(({ at }) => !isPublished || Number(at) > Number(answers?.effectiveAt)) as Gap;
    if (questions.length === 0) return [];
    if (gap.some(({ dismissedAt }) => dismissedAt)) return [{ questions, standing: "dismissed" }];
    return [{ questions, standing: isPublished ? "asked_again" : isDrafted ? "drafted" : "open" }];
  });
  listed.reverse().sort((a, b) => b.questions.length - a.questions.length);

  const open: ListedGap[] = [];
  for (const each of listed.filter(({ standing }) => standing !== "dismissed")) {
    if (open.length < LISTED_MAX && !(await isAnswered(store, inForce, each.questions, timeZone))) open.push(each);
  }
  return [...open, ...listed.filter(({ standing }) => standing === "dismissed").slice(0, LISTED_MAX)];
}

/** Only text published since the last asking counts: the agent has already failed with the rest. */
async function isAnswered(store: Store, inForce: InForce[], gap: Gap, timeZone: string): Promise<boolean> {
  const lastAsked = Number(gap.at(-1)?.at);
  const fresh = inForce.filter(({ effectiveAt }) => Number(effectiveAt) >= lastAsked).map(({ policyId }) => policyId);
  if (fresh.length === 0) return false;
  for (const text of [...new Set(gap.map((question) => question.text))].slice(0, WORDINGS_SEARCHED)) {
    const hits = await searchPolicies(inForce, { text, limit: 4, timeZone }, store);
    const { verdict, best } = judge(hits, ({ fit }) => fit);
    if (verdict === "sure" && best.some(({ policy }) => fresh.includes(policy))) return true;
  }
  return false;
}
