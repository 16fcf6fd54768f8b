import type { KnownBlock } from "@slack/web-api";
import { findCase, writerOf } from "../../../core/cases/cases.ts";
import type { Card } from "../../../core/cases/outbox/notice.ts";
import type { Case } from "../../../core/cases/tables.ts";
import type { Merchant } from "../../../core/merchants/merchants.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { formatTime } from "../../../core/values/dates.ts";
import { approvalWords } from "../../../core/wording/staff/approvals.ts";
import { looseEndWords } from "../../../core/wording/staff/loose-ends.ts";
import { slackDeskWords } from "../../../core/wording/staff/slack-desk.ts";
import { escapeMarkup } from "../../slack/markup.ts";
import { actionButton, actions, header, markupSection, plainFootnotes, plainSection, type View } from "../blocks.ts";
import { writeTarget } from "../button-target.ts";
import { threadLink } from "../quotations.ts";

/** It belongs to no case, so it holds neither a customer's words nor their name, which an erasure would miss. */
export async function looseEndsDigest(
  tx: Tx,
  merchant: Merchant,
  { caseIds, total }: Extract<Card, { type: "loose_ends" }>,
): Promise<View> {
  const words = looseEndWords[merchant.language];
  if (!total) {
    const text = total === null ? words.superseded : words.none;
    return { text, blocks: [plainSection(text)] };
  }
  const rows = await Promise.all(
    caseIds.map(async (id) => {
      const found = await findCase(tx, id);
      if (!found?.looseAt) return [];
      const { slackId, companyName } = await writerOf(tx, id);
      const who = [slackId && `<@${slackId}>`, companyName && escapeMarkup(companyName)];
      return looseEndRow(merchant, found, who.filter(Boolean).join(" · "));
    }),
  );
  const title = `${words.title} · ${total}`;
  const hidden = total - caseIds.length;
  return {
    text: title,
    blocks: [
      header(title),
      ...plainFootnotes([words.about]),
      ...rows.flat(),
      ...plainFootnotes(hidden > 0 ? [slackDeskWords[merchant.language].home.more(hidden)] : []),
    ],
  };
}

export function looseEndRow({ id, language, timeZone }: Merchant, found: Case, who: string): KnownBlock[] {
  const words = looseEndWords[language];
  const target = writeTarget(id, found.id);
  const isDirect = found.channel === found.directChannel;
  const parts = [
    `*${words.kinds[found.looseEnd ?? "no_answer"]}*`,
    who,
    formatTime(found.answeredAt ?? found.openedAt, timeZone),
    ...threadLink(isDirect ? undefined : found, approvalWords[language].openThread),
  ];
  return [
    markupSection(parts.filter(Boolean).join(" · ")),
    ...actions([
      actionButton(`loose_take/${found.id}`, words.take, target, "primary"),
      actionButton(`loose_dismiss/${found.id}`, words.dismiss, target),
    ]),
  ];
}
