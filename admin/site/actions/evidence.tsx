import type { Child } from "hono/jsx";
import { isChange } from "../../../core/actions/changes/records.ts";
import type { Evidence } from "../../../core/approvals/card/evidence.ts";
import { stepWords } from "../../../core/approvals/card/labels.ts";
import { receiptOf } from "../../../core/approvals/records.ts";
import { describeQuoted } from "../../../core/cases/inbox/quoted.ts";
import { citationOf, passageSource } from "../../../core/cases/outbox/notice.ts";
import { formatTime } from "../../../core/values/dates.ts";
import { actionWords } from "../../../core/wording/actions.ts";
import { pressedLine } from "../../../core/wording/quoted.ts";
import { approvalWords } from "../../../core/wording/staff/approvals.ts";
import { SentFileView } from "../files.tsx";
import { Asker, CustomerLink, OrderLink } from "../ui/links.tsx";
import { Facts, LinkTo } from "../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t, withColon } from "../visit.ts";
import { stepTitle } from "./by-hand.tsx";

export function EvidenceList({ evidence, nameOf }: { evidence: Evidence; nameOf: (actor: string) => string }): Html {
  const { action, order, customer, asker, description, providerSays, rule, decisions, messages, notes } = evidence;
  const language = siteLanguage();
  const words = approvalWords[language];
  const { timeZone } = currentVisit().merchant;
  const receipt = receiptOf(action);
  const lines = (texts: (string | null | undefined)[]): Child =>
    texts.some(Boolean) && <p class="prose">{texts.filter(Boolean).join("\n")}</p>;
  return (
    <Facts
      rows={[
        [words.customer, <CustomerLink of={{ customerId: customer.id, customerName: customer.name }} />],
        [words.askedBy, asker && <Asker {...asker} />],
        [words.order, order && <OrderLink id={order.id} />],
        [
          (isChange(action) || !order) && !action.loweredFromMinor
            ? t("Proposed by", "发起人")
            : t("Amount set by", "金额设定人"),
          action.setBy && nameOf(action.setBy),
        ],
        [description.workings.title, lines(description.workings.lines)],
        [
          description.attachments?.title ?? "",
          description.attachments?.messages
            .flatMap(({ body }) => body?.files ?? [])
            .map((file) => <SentFileView file={file} />),
        ],
        [words.rule, rule && lines([citationOf(passageSource(rule), language), rule.text])],
        [
          words.theirWords,
          evidence.case ? (
            <>
              {lines(
                messages.flatMap(({ body }) => [
                  body?.choice ? pressedLine[language](body.text) : body?.text,
                  ...describeQuoted(body, language),
                ]),
              )}
              {lines(
                evidence.laterMessages.flatMap(({ body }) => [
                  `${withColon(words.writtenSince)}${body?.text}`,
                  ...describeQuoted(body, language),
                ]),
              )}
              <LinkTo section="cases" id={evidence.case.id}>
                {t("Open the case", "查看会话")}
              </LinkTo>
            </>
          ) : (
            words.wordsGone
          ),
        ],
        [
          t("Decisions", "审批"),
          lines(
            decisions.map(({ verdict, approverId, at }) =>
              words.decision(verdict, nameOf(approverId), formatTime(at, timeZone)),
            ),
          ),
        ],
        [
          t("Reasons and notes", "原因与备注"),
          lines([
            ...decisions.map(({ reason }) => reason && actionWords[language].rejectionReasons[reason]),
            ...notes.map(({ text }) => text),
          ]),
        ],
        [
          stepTitle(action),
          lines([
            receipt && (description.receipt ?? words.receipt)(receipt.id, receipt.simulated),
            action.status === "paying" && action.payout?.claimedBy
              ? stepWords(action, language).claimedBy(nameOf(action.payout.claimedBy))
              : null,
            providerSays,
          ]),
        ],
      ]}
    />
  );
}
