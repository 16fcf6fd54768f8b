import type { HomeView, KnownBlock } from "@slack/web-api";
import type { Merchant } from "../../core/merchants/merchants.ts";
import type { ApprovalEntry, CaseEntry, OwnWork, Shortlist } from "../../core/reports/own-work.ts";
import { formatTime } from "../../core/values/dates.ts";
import { LANGUAGES } from "../../core/values/language.ts";
import { clip } from "../../core/values/text.ts";
import { handOffWords } from "../../core/wording/hand-offs.ts";
import { approvalWords } from "../../core/wording/staff/approvals.ts";
import { looseEndWords } from "../../core/wording/staff/loose-ends.ts";
import { slackDeskWords } from "../../core/wording/staff/slack-desk.ts";
import { escapeMarkup } from "../slack/markup.ts";
import { actions, header, markupSection, plainFootnotes, plainSection } from "./blocks.ts";
import { controlsFor, standingOf } from "./desk/case-controls.ts";
import { looseEndRow } from "./desk/loose-ends.ts";
import { linkOffer } from "./desk/triage-cards.ts";
import { whoWrote } from "./parties.ts";
import { threadLink } from "./quotations.ts";
import { signInButton } from "./sign-in.ts";

/** Slack keeps this until its reader returns, so it holds none of a customer's words, which an erasure would miss. */
export function homeView(merchant: Merchant, work: OwnWork, now: Date, news?: string): HomeView {
  const words = slackDeskWords[merchant.language].home;
  const list = <Entry>(
    title: string,
    found: Shortlist<Entry> | undefined,
    draw: (entry: Entry) => KnownBlock[],
    whenEmpty?: string,
  ): KnownBlock[] => {
    if (!found?.total) return found && whenEmpty ? [header(title), plainSection(whenEmpty)] : [];
    const hidden = found.total - found.entries.length;
    return [
      header(`${title} · ${found.total}`),
      ...found.entries.flatMap(draw),
      ...plainFootnotes(hidden > 0 ? [words.more(hidden)] : []),
    ];
  };
  const lists = [
    ...list(words.approvals, work.approvals, (entry) => approvalRow(merchant, entry), words.noApprovals),
    ...list(words.mine, work.mine, (entry) => caseRow(merchant, entry, now), words.noneMine),
    ...list(words.unassigned, work.unassigned, (entry) => caseRow(merchant, entry, now)),
    ...list(looseEndWords[merchant.language].title, work.loose, (entry) =>
      looseEndRow(merchant, entry.case, whoWrote(entry.writer, merchant.language)),
    ),
    ...list(words.unlinked, work.unlinked, (entry) => linkOffer(merchant, entry.case.id, entry.writer.slackId).blocks),
  ];
  const body = work.isStaff
    ? [...signInButton(merchant), ...lists, ...plainFootnotes([words.asOf(formatTime(now, merchant.timeZone))])]
    : LANGUAGES.map((language) => plainSection(slackDeskWords[language].home.forCustomers));
  return { type: "home", blocks: [...(news ? [plainSection(`⚠️ ${news}`)] : []), ...body] };
}

/** The decision is made on the card, where the evidence is. */
function approvalRow({ language, timeZone }: Merchant, { action, heading, card }: ApprovalEntry): KnownBlock[] {
  const words = slackDeskWords[language].home;
  const details = [words.decideBy(formatTime(action.dueAt, timeZone)), ...cardLink(card, words.openCard)];
  return [markupSection(`*${escapeMarkup(clip(heading, 150))}*\n${details.join(" · ")}`)];
}

function caseRow(merchant: Merchant, { case: found, writer, card, seen }: CaseEntry, now: Date): KnownBlock[] {
  const { language } = merchant;
  const title = [
    `*${handOffWords[language].reasons[found.handOffReason ?? "staff_joined"]}*`,
    whoWrote(writer, language),
  ];
  const links = [
    ...cardLink(card, slackDeskWords[language].home.openCard),
    ...threadLink(found, approvalWords[language].openThread),
  ];
  const lines = [title.filter(Boolean).join(" · "), escapeMarkup(standingOf(merchant, found, now)), links.join(" · ")];
  return [markupSection(lines.filter(Boolean).join("\n")), ...actions(controlsFor(merchant, found, seen))];
}

function cardLink(card: CaseEntry["card"], label: string): string[] {
  return threadLink(card && { channel: card.channel, threadTs: card.postedTs }, label);
}
