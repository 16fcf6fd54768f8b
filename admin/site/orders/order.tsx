import { z } from "zod";
import { conversationsFor } from "../../../core/actions/refund/conversations.ts";
import { proposeException } from "../../../core/actions/refund/staff-amounts.ts";
import { actionsOnOrder } from "../../../core/approvals/records.ts";
import type { Case } from "../../../core/cases/tables.ts";
import { findCustomer } from "../../../core/customers/customers.ts";
import { documentsOf } from "../../../core/files/documents.ts";
import type { Right } from "../../../core/merchants/tables.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { addressLine } from "../../../core/shop/addresses/address.ts";
import { addressOf as shippingAddressOf } from "../../../core/shop/addresses/addresses.ts";
import { standing } from "../../../core/shop/ledger/standing.ts";
import { findOrder } from "../../../core/shop/lookups.ts";
import { isDispatched } from "../../../core/shop/order.ts";
import { confirmBalance, confirmReportedTotal, hasLeft, recordDelivery } from "../../../core/shop/orders.ts";
import type { Order } from "../../../core/shop/tables.ts";
import { formatTime, startOfDay } from "../../../core/values/dates.ts";
import { parseInput } from "../../../core/values/input-error.ts";
import { parseMoney } from "../../../core/values/money.ts";
import { EXCEPTION_GROUNDS } from "../../../core/wording/actions.ts";
import { payoutWords } from "../../../core/wording/staff/payouts.ts";
import { ActionTable, actionRows } from "../actions/list.tsx";
import { PROPOSING, type Proposable, ProposalForms, proposableFor } from "../actions/proposing.tsx";
import { done, type FormHandler, found, type Page, uuidIn } from "../routing.tsx";
import { dayIn, Field, Form, Select } from "../ui/forms.tsx";
import { topicLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { CustomerLink } from "../ui/links.tsx";
import { Card, More } from "../ui/parts.tsx";
import { addressOf, currentVisit, type Fields, type Html, siteLanguage, t, type Visit } from "../visit.ts";
import { OrderFacts, OrderLines } from "./details.tsx";
import { Documents, documentActions } from "./documents.tsx";
import { Ledger } from "./ledger.tsx";
import { ReceiptForm, recordReceipt } from "./returns.tsx";
import { OrderState } from "./state.tsx";
import { UnclearBalance, UnclearRefunds } from "./unclear.tsx";

function onOrder(
  verb: (tx: Tx, order: Order, fields: Fields, visit: Visit) => ReturnType<FormHandler["run"]>,
  right?: Right,
): FormHandler {
  return {
    right,
    run: (visit, { fields }) =>
      visit.within(async (tx) => verb(tx, found(await findOrder(tx, visit.id)), fields, visit)),
  };
}

export const orderPage: Page = {
  path: "/orders/:id",
  rights: ["read_cases"],
  show: ({ within, id }) =>
    within(async (tx) => {
      const order = found(await findOrder(tx, id));
      const address = await shippingAddressOf(tx, order);
      const actions = await actionsOnOrder(tx, id);
      const customer = order.customerId ? await findCustomer(tx, order.customerId) : undefined;
      const theirCases = await conversationsFor(tx, order);
      const { unclearTotal, unclearCredits } = standing(order);
      return (
        <Layout title={`${t("Order", "订单")} ${id}`} lead={<OrderState order={order} />}>
          {unclearTotal && <UnclearRefunds order={order} report={unclearTotal} />}
          {unclearCredits.length > 0 && <UnclearBalance credits={unclearCredits} />}
          <div class="split">
            <div class="stack">
              <Card title={t("Items", "商品")}>
                <OrderLines order={order} />
              </Card>
              <Card title={t("Refunds and changes", "退款与变更")}>
                <ActionTable rows={await actionRows(tx, actions)} isOfOneOrder />
              </Card>
              <Ledger order={order} />
              <Changes order={order} theirCases={theirCases} proposable={await proposableFor(tx, order)} />
            </div>
            <div class="stack">
              <Card title={t("Details", "详情")}>
                <OrderFacts
                  order={order}
                  before={[[t("Customer", "客户"), <CustomerLink of={{ ...order, customerName: customer?.name }} />]]}
                  after={[[t("Shipping address", "收货地址"), address && addressLine(address)]]}
                />
              </Card>
              <Documents documents={await documentsOf(tx, [id])} />
            </div>
          </div>
        </Layout>
      );
    }),
  actions: {
    ...documentActions,
    ...Object.fromEntries(PROPOSING.map(([kind, propose]) => [kind, onOrder(propose)])),
    return: onOrder((tx, order, fields, { actor }) => recordReceipt(tx, actor, order, fields)),
    delivery: onOrder(async (tx, order, fields, { actor, merchant }) => {
      const day = dayIn(fields.day);
      await recordDelivery(tx, actor, order.id, startOfDay(day, merchant.timeZone));
      return done(`Recorded as delivered on ${day}.`, `已登记为 ${day} 签收。`);
    }),
    confirm: onOrder(async (tx, order, { about, amount = "" }, { actor }) => {
      await confirmReportedTotal(tx, actor, order.id, Number(about), parseMoney(amount, order.currency));
      return done("Confirmed what was refunded elsewhere.", "已确认在别处退款的金额。");
    }, "approve"),
    balance: onOrder(async (tx, order, form, { actor }) => {
      const isShown = (id: string): boolean =>
        parseInput(z.enum(["credit", "payment"]), form[`fall.${id}`]) === "credit";
      const asked = standing(order).unclearCredits.map(({ actionId }) => actionId);
      await confirmBalance(tx, actor, order.id, asked.filter(isShown));
      return done("Recorded why the balance fell.", "已登记未付金额减少的原因。");
    }, "approve"),
    exception: onOrder(async (tx, order, { amount = "", ground, note = "", caseId }, { member }) => {
      const exception = {
        orderId: order.id,
        amount,
        note,
        ground: parseInput(z.enum(EXCEPTION_GROUNDS), ground),
        caseId: caseId === "" ? null : caseId && uuidIn(caseId),
      };
      const id = await proposeException(tx, member.slackId, exception);
      return done(
        "Proposed. Someone else must now approve it.",
        "已提交，需要由其他人批准。",
        addressOf("actions", id),
      );
    }),
  },
};

function Changes({
  order,
  theirCases,
  proposable,
}: {
  order: Order;
  theirCases: Case[];
  proposable: Proposable;
}): Html {
  const { timeZone } = currentVisit().merchant;
  const sent = standing(order).lines.map(({ item, shipped }) => ({ itemId: item.id, quantity: shipped ?? 0 }));
  const { grounds } = payoutWords[siteLanguage()];
  const conversations = theirCases
    .slice(0, 10)
    .map(
      ({ id, activeAt, procedure }) => [id, `${formatTime(activeAt, timeZone)} · ${topicLabel(procedure)}`] as const,
    );
  const Conversation = (): Html => (
    <Select
      name="caseId"
      label={t("Tell the customer the outcome in", "在哪个会话中告知客户结果")}
      options={[...conversations, ["", t("Nowhere: I will tell them myself", "不告知，由我自行联系")]]}
      value={conversations[0]?.[0]}
      hint={
        conversations.length > 0
          ? undefined
          : t("This customer has no Slack conversation.", "这位客户没有 Slack 会话。")
      }
    />
  );
  return (
    <Card title={t("Record or propose", "登记与特批")}>
      {!hasLeft(order) && (
        <p class="soft">
          {t("Nothing has been dispatched, so there is no return to record.", "订单尚未发货，没有可登记的退货。")}
        </p>
      )}
      {hasLeft(order) && (
        <More title={t("Mark a return as received", "登记收到的退货")} actions={["return"]}>
          <ReceiptForm order={order} expected={order.returned.length + order.damaged.length > 0 ? [] : sent} />
        </More>
      )}
      {(isDispatched(order) || order.stoppedAt) && (
        <More title={t("Record the delivery date", "登记签收日期")} actions={["delivery"]}>
          <Form action="delivery" submit={t("Record", "登记")} inline>
            <Field type="date" name="day" label={t("Delivered on", "签收日期")} required />
          </Form>
        </More>
      )}
      <ProposalForms {...proposable} order={order} Conversation={Conversation} />
      <More title={t("Propose an exception", "发起特批退款")} actions={["exception"]}>
        <p class="soft">
          {t("A refund outside the rules. Someone else must approve it.", "规则之外的退款，需要由其他人批准。")}
        </p>
        <Form action="exception" submit={t("Propose", "提交")}>
          <Field name="amount" label={t(`Amount (${order.currency})`, `金额（${order.currency}）`)} required />
          <Select
            name="ground"
            label={t("Ground", "类型")}
            options={[["", t("Choose", "请选择")], ...Object.entries(grounds)]}
            required
          />
          <Field name="note" label={t("Why, for the approver", "理由（供审批人参考）")} required />
          <Conversation />
        </Form>
      </More>
    </Card>
  );
}
