import { choosePayments } from "../../../core/merchants/payments.ts";
import { COUNT_MAX } from "../../../core/reports/counts.ts";
import { ordersAge } from "../orders/age.tsx";
import { done } from "../routing.tsx";
import { Form } from "../ui/forms.tsx";
import { Card } from "../ui/parts.tsx";
import { t } from "../visit.ts";
import { Holds, stepPage } from "./frame.tsx";

export const ordersStep = stepPage(
  "orders",
  async ({ merchant: { currency, settings }, within }, { orders }) => {
    const count = orders === COUNT_MAX ? `${orders}+` : orders;
    return (
      <>
        {orders > 0 && (
          <Holds>
            {t(`Orders: ${count}. `, `订单：${count} 个。`)}
            {await within(ordersAge)}
          </Holds>
        )}
        <Card
          title={t("Bring your orders", "导入您的订单")}
          note={t(
            `Any spreadsheet or export will do: you match its columns once, and see a preview. Amounts are in ${currency} unless it says otherwise. Afterwards your ERP can send the same export by itself.`,
            `任何表格或导出文件都可以：设置一次列的对应关系，再看预览。文件没有写明币种时按 ${currency} 计。之后您的 ERP 可以自动发送同样的导出文件。`,
          )}
        >
          <p class="row">
            <a class={orders > 0 ? "button" : "button primary"} href="/admin/import">
              {t("Import a file", "导入文件")}
            </a>
            <a class="button" href="/admin/settings/shopify">
              {t("Connect Shopify", "连接 Shopify")}
            </a>
          </p>
        </Card>
        {settings.provider ? (
          <Holds>
            {t("You have chosen how refunds are paid. ", "已选择退款的支付方式。")}
            <a href="/admin/settings/payments">{t("Change it", "修改")}</a>
          </Holds>
        ) : (
          <Card
            title={t("Who pays an approved refund?", "批准后的退款由谁支付？")}
            note={t("Until you choose, requests for refunds go to staff.", "选择之前，退款申请会转给员工。")}
          >
            <div class="row">
              <Form action="manual" submit={t("Our staff do, and record it", "由员工打款并登记")} tone="plain" />
              <a class="button" href="/admin/settings/payments">
                {t("Stripe does", "由 Stripe 支付")}
              </a>
            </div>
          </Card>
        )}
      </>
    );
  },
  {
    manual: {
      async run({ within, actor }) {
        await within((tx) => choosePayments(tx, actor, { provider: "manual" }));
        return done("Staff will pay approved refunds.", "批准后的退款将由员工支付。");
      },
    },
  },
);
