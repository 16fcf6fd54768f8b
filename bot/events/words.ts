import { callsByName } from "../../core/cases/inbox/bare-names.ts";
import { type Sound, soundOf } from "../../core/cases/inbox/chatter.ts";
import { isCourtesy } from "../../core/cases/inbox/whole-message.ts";
import { listStaff } from "../../core/merchants/staff.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import type { Heard } from "./who-answers.ts";

/** What a customer's message says by itself, wherever it stands. */
export interface Words {
  /** Without the agent's mention, and with staff by their names. */
  text: string;
  /** Without any of those. */
  ownWords: string;
  sound: Sound;
  showsSomething: boolean;
  callsUs: boolean;
  /** To somebody other than the agent. */
  isAddressed: boolean;
  namesStaff: boolean;
  asksStaff: boolean;
}

const COPIES_IN = /^[^@]+\b(?:cc|fyi):? @/i;

export async function readWords(tx: Tx, heard: Heard, botUserId: string): Promise<Words> {
  const callsUs = heard.mentions.includes(botUserId);
  const named = await staffNamedIn(tx, heard);
  const namesStaff = named.length > 0;
  const typed = heard.text.replaceAll(`@${botUserId}`, "").trim() || (callsUs ? "@Qinghe" : "");
  const text = named.reduce((all, { slackId, name }) => all.replaceAll(`@${slackId}`, () => `@${name}`), typed);
  const ownWords = named.reduce((rest, { slackId }) => rest.replaceAll(`@${slackId}`, " "), typed).trim();
  const showsSomething = Boolean(heard.files?.length || heard.quoted?.length);
  // To copy a colleague in is still to write to the merchant.
  const isAddressed = heard.isAddressed && !callsUs && (namesStaff || !COPIES_IN.test(typed));
  // A name alone calls for that person. A name with thanks asks for nothing.
  const asksStaff = namesStaff && (showsSomething || !ownWords || !isCourtesy(ownWords));
  const words = { text, ownWords, sound: soundOf(text), showsSomething, callsUs, isAddressed, namesStaff, asksStaff };
  const beginsThread = !heard.isDirect && heard.place.threadTs === heard.place.ts;
  if (!beginsThread || heard.mentions.length > 0 || !callsByName(typed)) return words;
  // A name that is only typed may be anyone's. Staff lose less by a stray thread than a buyer by a lost request.
  return { ...words, isAddressed: true, namesStaff: true, asksStaff: showsSomething || words.sound !== "chatter" };
}

/** Those on the staff list, and colleagues who are not on it. */
async function staffNamedIn(tx: Tx, { mentions, colleagues }: Heard): Promise<{ slackId: string; name: string }[]> {
  const listed = mentions.length > 0 ? await listStaff(tx) : [];
  return mentions.flatMap(
    (slackId) =>
      listed.find((each) => each.slackId === slackId) ??
      (colleagues.includes(slackId) ? { slackId, name: slackId } : []),
  );
}
