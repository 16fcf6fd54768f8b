import { and, eq, inArray, ne } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { isHan, pairsOf, runsOf, termsOf } from "../../values/tokenizer.ts";
import { notes } from "../desk/tables.ts";
import { withTags } from "../desk/tags.ts";
import { inbox } from "../inbox/tables.ts";
import type { Reply } from "../outbox/notice.ts";
import { outbox } from "../outbox/tables.ts";

const TERMS_ASKED_MAX = 32;

/** A Chinese word is sought by its pairs of characters, which keeps their order. */
export function termsAsked(find: string): string[] {
  const terms = runsOf(find).flatMap((run) => (isHan(run) && [...run].length > 1 ? pairsOf(run) : termsOf(run)));
  return [...new Set(terms)].slice(0, TERMS_ASKED_MAX);
}

/** It stands for the whole tag, and no written word can be it. */
export const termOfTag = (tag: string): string => `#${tag}`;

/** What the customer, staff and the agent said in each case, with staff's notes and tags. */
export async function textsOfCases(
  tx: Tx,
  caseIds: string[],
): Promise<Map<string, { texts: string[]; tags: string[] }>> {
  if (caseIds.length === 0) return new Map();
  const [messages, replies, written, tagged] = await Promise.all([
    tx
      .select({ id: inbox.id, caseId: inbox.caseId, sealed: inbox.sealed })
      .from(inbox)
      .where(inArray(inbox.caseId, caseIds)),
    tx
      .select({ id: outbox.id, caseId: outbox.caseId, sealed: outbox.sealed })
      .from(outbox)
      .where(and(inArray(outbox.caseId, caseIds), eq(outbox.type, "reply"), ne(outbox.status, "held"))),
    tx
      .select({ id: notes.id, caseId: notes.caseId, sealed: notes.sealed })
      .from(notes)
      .where(and(inArray(notes.caseId, caseIds), eq(notes.kind, "noted"))),
    withTags(
      tx,
      caseIds.map((id) => ({ id })),
    ),
  ]);
  const held = new Map(tagged.map(({ id, tags }) => [id, { texts: [] as string[], tags }]));
  const add = (caseId: string | null, texts: (string | undefined)[]): void => {
    held.get(caseId ?? "")?.texts.push(texts.join("\n"));
  };
  for (const { id, caseId, sealed } of messages) {
    if (!sealed) continue;
    const { text, quoted = [], files = [] } = tx.unseal(inbox, id, sealed);
    add(caseId, [text, ...quoted.map((part) => part.text), ...files.map(({ name }) => name)]);
  }
  for (const { id, caseId, sealed } of replies) {
    const { text, statusLines } = tx.unseal(outbox, id, sealed) as Reply;
    add(caseId, [text, ...statusLines]);
  }
  for (const { id, caseId, sealed } of written) if (sealed) add(caseId, [tx.unseal(notes, id, sealed)]);
  return held;
}

export async function termsOfCases(tx: Tx, caseIds: string[]): Promise<Map<string, Set<string>>> {
  const all = [...(await textsOfCases(tx, caseIds))];
  return new Map(
    all.map(([id, { texts, tags }]) => [
      id,
      new Set([...termsOf([...texts, ...tags].join("\n")), ...tags.map(termOfTag)]),
    ]),
  );
}
