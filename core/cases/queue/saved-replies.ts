import { and, eq, ne } from "drizzle-orm";
import { z } from "zod";
import { nameOfWriter } from "../../customers/writers.ts";
import { type Actor, audit } from "../../merchants/audit.ts";
import { only, type Tx } from "../../platform/db/store.ts";
import { saying } from "../../values/faults.ts";
import { InputError, parseInput } from "../../values/input-error.ts";
import { writerOf } from "../cases.ts";
import { nameOfStaff } from "../desk/assignment.ts";
import type { Case } from "../tables.ts";
import { type SavedReply, savedReplies } from "./tables.ts";

/** Every one is offered on every case's page. */
const SAVED_REPLIES_MAX = 200;
const BLANKS = /\{(customer|staff)\}/g;

const textSchema = z
  .string()
  .trim()
  .max(3000)
  .refine(
    (text) => !/\{\w+\}/.test(text.replace(BLANKS, "")),
    saying("only {customer} and {staff} can be filled in", "只能自动填入 {customer} 和 {staff}"),
  )
  .nullish()
  .transform((text) => text || null);

const replySchema = z
  .object({ title: z.string().trim().min(1).max(80), en: textSchema, zh: textSchema })
  .refine(({ en, zh }) => en || zh, saying("write it in at least one language", "请至少用一种语言填写内容"));

export function listSavedReplies(tx: Tx): Promise<SavedReply[]> {
  return tx.select().from(savedReplies).orderBy(savedReplies.title);
}

/** With no id it adds one, and never over another of the same title. */
export async function saveReply(
  tx: Tx,
  actor: Actor,
  written: z.input<typeof replySchema>,
  id?: string,
): Promise<void> {
  const reply = parseInput(replySchema, written);
  const isTaken = new InputError(
    `There is already a saved reply called “${reply.title}”.`,
    `已有名为“${reply.title}”的常用回复。`,
  ).on("title");
  if (id) {
    if (await tx.$count(savedReplies, and(eq(savedReplies.title, reply.title), ne(savedReplies.id, id)))) throw isTaken;
    const { count } = await tx.update(savedReplies).set(reply).where(eq(savedReplies.id, id));
    if (count === 0) throw new InputError("This saved reply has been removed.", "这条常用回复已被删除。");
    return audit(tx, actor, "saved_reply.saved", id);
  }
  if ((await tx.$count(savedReplies)) >= SAVED_REPLIES_MAX)
    throw new InputError(
      `There can be ${SAVED_REPLIES_MAX} saved replies. Remove one first.`,
      `常用回复最多 ${SAVED_REPLIES_MAX} 条，请先删除一条。`,
    );
  const added = await tx.insert(savedReplies).values(reply).onConflictDoNothing().returning();
  if (added.length === 0) throw isTaken;
  await audit(tx, actor, "saved_reply.saved", only(added).id);
}

export async function removeSavedReply(tx: Tx, actor: Actor, id: string): Promise<void> {
  const { count } = await tx.delete(savedReplies).where(eq(savedReplies.id, id));
  if (count > 0) await audit(tx, actor, "saved_reply.removed", id);
}

export interface FilledReply {
  id: string;
  title: string;
  words: string;
}

/** Each as this member of staff would send it in this case: in its language, or in the other if it has only that. */
export async function savedRepliesFor(tx: Tx, found: Case, staffId: string): Promise<FilledReply[]> {
  const [saved, staff, writer] = await Promise.all([
    listSavedReplies(tx),
    nameOfStaff(tx, staffId),
    writerOf(tx, found.id),
  ]);
  // Nobody is greeted by an id.
  const customer = nameOfWriter({ ...writer, slackId: null });
  return saved.map((reply) => {
    const written = reply[found.language] ? found.language : reply.zh ? "zh" : "en";
    const names = { customer: customer || (written === "en" ? "there" : ""), staff };
    const words = (reply[written] ?? "").replace(BLANKS, (_blank, name: keyof typeof names) => names[name]).trim();
    return { id: reply.id, title: reply.title, words };
  });
}
