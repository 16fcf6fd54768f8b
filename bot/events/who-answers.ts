import { isCourtesy } from "../../core/agent/whole-message.ts";
import { changeCase, openCase } from "../../core/cases/cases.ts";
import { hearStaff } from "../../core/cases/desk/replies.ts";
import { type Place, receive } from "../../core/cases/inbox/messages.ts";
import { caseContinuedBy, casesInThread, latestCaseInChannel } from "../../core/cases/inbox/threads.ts";
import { awaitsAnswer } from "../../core/cases/outbox/open-question.ts";
import { isFromFormerLink } from "../../core/customers/links.ts";
import { findSlackUser, meetSlackUser } from "../../core/customers/people.ts";
import { findChannel } from "../../core/merchants/channels.ts";
import { findStaff } from "../../core/merchants/staff.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import type { Member } from "../slack/members.ts";
import type { Happening } from "./messages.ts";

type Heard = Extract<Happening, { kind: "message" }> & {
  author: string;
  /** Null when Slack could not say. */
  member: Member | null;
  place: Place;
};

/** Decides what a message means to us, and records it. True when the agent will answer it in the open. */
export async function hear(tx: Tx, heard: Heard, botUserId: string): Promise<boolean> {
  const { author, member, place, isDirect, files, quoted } = heard;
  const [channel, known] = await Promise.all([findChannel(tx, place.channel), findSlackUser(tx, author)]);
  const mode = isDirect ? "all" : channel?.mode;
  if (!mode || mode === "off" || member?.kind === "bot" || author === botUserId) return false;
  if (member ? member.kind === "colleague" : await findStaff(tx, author)) {
    if (!isDirect) await letStaffTakeOver(tx, heard);
    return false;
  }

  const callsUs = heard.mentions.includes(botUserId);
  const text = heard.text.replaceAll(`@${botUserId}`, "").trim() || (callsUs ? "@Qinghe" : "");
  const continued = known && (await caseContinuedBy(tx, known.id, place, isDirect));
  const isNotForUs = !callsUs && (heard.isAddressed || (mode === "mentions" && !continued));
  const isIdle = async (): Promise<boolean> => {
    if (files?.length || quoted?.length) return false;
    if (!continued) return isCourtesy(text.replace(/[?？]/g, ""));
    return isCourtesy(text) && !(await awaitsAnswer(tx, continued.id));
  };
  // Staff who have taken a case over should see all of it.
  if (!continued?.claimedBy && (isNotForUs || (await isIdle()))) return false;

  const person = known ?? (await meetSlackUser(tx, author));
  // A message that waited while its author was unlinked or moved still belongs to the customer of that time.
  const openedAt = isFromFormerLink({ openedAt: place.at }, person) ? place.at : tx.now;
  let found = continued ?? (await openCase(tx, person.id, openedAt));
  if (isDirect) found = await changeCase(tx, found, { directChannel: place.channel });
  await receive(tx, found, person, { text, files, quoted }, { place });
  return !found.claimedBy && mode !== "shadow";
}

/** A reply in a case's thread, or a post that names its customer, means that a person has it now. */
async function letStaffTakeOver(tx: Tx, { author, place, mentions, text }: Heard): Promise<void> {
  const joined = new Map((await casesInThread(tx, place.channel, place.threadTs)).map((found) => [found.id, found]));
  for (const slackId of mentions) {
    const person = await findSlackUser(tx, slackId);
    const latest = person && (await latestCaseInChannel(tx, person.id, place.channel));
    if (latest) joined.set(latest.id, latest);
  }
  for (const found of joined.values()) await hearStaff(tx, found, author, text, place);
}
