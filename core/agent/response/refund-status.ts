import { humanButton, withdrawButtons } from "../../actions/refund/describe.ts";
import { isOffer } from "../../actions/refund/quote.ts";
import { refundsOnOrder } from "../../approvals/records.ts";
import { LIVE } from "../../approvals/tables.ts";
import type { Button, Reply } from "../../cases/outbox/notice.ts";
import type { Tx } from "../../platform/db/store.ts";
import { findOrder } from "../../shop/lookups.ts";
import { buttonWords } from "../../wording/buttons.ts";
import { replyWords } from "../../wording/replies.ts";
import type { Progress } from "../progress.ts";
import type { Request } from "../request.ts";
import { type FactOf, factsOfKind, refundsFact } from "../tools/facts.ts";

/** Whatever a reply says about a refund, the application adds where it truly stands at this moment. */
export async function addRefundStatus(
  tx: Tx,
  { language, hints }: Request,
  progress: Progress,
  reply: Reply,
  caseId: string | null,
): Promise<void> {
  const isAboutRefunds =
    progress.procedure === "refund" || progress.procedure === "refund-status" || /refund|退款|退钱/i.test(reply.text);
  if (!isAboutRefunds && !reply.cited.some(({ id }) => /^(?:quote|refunds):/.test(id))) return;
  for (const { orderId, lines } of factsOfKind(progress.facts, "refunds")) {
    const [order, refunds = []] = orderId
      ? await Promise.all([findOrder(tx, orderId), refundsOnOrder(tx, orderId)])
      : [];
    const live = refunds.find(({ status }) => LIVE.includes(status));
    const quote = factsOfKind(progress.facts, "quote").find(
      (fact) =>
        fact.orderId === orderId && (progress.procedure === "refund" || reply.cited.some(({ id }) => id === fact.id)),
    );
    reply.statusLines.push(...(order ? refundsFact({ order, refunds }, language).lines : lines));
    if (live) reply.buttons.push(...(live.caseId === caseId ? withdrawButtons(live, language) : []));
    else if (quote && hints.intent !== "refund/decline") reply.buttons.push(buttonFor(quote, progress, language));
  }
  if (hints.intent === "refund/decline" && reply.buttons.some(({ kind }) => kind === "withdraw"))
    reply.statusLines.push(replyWords[language].pressToWithdraw);
}

function buttonFor({ orderId, record }: FactOf<"quote">, progress: Progress, language: Request["language"]): Button {
  if (!isOffer(record.result)) return humanButton(language);
  const label = buttonWords[language].requestRefund;
  return {
    kind: "request_refund",
    orderId,
    items: record.inputs.wanted,
    label: factsOfKind(progress.facts, "quote").length > 1 ? `${label} (${orderId})` : label,
  };
}
