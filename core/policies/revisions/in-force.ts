import { asc, eq, getTableColumns, inArray } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { kept, statement } from "../../platform/db/statements.ts";
import type { Tx } from "../../platform/db/store.ts";
import { groupBy } from "../../values/groups.ts";
import { type Revision, revisions } from "../tables.ts";
import { forCustomers } from "./audience.ts";
import type { PolicyDocument } from "./document.ts";
import { kindOf, type SeriesKind } from "./kinds.ts";

/** A revision without its text: enough to tell which one applies. */
export type Published = Omit<Revision, "document" | "effectiveAt"> & { effectiveAt: Date };
export type InForce = Published & {
  document: PolicyDocument;
  /** Set when the document has been cut down for customers, and different for each way of cutting it. */
  excerpt?: string;
};

/** A draft to treat as published, for trying it out. */
export type Trial = Revision & { effectiveAt: Date };

const { document: _document, ...withoutText } = getTableColumns(revisions);
const documents = new LRUCache<string, PolicyDocument>({ max: 20_000 });
const excerpts = new LRUCache<string, PolicyDocument>({ max: 20_000 });

const allPublished = kept(
  statement((db) =>
    db
      .select(withoutText)
      .from(revisions)
      .where(eq(revisions.status, "published"))
      .orderBy(asc(revisions.effectiveAt), asc(revisions.number)),
  ),
);

export async function publishedRevisions(tx: Tx, trial?: Trial, kind: SeriesKind = "policy"): Promise<Published[]> {
  const rows = await allPublished(tx);
  return [...(rows as Published[]), ...(trial ? [trial] : [])].filter(({ policyId }) => kindOf(policyId) === kind);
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

/** As customers may read them. Whatever is for staff is gone before anything is indexed or ranked. */
export async function revisionsInForce(tx: Tx, placedAt?: Date, trial?: Trial): Promise<InForce[]> {
  const published = await publishedRevisions(tx, trial);
  const readable = await asCustomersRead(tx, applicable(published, tx.now, placedAt), published);
  return readable.filter(({ document }) => document.sections.length > 0);
}

/** Today's revisions in full. */
export async function revisionsForStaff(tx: Tx): Promise<InForce[]> {
  return withDocuments(tx, applicable(await publishedRevisions(tx), tx.now));
}

export function ruleHolder(published: Published[], now: Date, placedAt: Date): Published | undefined {
  const holders = applicable(published, now, placedAt).filter(({ hasRules }) => hasRules);
  return holders.findLast((revision) => governs(revision, placedAt)) ?? holders[0];
}

/** The revision whose refund rules apply to an order placed then. */
export async function rulesInForce(tx: Tx, placedAt: Date, trial?: Trial): Promise<InForce | null> {
  const published = await publishedRevisions(tx, trial);
  const holder = ruleHolder(published, tx.now, placedAt);
  return (await asCustomersRead(tx, holder ? [holder] : [], published))[0] ?? null;
}

async function asCustomersRead(tx: Tx, chosen: Published[], published: Published[]): Promise<InForce[]> {
  const byPolicy = groupBy(
    published.filter(({ effectiveAt }) => effectiveAt <= tx.now),
    ({ policyId }) => policyId,
  );
  const sinceChosen = chosen.flatMap((revision) => {
    const series = byPolicy.get(revision.policyId) ?? [];
    return series.slice(series.indexOf(revision));
  });
  const loaded = groupBy(await withDocuments(tx, sinceChosen), ({ policyId }) => policyId);
  return [...loaded.values()].map((series) => {
    const [revision, ...later] = series as [InForce, ...InForce[]];
    const excerpt = series.map(keyOf).join();
    const document =
      excerpts.get(excerpt) ??
      forCustomers(
        revision.document,
        later.map((each) => each.document),
      );
    excerpts.set(excerpt, document);
    const isWhole = document.sections.length === revision.document.sections.length;
    return isWhole ? revision : { ...revision, document, excerpt };
  });
}

function keyOf({ id, edition }: Pick<Revision, "id" | "edition">): string {
  return `${id}/${edition}`;
}

/** A revision's text never changes within an edition, so it is fetched once. */
export async function withDocuments(tx: Tx, published: Published[]): Promise<InForce[]> {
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
export async function everyRevision(tx: Tx, kind: SeriesKind = "policy"): Promise<Revision[]> {
  const rows = await tx.select().from(revisions).orderBy(revisions.policyId, revisions.number);
  return rows.filter(({ policyId }) => kindOf(policyId) === kind);
}
