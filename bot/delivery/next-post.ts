import { findCase, findCaseWithPerson } from "../../core/cases/cases.ts";
import { routeOf } from "../../core/cases/desk/routes.ts";
import { type Destination, dueInLanes, holdForStaff, markFailed } from "../../core/cases/outbox/dispatch.ts";
import { type Card, isForAccount, type Reply } from "../../core/cases/outbox/notice.ts";
import { leadCardIn, type Notice } from "../../core/cases/outbox/outbox.ts";
import type { Case } from "../../core/cases/tables.ts";
import type { Person } from "../../core/customers/people.ts";
import { type Channel, findChannel } from "../../core/merchants/channels.ts";
import { currentMerchant, type Merchant } from "../../core/merchants/merchants.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { type Connection, connectionOf } from "../slack/client.ts";
import type { View } from "../views/blocks.ts";
import { type Aside, asidesTo, cardView } from "../views/cards.ts";
import { replyView } from "../views/reply.ts";
import { accountView } from "./to-accounts.ts";

/** A notice, drawn from current state, with all that is needed to address it. */
export interface NextPost {
  notice: Notice;
  connection: Connection;
  merchant: Merchant;
  view: View;
  /** For a reply: its case. */
  found?: Case;
  /** For a reply: whose it is, and the bound channel that it goes to. Absent for a card or a direct message. */
  audience?: { slackId: string; channel: Channel };
  /** For a reply: its reader, if only their Slack organisation lets them read it. */
  boundReader?: Person;
  /** For a reminder: the card to put it under. */
  under?: Destination;
  /** For a card: the channel that its kind of hand-off is routed to. */
  routed?: string | null;
  asides?: Aside[];
}

export interface Round {
  posts: NextPost[];
  /** Why notices could not be drawn. Each holds up its own lane and no other. */
  faults: unknown[];
}

/** The next notice of each lane that can go now. It sets aside those that cannot go at all, or not without staff. */
export async function nextRound(tx: Tx, apiUrl: string, jobId: string): Promise<Round> {
  for (;;) {
    const due = await dueInLanes(tx, jobId);
    const packed = await Promise.allSettled(due.map((notice) => packOrSetAside(tx, apiUrl, notice)));
    const posts = packed.flatMap((each) => (each.status === "fulfilled" && each.value) || []);
    const faults = packed.flatMap((each) => (each.status === "rejected" ? [each.reason] : []));
    if (posts.length + faults.length === due.length) return { posts, faults };
  }
}

async function packOrSetAside(tx: Tx, apiUrl: string, notice: Notice): Promise<NextPost | null> {
  const [connection, merchant] = await Promise.all([connectionOf(tx, apiUrl), currentMerchant(tx)]);
  const { body } = notice;
  const post =
    connection &&
    (body.type === "reply"
      ? await packReply(tx, { notice, connection, merchant }, body)
      : isForAccount(body)
        ? { notice, connection, merchant, view: await accountView(tx, merchant, body) }
        : await packCard(tx, { notice, connection, merchant }, body));
  if (post === "held") await holdForStaff(tx, notice);
  else if (post && post !== "channel_unbound") return post;
  else await markFailed(tx, notice, post ?? "not_installed", true);
  return null;
}

type Unpacked = Pick<NextPost, "notice" | "connection" | "merchant">;

async function packReply(tx: Tx, base: Unpacked, reply: Reply): Promise<NextPost | "held" | "channel_unbound"> {
  const { notice, merchant } = base;
  const view = replyView(merchant, notice, reply);
  if (notice.postedTs) return { ...base, view };
  const [{ found, person } = {}, channel] = await Promise.all([
    findCaseWithPerson(tx, notice.caseId as string),
    findChannel(tx, notice.channel as string),
  ]);
  const slackId = person?.slackId;
  if (!found || !slackId || (!channel && found.directChannel !== notice.channel)) return "channel_unbound";
  // An answer that tells of a refund just requested is an outcome, which staff joining does not silence.
  const isOvertaken =
    found.claimedBy !== null && !reply.answer?.wasCalled && !reply.buttons.some(({ kind }) => kind === "withdraw");
  if (reply.answer && !notice.released && !notice.attemptedAt && (channel?.mode === "shadow" || isOvertaken))
    return "held";
  const isBound = reply.shows?.sharedCompanyId && !person.customerId;
  return { ...base, view, found, audience: channel && { slackId, channel }, boundReader: isBound ? person : undefined };
}

const FOLLOW_UPS: Notice["type"][] = ["nudge", "ping", "target"];

async function packCard(tx: Tx, base: Unpacked, card: Card): Promise<NextPost> {
  const first = FOLLOW_UPS.includes(card.type) ? await leadCardIn(tx, base.notice.lane) : undefined;
  const under =
    first?.channel && first.postedTs && !FOLLOW_UPS.includes(first.type)
      ? { channel: first.channel, threadTs: first.postedTs }
      : undefined;
  const { caseId, postedTs } = base.notice;
  const mayBeRouted = caseId && !postedTs && base.merchant.settings.routes.length > 0;
  const routed = mayBeRouted
    ? routeOf(base.merchant, (await findCase(tx, caseId))?.handOffReason ?? null)?.channel
    : null;
  return {
    ...base,
    under,
    routed,
    view: await cardView(tx, base.notice, card),
    asides: await asidesTo(tx, base.notice, card),
  };
}
