import type { Child } from "hono/jsx";
import { isChange } from "../../../core/actions/changes/records.ts";
import { isRefund } from "../../../core/actions/refund/records.ts";
import { lowerAmount } from "../../../core/actions/refund/staff-amounts.ts";
import { claimPayout, decide, evidenceFor, settleByHand } from "../../../core/actions/verbs.ts";
import type { Evidence } from "../../../core/approvals/card/evidence.ts";
import { stepWords } from "../../../core/approvals/card/labels.ts";
import { refusalError, type Verdict } from "../../../core/approvals/decisions.ts";
import { needsAPerson } from "../../../core/approvals/execution/settlement.ts";
import { findAction, receiptOf, type Staged, taskOf } from "../../../core/approvals/records.ts";
import type { Payout } from "../../../core/approvals/tables.ts";
import { describeQuoted } from "../../../core/cases/inbox/quoted.ts";
import { citationOf, passageSource } from "../../../core/cases/outbox/notice.ts";
import { audit } from "../../../core/merchants/audit.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { formatTime } from "../../../core/values/dates.ts";
import { actionWords, REJECTION_REASONS } from "../../../core/wording/actions.ts";
import { orderWords } from "../../../core/wording/orders.ts";
import { pressedLine } from "../../../core/wording/quoted.ts";
import { approvalWords } from "../../../core/wording/staff/approvals.ts";
import { payoutWords } from "../../../core/wording/staff/payouts.ts";
import { momentsOf, Timeline } from "../cases/timeline.tsx";
import { OrderDetails } from "../orders/details.tsx";
import { type Action, found, type Page, uuidIn } from "../routing.tsx";
import { Check, Field, Form, Select } from "../ui/forms.tsx";
import { ActionBadge, actorNames, sectionOf } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Asker, CustomerLink, OrderLink } from "../ui/links.tsx";
import { Badge, Card, Facts, LinkTo, More } from "../ui/parts.tsx";
import { addressOf, currentVisit, type Fields, type Html, may, siteLanguage, t } from "../visit.ts";

function asApprover(verb: (tx: Tx, staffId: string, id: string, fields: Fields) => ReturnType<Action["run"]>): Action {
  return {
    right: "approve",
    run: ({ within, member, id }, { fields }) =>
      within(async (tx) => verb(tx, member.slackId, found(await findAction(tx, uuidIn(id))).id, fields)),
  };
}

/** The refusal is raised after the commit, since "changed" has voided the proposal and quoted again. */
function deciding(verdictOf: (fields: Fields) => Verdict): Action {
  return {
    right: "approve",
    async run({ within, member, id }, { fields }) {
      const outcome = await within(async (tx) =>
        decide(tx, member.slackId, found(await findAction(tx, uuidIn(id))).id, verdictOf(fields)),
      );
      if (outcome !== "approved" && outcome !== "needs_another" && outcome !== "rejected") throw refusalError(outcome);
    },
  };
}

export const actionPage: Page = {
  path: "/actions/:id",
  rights: ["read_cases", "approve"],
  show: ({ within, id, actor }) =>
    within(async (tx) => {
      const evidence = found(await evidenceFor(tx, uuidIn(id), siteLanguage()));
      const { action, description } = evidence;
      if (evidence.case) await audit(tx, actor, "case.opened_by_staff", evidence.case.id, { proposalId: id });
      const moments = evidence.case && may("read_cases") ? await momentsOf(tx, evidence.case.id) : [];
      return (
        <Layout title={description.heading} lead={<Standing evidence={evidence} />}>
          {evidence.case && !evidence.case.channel && (
            <p class="notice">
              {t(
                "There is no Slack conversation for this, so Qinghe does not tell the customer the outcome.",
                "这笔申请没有对应的 Slack 会话，青禾不会把结果告知客户。",
              )}
            </p>
          )}
          {description.warnings.map((warning) => (
            <Card title={t("Take note", "请注意")} note={warning} />
          ))}
          <Card title={t("Evidence", "依据")}>
            <EvidenceList evidence={evidence} nameOf={await actorNames(tx)} />
          </Card>
          {may("approve") && action.status === "pending" && <Decide evidence={evidence} />}
          {may("approve") && action.status === "paying" && action.payout && (
            <ByHand action={action} payout={action.payout} now={tx.now} />
          )}
          <Card title={`${t("Order", "订单")} ${evidence.order.id}`}>
            <OrderDetails
              order={evidence.order}
              before={[[t("Status", "状态"), orderWords[siteLanguage()].status[evidence.order.status]]]}
            />
          </Card>
          {moments.length > 0 && (
            <section class="stack">
              <h2>{t("The conversation", "会话经过")}</h2>
              <Timeline moments={moments} />
            </section>
          )}
        </Layout>
      );
    }),
  actions: {
    approve: deciding(() => ({ verdict: "approve" })),
    reject: deciding(({ reason, typed, note }) => ({
      verdict: "reject",
      reason: REJECTION_REASONS.find((each) => each === reason),
      typedReason: typed?.slice(0, 2000),
      internalNote: note,
    })),
    lower: asApprover(async (tx, staffId, id, { amount = "", reason = "" }) => ({
      to: addressOf("refunds", await lowerAmount(tx, staffId, id, amount, reason)),
    })),
    claim: asApprover((tx, staffId, id) => claimPayout(tx, staffId, id)),
    paid: asApprover((tx, staffId, id, { reference = "" }) => settleByHand(tx, staffId, id, reference)),
    unpaid: asApprover((tx, staffId, id) => settleByHand(tx, staffId, id, null)),
  },
};

export const refundPage: Page = { ...actionPage, path: "/refunds/:id" };

function Standing({ evidence: { action, description } }: { evidence: Evidence }): Html {
  if (!description.successor) return <ActionBadge {...action} />;
  return (
    <>
      <Badge>{description.successor.status}</Badge>{" "}
      <LinkTo section={sectionOf(action)} id={description.successor.id}>
        {t("See where it stands now", "查看最新进展")}
      </LinkTo>
    </>
  );
}

function EvidenceList({ evidence, nameOf }: { evidence: Evidence; nameOf: (actor: string) => string }): Html {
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
        [words.order, <OrderLink id={order.id} />],
        [
          isChange(action) && !action.loweredFromMinor ? t("Proposed by", "发起人") : t("Amount set by", "金额设定人"),
          action.setBy && nameOf(action.setBy),
        ],
        [description.workings.title, lines(description.workings.lines)],
        [
          description.attachments?.title ?? "",
          description.attachments?.messages
            .flatMap(({ body }) => body?.files ?? [])
            .map(({ name = words.attachment, link }) => <p>{link ? <a href={link}>{name}</a> : name}</p>),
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
                  `${words.writtenSince}: ${body?.text}`,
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
            receipt && words.receipt(receipt.id, receipt.simulated),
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

function Decide({ evidence: { action, description } }: { evidence: Evidence }): Html {
  const language = siteLanguage();
  const words = approvalWords[language];
  const { lower } = payoutWords[language];
  const expires = formatTime(action.dueAt, currentVisit().merchant.timeZone);
  const reasons = REJECTION_REASONS.map((reason) => [reason, actionWords[language].rejectionReasons[reason]] as const);
  return (
    <Card
      title={t("Decide", "审批")}
      note={t(
        `Approvers needed: ${action.quorum}. It expires at ${expires}.`,
        `需要 ${action.quorum} 位审批人，${expires} 过期。`,
      )}
    >
      <Form action="approve" submit={description.approve}>
        {description.pledge && <Check name="stopped" label={description.pledge.text} required />}
      </Form>
      <More title={words.rejection.title} actions={["reject"]}>
        <Form action="reject" submit={words.reject} tone="danger">
          <Select name="reason" label={words.rejection.reason} options={[["", "–"], ...reasons]} />
          <Field name="typed" label={words.rejection.typedReason} hint={words.rejection.typedHint} />
          <Field name="note" label={words.rejection.note} hint={words.rejection.noteHint} />
        </Form>
      </More>
      {isRefund(action) && (
        <More title={lower.title} actions={["lower"]}>
          <Form action="lower" submit={lower.submit}>
            <Field name="amount" label={lower.amount} required />
            <Field name="reason" label={lower.reason} required />
          </Form>
        </More>
      )}
    </Card>
  );
}

function stepTitle(action: Staged): string {
  return taskOf(action) === "pay" ? t("Payment", "打款") : t("Carrying it out", "办理");
}

function ByHand({ action, payout, now }: { action: Staged; payout: Payout; now: Date }): Html {
  const words = stepWords(action, siteLanguage());
  const title = stepTitle(action);
  const [notDone, checked] = {
    pay: [t("Record as not paid", "登记为未打款"), t("no money was sent", "没有打款")] as const,
    collect: [
      t("Record that they did not pay", "登记为未收到差价"),
      t("no money was received", "没有收到款项"),
    ] as const,
    change: [t("Record as not done", "登记为未办理"), t("nothing was changed", "没有做任何改动")] as const,
  }[taskOf(action)];
  if (payout.provider === "manual" && !payout.claimedBy)
    return (
      <Card title={title} note={words.unclaimed}>
        <Form action="claim" submit={words.claim} />
      </Card>
    );
  if (payout.provider !== "manual" && !needsAPerson(payout, now))
    return <Card title={title} note={words.outcomeUnknown} />;
  const advice =
    payout.amountMinor === 0
      ? t(
          "Nothing more will be sent. Look at the order in the shop, and record what you find.",
          "不会再重发。请在店铺后台查看该订单，并登记结果。",
        )
      : t(
          `Nothing more will be sent. Look in the provider's dashboard for a refund marked ${payout.id}, and record what you find.`,
          `不会再重发。请在支付渠道后台查找标记为 ${payout.id} 的退款，并登记结果。`,
        );
  return (
    <Card title={title} note={payout.provider !== "manual" && advice}>
      <Form action="paid" submit={words.record.title}>
        <Field name="reference" label={words.record.reference} required />
      </Form>
      <Form action="unpaid" submit={notDone} tone="danger">
        <Check
          name="sure"
          label={t(
            `I have checked that ${checked}. The customer will be told.`,
            `我已确认${checked}。客户会收到通知。`,
          )}
          required
        />
      </Form>
    </Card>
  );
}
