import { changeSettings } from "../../../core/merchants/merchants.ts";
import { choosePayments } from "../../../core/merchants/payments.ts";
import { parseMoney, toDecimal } from "../../../core/values/money.ts";
import { done, type Page, postedUnder } from "../routing.tsx";
import { Field, Form, Select } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";

export const paymentsPage: Page = {
  path: "/settings/payments",
  rights: ["administer"],
  show: async () => (
    <Layout title={t("Payments", "支付")}>
      <Payments />
    </Layout>
  ),
  actions: postedUnder("/settings", {
    payments: {
      run: (
        { within, actor, merchant },
        { fields: { provider = null, threshold, orderThreshold, prices, stripeKey, webhookSecret } },
      ) =>
        within(async (tx) => {
          await choosePayments(tx, actor, { provider, stripeKey, webhookSecret });
          await changeSettings(tx, actor, {
            twoApproversAboveMinor: threshold ? parseMoney(threshold, merchant.currency) : null,
            twoOrderApproversAboveMinor: orderThreshold ? parseMoney(orderThreshold, merchant.currency) : null,
            pricesIncludeTax: prices ? prices === "with_tax" : null,
          });
          return done("Saved how refunds are approved and paid.", "已保存退款的审批和支付设置。");
        }),
    },
  }),
};

function Payments(): Html {
  const {
    merchant: { id, currency, settings },
    publicUrl,
  } = currentVisit();
  const decimal = (minor: number | null): string => (minor === null ? "" : toDecimal(minor, currency));
  return (
    <Card
      title={t("Paying refunds", "退款支付")}
      note={t(
        "Changing the provider voids waiting proposals, and quotes them again.",
        "更换支付渠道会作废等待中的申请，并重新试算。",
      )}
    >
      <Form action="payments" submit={t("Save", "保存")} edits>
        <div class="columns">
          <Select
            name="provider"
            label={t("Provider", "支付渠道")}
            value={settings.provider}
            hint={t(
              "A connected Shopify shop refunds its own orders where it can, unless this is Simulated.",
              "已连接的 Shopify 店铺会尽量自行为其订单退款，选择“模拟”时除外。",
            )}
            options={[
              ["", t("None: requests go to staff", "未选择：申请转人工")],
              ["manual", t("Manual: staff pay and record it", "手工：员工打款并登记")],
              ["stripe", "Stripe"],
              ["simulated", t("Simulated: no money moves", "模拟：没有真实资金变动")],
            ]}
          />
          <Select
            name="prices"
            label={t("Catalogue prices", "商品目录价格")}
            value={settings.pricesIncludeTax === null ? "" : settings.pricesIncludeTax ? "with_tax" : "before_tax"}
            hint={t("This decides the difference when an item is changed.", "换货或改商品时，据此计算差价。")}
            options={[
              ["", t("Tell from each order", "按每个订单判断")],
              ["with_tax", t("Include tax", "含税")],
              ["before_tax", t("Are before tax", "不含税")],
            ]}
          />
        </div>
        <h3 class="ruled">{t("Approvers", "审批人数")}</h3>
        <div class="columns">
          {" "}
          <Field
            name="threshold"
            label={t(`Two approvers above (${currency})`, `超过此金额需两人审批（${currency}）`)}
            value={decimal(settings.twoApproversAboveMinor)}
            hint={t("Empty means that one is always enough.", "留空表示一人即可。")}
          />
          <Field
            name="orderThreshold"
            label={t(`Two approvers for a new order above (${currency})`, `新订单超过此金额需两人审批（${currency}）`)}
            value={decimal(settings.twoOrderApproversAboveMinor)}
            hint={t("Empty means that one is always enough.", "留空表示一人即可。")}
          />
        </div>
        <h3 class="ruled">Stripe</h3>
        <div class="columns">
          {" "}
          <Field
            type="password"
            name="stripeKey"
            label={t("Stripe secret key", "Stripe 密钥")}
            hint={t("Leave it empty to keep the saved one.", "留空则保留已保存的密钥。")}
          />
          <Field
            type="password"
            name="webhookSecret"
            label={t("Stripe webhook secret", "Stripe Webhook 密钥")}
            hint={`${t("Of the endpoint", "对应的端点为")} ${publicUrl}/api/v1/stripe/${id}`}
          />
        </div>
      </Form>
    </Card>
  );
}
