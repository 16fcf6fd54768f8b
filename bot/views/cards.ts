import type { Card, Reply } from "../../core/cases/notice.ts";
import { findNotice, type Notice } from "../../core/cases/outbox.ts";
import type { Tx } from "../../core/db/store.ts";
import { approvalWords } from "../../core/language/approvals.ts";
import { triageWords } from "../../core/language/triage.ts";
import { currentMerchant, type Merchant } from "../../core/merchants/merchants.ts";
import { briefingOn } from "../../core/refunds/briefing.ts";
import { type Evidence, evidenceFor } from "../../core/refunds/evidence.ts";
import { approvalCard } from "./approval-card.ts";
import { fallback, plainSection, type View } from "./blocks.ts";
import { draftCard, handOffCard, linkCard } from "./triage-cards.ts";

/** Cards for staff are drawn from the records as they stand, so a redraw always shows the truth. */
export async function cardView(tx: Tx, { caseId }: Notice, card: Card): Promise<View> {
  const merchant = await currentMerchant(tx);
  if (card.type === "approval")
    return approvalCard(merchant, (await evidenceFor(tx, card.proposalId, merchant.language)) as Evidence);
  if (card.type === "erased") return oneLine(approvalWords[merchant.language].wordsGone);
  if (card.type === "nudge") {
    const { language } = merchant;
    const word =
      card.about === "proposal" ? approvalWords[language].reminder : triageWords[language].nudges[card.about];
    return oneLine(word(card.orderId ?? ""));
  }
  const briefing = await briefingOn(tx, caseId as string, merchant.language);
  if (card.type === "hand_off") return handOffCard(merchant, briefing);
  if (card.type === "link") return linkCard(merchant, briefing);
  return draftCard(merchant, briefing, (await findNotice(tx, card.noticeId)) as Notice<Reply>);
}

export function hiddenCard({ language }: Merchant): View {
  return oneLine(triageWords[language].cardHidden);
}

function oneLine(text: string): View {
  return { text: fallback(text), blocks: [plainSection(text)] };
}
