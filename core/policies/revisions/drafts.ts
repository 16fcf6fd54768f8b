import { and, asc, eq, sql } from "drizzle-orm";
import type { Actor } from "../../merchants/audit.ts";
import { kept } from "../../platform/db/statements.ts";
import { only, type Tx } from "../../platform/db/store.ts";
import { InputError, parseInput } from "../../values/input-error.ts";
import { type Revision, revisions } from "../tables.ts";
import { documentSchema, type PolicyDocument, policyIdSchema } from "./document.ts";

export function historyOf(tx: Tx, policyId: string): Promise<Revision[]> {
  return tx.select().from(revisions).where(eq(revisions.policyId, policyId)).orderBy(asc(revisions.number));
}

export const findRevision: (tx: Tx, id: string) => Promise<Revision | undefined> = kept(
  async (tx, id) => (await tx.select().from(revisions).where(eq(revisions.id, id)))[0],
);

/** Changes to a merchant's policies are rare, and simplest to reason about one at a time. */
export async function lockPolicies(tx: Tx): Promise<void> {
  await tx.execute(sql`select from merchants for no key update`);
}

/** Starts the policy's next revision, from new text or from an old revision's. */
export async function startDraft(tx: Tx, actor: Actor, policyId: string, content: PolicyDocument): Promise<Revision> {
  await lockPolicies(tx);
  const history = await historyOf(tx, parseInput(policyIdSchema, policyId));
  if (history.some(({ status }) => status === "draft")) {
    throw new InputError(
      "This policy already has a draft. Publish or discard it first.",
      "这项政策已有草稿，请先发布或放弃。",
    );
  }
  const number = (history.at(-1)?.number ?? 0) + 1;
  return only(
    await tx
      .insert(revisions)
      .values({ policyId, number, status: "draft", ...stamped(tx, actor, content) })
      .returning(),
  );
}

export async function saveDraft(
  tx: Tx,
  actor: Actor,
  seen: Pick<Revision, "id" | "edition">,
  content: PolicyDocument,
): Promise<Revision> {
  const [saved] = await tx
    .update(revisions)
    .set({ ...stamped(tx, actor, content), edition: seen.edition + 1 })
    .where(isDraftAsSeen(seen))
    .returning();
  if (!saved) throw changedMeanwhile();
  return saved;
}

export async function discardDraft(tx: Tx, seen: Pick<Revision, "id" | "edition">): Promise<void> {
  const { count } = await tx.delete(revisions).where(isDraftAsSeen(seen));
  if (count === 0) throw changedMeanwhile();
}

export function isDraftAsSeen({ id, edition }: Pick<Revision, "id" | "edition">): ReturnType<typeof and> {
  return and(eq(revisions.id, id), eq(revisions.status, "draft"), eq(revisions.edition, edition));
}

export function changedMeanwhile(): InputError {
  return new InputError(
    "Someone else changed this draft after you opened it, so nothing was saved.",
    "你打开之后，别人修改了这份草稿，因此没有保存。",
  );
}

function stamped(
  tx: Tx,
  actor: Actor,
  content: PolicyDocument,
): Pick<Revision, "document" | "hasRules" | "savedAt" | "savedBy"> {
  const document = parseInput(documentSchema, content);
  return { document, hasRules: document.rules !== null, savedAt: tx.now, savedBy: actor };
}
