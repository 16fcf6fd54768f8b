import { changeCase, openCase } from "../../core/cases/cases.ts";
import { handOff } from "../../core/cases/desk/hand-off.ts";
import { waitAfter } from "../../core/cases/inbox/fragments.ts";
import {
  callStaffBack,
  holdsMessage,
  messagesOf,
  type Place,
  receive,
  recordStaffMessage,
  urgencyOf,
} from "../../core/cases/inbox/messages.ts";
import { type Keeper, keeperOf, keepThread } from "../../core/cases/inbox/peoples-threads.ts";
import type { MessageBody, SpokenTo } from "../../core/cases/inbox/tables.ts";
import { caseContinuedBy, casesWithStaffIn, recentHandOff } from "../../core/cases/inbox/threads.ts";
import { isCourtesy } from "../../core/cases/inbox/whole-message.ts";
import { awaitsAnswer } from "../../core/cases/outbox/open-question.ts";
import type { Case } from "../../core/cases/tables.ts";
import { savedLanguage } from "../../core/customers/consent.ts";
import { isFromFormerLink } from "../../core/customers/links.ts";
import { meetSlackUser, noteSlackName, noteSlackTeams, type Person } from "../../core/customers/people.ts";
import { type Channel, findChannel } from "../../core/merchants/channels.ts";
import { findStaff } from "../../core/merchants/staff.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { detectLanguage } from "../../core/values/language.ts";
import { type Member, teamsOf } from "../slack/members.ts";
import type { ChatEvent } from "./messages.ts";
import { hearColleague, type StaffPost } from "./staff-posts.ts";
import { readWords, type Words } from "./words.ts";

export type Heard = Extract<ChatEvent, { kind: "message" }> & {
  author: string;
  /** The author, unless this is their first message. */
  known: Person | undefined;
  /** Null when Slack could not say. */
  member: Member | null;
  /** Those mentioned whom Slack places in the merchant's own workspace. */
  colleagues: string[];
  place: Place;
  /** Other companies read the channel. */
  inACrowd: boolean;
  /** What staff wrote in the thread before any case held it. */
  staffPosts: StaffPost[];
};

/** Decides what a message means to us, and records it. True when an answer in the open is to be expected. */
export async function hear(tx: Tx, heard: Heard, botUserId: string): Promise<boolean> {
  const { author, member, place, isDirect, files, quoted } = heard;
  const name = member?.kind === "outsider" ? member.name : null;
  const channel = await findChannel(tx, place.channel);
  const mode = isDirect ? "all" : channel?.mode;
  if (!mode || mode === "off" || member?.kind === "bot" || author === botUserId) return false;
  if (member ? member.kind === "colleague" : await findStaff(tx, author)) {
    if (!isDirect) await hearColleague(tx, heard, botUserId);
    return false;
  }

  const words = await readWords(tx, heard, botUserId);
  const { text, callsUs, showsSomething } = words;
  const [known, continued] = heard.known
    ? await Promise.all([noteSlackName(tx, heard.known, name), caseFor(tx, heard.known, heard, words)])
    : [];
  if (continued && (await holdsMessage(tx, continued.id, place))) return false;
  const { audience, withStaff } = await audienceOf(tx, heard, words, continued);
  if (audience === "colleagues" || (audience === "agent" && (await isIdle(tx, words, continued)))) return false;

  const met = known ?? (await meetSlackUser(tx, author, name));
  const person = member ? await noteSlackTeams(tx, met, teamsOf(member)) : met;
  let found = continued ?? (await openCaseFor(tx, person, place));
  if (isDirect) found = await changeCase(tx, found, { directChannel: place.channel });
  for (const post of heard.staffPosts) await recordStaffMessage(tx, found.id, post.author, post.text, post.place);
  if (audience === "staff") {
    await leaveToStaff(tx, heard, words, person, found, leadAmong(withStaff, found));
    return false;
  }
  const spokenTo = callsUs || isDirect ? undefined : await whoIsSpokenTo(tx, mode, continued, isReply(heard));
  const waitMs = spokenTo === "listener" || showsSomething ? 0 : await waitAfter(tx, continued?.id, text, place.at);
  const isOverheard = heard.inACrowd || channel?.alwaysPrivate || undefined;
  await receive(
    tx,
    found,
    person,
    { text, files, quoted, spokenTo, isOverheard },
    { place, waitMs, callsAgent: callsUs },
  );
  return mode !== "shadow" && spokenTo !== "listener" && (!spokenTo || words.sound === "request");
}

function isReply({ isDirect, place }: Heard): boolean {
  return !isDirect && place.threadTs !== place.ts;
}

async function caseFor(tx: Tx, { id }: Person, heard: Heard, { isAddressed, sound }: Words): Promise<Case | undefined> {
  const { place, isDirect } = heard;
  const mayBeDetail = !isDirect && !isReply(heard) && !isAddressed && (sound === "unclear" || sound === "aside");
  return (await caseContinuedBy(tx, id, place, isDirect)) ?? (mayBeDetail ? recentHandOff(tx, id, place) : undefined);
}

/** Whom a customer's message is for. In a thread that is staff's, `withStaff` are the cases that stand for it. */
async function audienceOf(
  tx: Tx,
  heard: Heard,
  { callsUs, isAddressed, namesStaff, asksStaff }: Words,
  continued: Case | undefined,
): Promise<{ audience: Keeper; withStaff: Case[] }> {
  const { place, isDirect, staffPosts } = heard;
  const inThread = isReply(heard);
  if (callsUs) {
    if (inThread) await keepThread(tx, place, "agent");
    return { audience: "agent", withStaff: [] };
  }
  if (isAddressed && !inThread && !isDirect) await keepThread(tx, place, namesStaff ? "staff" : "colleagues");
  // Staff may have begun it before the app was there to hear.
  if (staffPosts.length > 0) await keepThread(tx, place, "staff");
  const [keeper, withStaff = []] = inThread
    ? await Promise.all([keeperOf(tx, place), casesWithStaffIn(tx, place)])
    : [];
  // A thread that went to staff without a word is theirs as much as one that they hold.
  const isTheirs = ({ claimedBy, firstReplyAt }: Case): boolean =>
    Boolean(claimedBy) || (!firstReplyAt && keeper !== "agent");
  if (keeper === "staff" || withStaff.some(isTheirs)) return { audience: "staff", withStaff };
  const isForPeople = isAddressed || keeper === "colleagues";
  // Outside its threads, a held case gets all but what is said to others.
  const isForStaff = isForPeople ? asksStaff : Boolean(continued?.claimedBy);
  return { audience: isForStaff ? "staff" : isForPeople ? "colleagues" : "agent", withStaff: [] };
}

/** The message stays in its writer's case. If another case stands for the thread, that one calls staff back. */
async function leaveToStaff(
  tx: Tx,
  { place, isDirect, files, quoted }: Heard,
  { text, ownWords }: Words,
  person: Person,
  own: Case,
  lead: Case | undefined,
): Promise<void> {
  // The agent, which settles a case's language, will not read this one.
  const isNew = !own.firstReplyAt && !own.handOffReason;
  const language = isNew && ((await savedLanguage(tx, person.id)) ?? detectLanguage(ownWords));
  const locked = language ? await changeCase(tx, own, { language }) : own;
  const body: MessageBody = { text, files, quoted, spokenTo: isDirect ? undefined : "room" };
  const isAside = lead !== undefined && lead.id !== own.id;
  const found = await receive(tx, locked, person, body, { place, isForStaff: true, isAside });
  if (isAside) await callStaffBack(tx, lead, person, place, urgencyOf(body));
  else if (!found.handOffReason) await handOff(tx, `person:${person.id}`, found, "named_staff");
}

/** A message that waited while its author was unlinked or moved still belongs to the customer of that time. */
function openCaseFor(tx: Tx, person: Person, { at }: Place): Promise<Case> {
  return openCase(tx, person.id, isFromFormerLink({ openedAt: at }, person) ? at : tx.now);
}

async function isIdle(tx: Tx, { text, showsSomething }: Words, continued: Case | undefined): Promise<boolean> {
  if (showsSomething) return false;
  if (!continued) return isCourtesy(text.replace(/[?？]/g, ""));
  return isCourtesy(text) && !(await awaitsAnswer(tx, continued.id));
}

async function whoIsSpokenTo(
  tx: Tx,
  mode: Channel["mode"],
  continued: Case | undefined,
  isReply: boolean,
): Promise<SpokenTo> {
  if (mode === "mentions") {
    const earlier = continued ? await messagesOf(tx, continued.id) : [];
    const wasCalled = earlier.some(({ staffId, body }) => !staffId && body && !body.spokenTo);
    if (!wasCalled) return "listener";
  }
  if (continued?.firstReplyAt && (isReply || (await awaitsAnswer(tx, continued.id)))) return "conversation";
  return isReply ? "others" : "room";
}

/** One case stands for a thread in staff's queue: one that somebody holds if there is one, and the writer's own first. */
function leadAmong(withStaff: Case[], own: Case): Case | undefined {
  if (withStaff.length === 0) return undefined;
  const ownFirst = [...(own.handOffReason ? [own] : []), ...withStaff];
  return ownFirst.find(({ claimedBy }) => claimedBy) ?? ownFirst[0];
}
