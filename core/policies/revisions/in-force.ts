import { asc, eq, getTableColumns, inArray } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { kept, statement } from "../../platform/db/statements.ts";
import type { Tx } from "../../platform/db/store.ts";
import { type Revision, revisions } from "../tables.ts";
import type { PolicyDocument } from "./document.ts";

/** A revision without its text: enough to tell which one applies. */
export type Published = Omit<Revision, "document" | "effectiveAt"> & { effectiveAt: Date };
export type InForce = Published & { document: PolicyDocument };

/** A draft to treat as published, for trying it out. */
export type Trial = Revision & { effectiveAt: Date };

const { document: _document, ...withoutText } = getTableColumns(revisions);
const documents = new LRUCache<string, PolicyDocument>({ max: 20_000 });

const allPublished = kept(
  statement((db) =>
    db
      .select(withoutText)
      .from(revisions)
      .where(eq(revisions.status, "published"))
      .orderBy(asc(revisions.effectiveAt), asc(revisions.number)),
  ),
);

export async function publishedRevisions(tx: Tx, trial?: Trial): Promise<Published[]> {
  const rows = await allPublished(tx);
  return [...(rows as Published[]), ...(trial ? [trial] : [])];
}

/**
 * One revision of each policy. A general question gets today's. An order gets the one in force when it was
 * placed, unless a later one is also for earlier orders; an order older than a policy gets its first revision.
 */
export function applicable(published: Published[], now: Date, placedAt: Date = now): Published[] {
  const chosen = new Map<string, Published>();
  for (const revision of published) {
    if (revision.effectiveAt > now || (revision.retiredAt && revision.retiredAt <= placedAt)) continue;
    if (!chosen.has(revision.policyId) || governs(revision, placedAt)) chosen.set(revision.policyId, revision);
  }
  return [...chosen.values()];
}

function governs(revision: Published, placedAt: Date): boolean {
  return revision.effectiveAt <= placedAt || revision.forEarlierOrders;
}

export async function revisionsInForce(tx: Tx, placedAt?: Date, trial?: Trial): Promise<InForce[]> {
  return withDocuments(tx, applicable(await publishedRevisions(tx, trial), tx.now, placedAt));
}

export function ruleHolder(published: Published[], now: Date, placedAt: Date): Published | undefined {
  const holders = applicable(published, now, placedAt).filter(({ hasRules }) => hasRules);
  return holders.findLast((revision) => governs(revision, placedAt)) ?? holders[0];
}

/** The revision whose refund rules apply to an order placed then. */
export async function rulesInForce(tx: Tx, placedAt: Date, trial?: Trial): Promise<InForce | null> {
  const holder = ruleHolder(await publishedRevisions(tx, trial), tx.now, placedAt);
  return (await withDocuments(tx, holder ? [holder] : []))[0] ?? null;
}

/** A revision's text never changes within an edition, so it is fetched once. */
export async function withDocuments(tx: Tx, published: Published[]): Promise<InForce[]> {
  const keyOf = ({ id, edition }: Pick<Revision, "id" | "edition">): string => `${id}/${edition}`;
  const known = new Map(published.map((revision) => [revision.id, documents.get(keyOf(revision))]));
  const missing = published.filter(({ id }) => !known.get(id)).map(({ id }) => id);
  for (const row of missing.length ? await tx.select().from(revisions).where(inArray(revisions.id, missing)) : []) {
    known.set(row.id, row.document);
    documents.set(keyOf(row), row.document);
  }
  return published.flatMap((revision) => {
    const document = known.get(revision.id);
    return document ? [{ ...revision, document }] : [];
  });
}

/** Drafts and cancelled revisions too, by policy and number. */
export function everyRevision(tx: Tx): Promise<Revision[]> {
  return tx.select().from(revisions).orderBy(revisions.policyId, revisions.number);
}
