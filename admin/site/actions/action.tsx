import { lowerAmount } from "../../../core/actions/refund/staff-amounts.ts";
import {
  claimPayout,
  DECIDING_RIGHTS,
  decide,
  evidenceFor,
  orderPlacedBy,
  rightFor,
  settleByHand,
} from "../../../core/actions/verbs.ts";
import type { Evidence } from "../../../core/approvals/card/evidence.ts";
import { refusalError, type Verdict } from "../../../core/approvals/decisions.ts";
import { findAction } from "../../../core/approvals/records.ts";
import { audit } from "../../../core/merchants/audit.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { REJECTION_REASONS } from "../../../core/wording/actions.ts";
import { momentsOf, Timeline } from "../cases/timeline.tsx";
import { OrderFacts, OrderLines } from "../orders/details.tsx";
import { OrderState } from "../orders/state.tsx";
import { done, type FormHandler, found, type Page, uuidIn } from "../routing.tsx";
import { ActionBadge, actorNames } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { OrderLink } from "../ui/links.tsx";
import { Badge, Card, LinkTo } from "../ui/parts.tsx";
import { addressOf, type Fields, type Html, may, siteLanguage, t } from "../visit.ts";
import { ByHand } from "./by-hand.tsx";
import { Decide } from "./decide.tsx";
import { EvidenceList } from "./evidence.tsx";

function asApprover(
  verb: (tx: Tx, staffId: string, id: string, fields: Fields) => ReturnType<FormHandler["run"]>,
): FormHandler {
  return {
    right: DECIDING_RIGHTS,
    run: ({ within, member, id }, { fields }) =>
      within(async (tx) => verb(tx, member.slackId, found(await findAction(tx, uuidIn(id))).id, fields)),
  };
}

/** The refusal is raised after the commit, since "changed" has voided the proposal and quoted again. */
function deciding(verdictOf: (fields: Fields) => Verdict): FormHandler {
  return {
    right: DECIDING_RIGHTS,
    async run({ within, member, id }, { fields }) {
      const outcome = await within(async (tx) =>
        decide(tx, member.slackId, found(await findAction(tx, uuidIn(id))).id, verdictOf(fields)),
      );
      if (outcome === "approved") return done("Approved. It will now be carried out.", "已批准，即将办理。");
      if (outcome === "rejected") return done("Rejected. Nothing will be carried out.", "已拒绝，不会办理。");
      if (outcome !== "needs_another") throw refusalError(outcome);
      return done("Your approval is recorded. It needs a second approver.", "已记录您的批准，还需要另一位审批人。");
    },
  };
}

export const actionPage: Page = {
  path: "/actions/:id",
  rights: ["read_cases", ...DECIDING_RIGHTS],
  show: ({ within, id, actor }) =>
    within(async (tx) => {
      const evidence = found(await evidenceFor(tx, uuidIn(id), siteLanguage()));
      const { action, description } = evidence;
      if (evidence.case) await audit(tx, actor, "case.opened_by_staff", evidence.case.id, { proposalId: id });
      const moments = evidence.case && may("read_cases") ? await momentsOf(tx, evidence.case.id) : [];
      const order = evidence.order ?? (await orderPlacedBy(tx, action));
      return (
        <Layout title={description.heading} lead={<Standing evidence={evidence} />}>
          {evidence.case && !evidence.case.channel && (
            <p class="result">
              {t(
                "There is no Slack conversation for this, so Qinghe does not tell the customer the outcome.",
                "这笔申请没有对应的 Slack 会话，青禾不会把结果告知客户。",
              )}
            </p>
          )}
          {description.warnings.map((warning) => (
            <Card title={t("Take note", "请注意")} note={warning} />
          ))}
          <div class="split">
            <div class="stack">
              <Card title={t("Evidence", "依据")}>
                <EvidenceList evidence={evidence} nameOf={await actorNames(tx)} />
              </Card>
              {may(rightFor(action)) && action.status === "pending" && <Decide evidence={evidence} />}
              {may(rightFor(action)) && action.status === "paying" && action.payout && (
                <ByHand action={action} payout={action.payout} now={tx.now} />
              )}
              {evidence.order && (
                <Card title={t("What was ordered", "订单商品")}>
                  <OrderLines order={evidence.order} />
                </Card>
              )}
              {moments.length > 0 && (
                <section class="stack">
                  <h2>{t("The conversation", "会话经过")}</h2>
                  <Timeline moments={moments} />
                </section>
              )}
            </div>
            {order && (
              <Card title={t("The order", "订单")}>
                <OrderFacts
                  order={order}
                  before={[
                    [t("Number", "订单号"), <OrderLink id={order.id} />],
                    [t("Status", "状态"), <OrderState order={order} />],
                  ]}
                />
              </Card>
            )}
          </div>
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
    lower: asApprover(async (tx, staffId, id, { amount = "", reason = "" }) => {
      const lowered = addressOf("actions", await lowerAmount(tx, staffId, id, amount, reason));
      return done("The lower amount is proposed in its place.", "已按较低的金额重新提交申请。", lowered);
    }),
    claim: asApprover(async (tx, staffId, id) => {
      await claimPayout(tx, staffId, id);
      return done("It is yours to carry out. Record it here afterwards.", "已由您认领，办理后请在这里登记。");
    }),
    paid: asApprover(async (tx, staffId, id, { reference = "" }) => {
      await settleByHand(tx, staffId, id, reference);
      return done(`Recorded with the reference ${reference}.`, `已登记，单号为 ${reference}。`);
    }),
    unpaid: asApprover(async (tx, staffId, id) => {
      await settleByHand(tx, staffId, id, null);
      return done("Recorded that it was not carried out.", "已登记为未办理。");
    }),
  },
};

/** A released address. */
export const refundPage: Page = { ...actionPage, path: "/refunds/:id" };

function Standing({ evidence: { action, description } }: { evidence: Evidence }): Html {
  if (!description.successor) return <ActionBadge {...action} />;
  return (
    <>
      <Badge>{description.successor.status}</Badge>{" "}
      <LinkTo section="actions" id={description.successor.id}>
        {t("See where it stands now", "查看最新进展")}
      </LinkTo>
    </>
  );
}
