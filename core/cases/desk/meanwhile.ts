import type { Tx } from "../../platform/db/store.ts";
import type { Bilingual } from "../../values/language.ts";
import { excerpt } from "../../values/text.ts";
import { conversationOf } from "../inbox/thread-mates.ts";
import type { Case } from "../tables.ts";
import { nameOfStaff } from "./assignment.ts";
import { CaseMovedOn, fromCustomer, type LastSeen, placeOf } from "./last-seen.ts";
import { notesOf } from "./notes.ts";
import { staffWordsOf } from "./staff-words.ts";

/** How much of what was missed a refusal quotes. */
const NEWS_CHARACTERS_MAX = 200;

type News = Bilingual<string> | undefined;

/**
 * So that nobody acts on a locked case over something that they have not seen. Whoever takes a case is about to read
 * it, and needs to know only that it has left the queue.
 */
export async function refuseIfMovedOn(
  tx: Tx,
  locked: Case,
  staffId: string,
  seen: LastSeen,
  act: "reply" | "set aside" | "take",
): Promise<void> {
  const kinds = act === "take" ? [leftTheQueue] : [colleagueReplied, leftTheQueue, colleagueTook, customerWrote];
  const found = await Promise.all(kinds.map((kind) => kind(tx, locked, seen, staffId, act === "reply")));
  const news = found.filter((each) => each !== undefined);
  if (news.length === 0) return;
  const [en, zh] = [news.map((each) => each.en).join(" Also, "), news.map((each) => each.zh).join("另外，")];
  throw act === "reply"
    ? new CaseMovedOn(`Not sent: ${en} Send again if yours is still needed.`, `尚未发送：${zh}如仍需发送，请再发一次。`)
    : new CaseMovedOn(`Nothing changed: ${en} Check, then try again.`, `未做更改：${zh}请看过后再试。`);
}

type Check = (tx: Tx, locked: Case, seen: LastSeen, staffId: string, isWriting: boolean) => Promise<News>;

const when = (isWriting: boolean): Bilingual<string> =>
  isWriting ? { en: "while you were writing", zh: "在您输入期间" } : { en: "meanwhile", zh: "刚刚" };

const colleagueReplied: Check = async (tx, locked, { replies }, staffId, isWriting) => {
  const unseen = locked.staffReplies - replies;
  const since = unseen > 0 ? (await staffWordsOf(tx, locked.id)).slice(-unseen) : [];
  const theirs = since.findLast((word) => word.staffId !== staffId);
  if (!theirs) return;
  const [name, words] = [await nameOfStaff(tx, theirs.staffId), excerpt(theirs.text, NEWS_CHARACTERS_MAX)];
  const { en, zh } = when(isWriting);
  return { en: `${name} replied ${en}: “${words}”`, zh: `${name} ${zh}已回复：“${words}”` };
};

const leftTheQueue: Check = async (tx, locked, { place }, staffId, isWriting) => {
  const isClosed = placeOf(locked) === "closed";
  if (place === placeOf(locked) || !(isClosed || (place === "staff" && !locked.handOffReason))) return;
  const note = (await notesOf(tx, locked.id)).findLast(({ kind }) => kind === "closed" || kind === "handed_back");
  if (note?.actor === `staff:${staffId}`) return;
  const [kind, id = ""] = note?.actor.split(":") ?? [];
  const name = kind === "staff" ? await nameOfStaff(tx, id) : "Qinghe";
  const { en, zh } = when(isWriting);
  return isClosed
    ? { en: `${name} closed this case ${en}.`, zh: `${name} ${zh}已关闭这个会话。` }
    : { en: `${name} handed this case back to the agent ${en}.`, zh: `${name} ${zh}已把这个会话交还给助手。` };
};

const colleagueTook: Check = async (tx, { claimedBy }, { holder }, staffId, isWriting) => {
  if (!claimedBy || claimedBy === staffId || claimedBy === holder) return;
  const [name, { en, zh }] = [await nameOfStaff(tx, claimedBy), when(isWriting)];
  return { en: `${name} took this case ${en}.`, zh: `${name} ${zh}已接手这个会话。` };
};

const customerWrote: Check = async (tx, { id }, { heard }) => {
  const unread = (await conversationOf(tx, id)).filter(fromCustomer).slice(heard);
  const latest = unread.findLast(({ body }) => body)?.body;
  if (!latest) return;
  const words = excerpt(latest.text, NEWS_CHARACTERS_MAX);
  return {
    en: `the customer wrote meanwhile${words ? `: “${words}”` : "."}`,
    zh: `客户刚刚发来了新消息${words ? `：“${words}”` : "。"}`,
  };
};
