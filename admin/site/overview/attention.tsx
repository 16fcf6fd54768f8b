import { DECIDING_RIGHTS } from "../../../core/actions/verbs.ts";
import { openDataRequests } from "../../../core/cases/desk/data-requests.ts";
import { modelTroubleOf } from "../../../core/cases/model-alerts.ts";
import { shopStatus } from "../../../core/connectors/shopify/status.ts";
import { countUndelivered } from "../../../core/connectors/webhooks/deliveries.ts";
import { listChannels } from "../../../core/merchants/channels.ts";
import { activeInstallation } from "../../../core/merchants/installations.ts";
import { currentMerchant, type Merchant } from "../../../core/merchants/merchants.ts";
import { listStaff } from "../../../core/merchants/staff.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { rulesInForce } from "../../../core/policies/revisions/in-force.ts";
import {
  COUNT_MAX,
  countLinkedPeople,
  countLooseEnds,
  countOrders,
  countUndecided,
  countUnpaid,
  countWithStaff,
} from "../../../core/reports/counts.ts";
import { loadTroubles } from "../../../core/reports/troubles.ts";
import { looseEndWords } from "../../../core/wording/staff/loose-ends.ts";
import { modelTroubleWords } from "../../../core/wording/staff/model-trouble.ts";
import { Alert, Badge, Card, Time } from "../ui/parts.tsx";
import { type Html, may, siteLanguage, t } from "../visit.ts";

export function ModelAlert({ merchant }: { merchant: Merchant }): Html {
  const spell = modelTroubleOf(merchant);
  if (!spell) return <span hidden />;
  const { causes, meanwhile } = modelTroubleWords[siteLanguage()];
  return (
    <Alert>
      {causes[spell.trouble]} {meanwhile} {t("Failing since: ", "开始时间：")}
      <Time at={spell.since} />
    </Alert>
  );
}

export async function Attention({ tx }: { tx: Tx }): Promise<Html> {
  const tiles: [label: string, count: number, to: string][] = [];
  if (may("read_cases", ...DECIDING_RIGHTS)) {
    tiles.push([t("Requests to decide", "待审批的申请"), await countUndecided(tx), "actions?status=pending"]);
    tiles.push([t("Approved, not yet done", "已批准、未办妥"), await countUnpaid(tx), "actions?status=unpaid"]);
  }
  if (may("read_cases")) {
    tiles.push([t("Cases with staff", "需要人工的会话"), await countWithStaff(tx), "cases?phase=with_staff"]);
    tiles.push([looseEndWords[siteLanguage()].title, await countLooseEnds(tx), "cases?view=loose"]);
  }
  if (may("administer")) {
    const { notices, events, jobs, verification } = await loadTroubles(tx);
    const model = modelTroubleOf(await currentMerchant(tx)) ? 1 : 0;
    tiles.push([
      t("Failures to look at", "需要处理的故障"),
      model + notices.length + events.length + jobs.length + (verification?.mismatches.length ?? 0),
      "operations",
    ]);
    const givenUp = await countUndelivered(tx, "failed");
    if (givenUp > 0) tiles.push([t("Webhooks not delivered", "未送达的 Webhook"), givenUp, "settings/webhooks"]);
    const shop = await shopStatus(tx);
    const unread = shop ? shop.counts.faults + (shop.connection.trouble ? 1 : 0) : 0;
    if (unread > 0) tiles.push([t("Trouble reading Shopify", "Shopify 读取故障"), unread, "settings/shopify"]);
    const { length } = await openDataRequests(tx);
    if (length > 0) tiles.push([t("Requests about personal data", "个人数据申请"), length, "data-requests"]);
  }
  return (
    <section class="tiles" aria-label={t("What needs a person now", "现在需要处理的事")}>
      {tiles.map(([label, count, to]) => (
        <a class={count > 0 ? "tile due" : "tile"} href={`/admin/${to}`}>
          <strong>{count === COUNT_MAX ? `${count}+` : count}</strong>
          {label}
        </a>
      ))}
    </section>
  );
}

/** The way from nothing to a first refund. It goes away when every step is done. */
export async function Checklist({ tx }: { tx: Tx }): Promise<Html> {
  const { settings } = await currentMerchant(tx);
  const steps: [label: string, isDone: boolean, to: string][] = [
    [t("Connect your Slack workspace", "连接 Slack 工作区"), (await activeInstallation(tx)) !== null, "settings"],
    [
      t("Bind a customer channel, and choose a private one for approvals", "绑定客户频道，并选择私密的审批频道"),
      (await listChannels(tx)).length > 0 && settings.approvalsChannel !== null,
      "settings",
    ],
    [
      t("Give someone the right to approve", "指定审批人"),
      (await listStaff(tx)).some(({ rights }) => rights.includes("approve")),
      "staff",
    ],
    [
      t("Publish a policy with refund rules", "发布包含退款规则的政策"),
      (await rulesInForce(tx, tx.now)) !== null,
      "policies",
    ],
    [
      t("Import your orders, or connect Shopify under Settings", "导入订单，或在设置中连接 Shopify"),
      (await countOrders(tx)) > 0,
      "import",
    ],
    [t("Link a Slack user to a customer", "把 Slack 用户关联到客户"), (await countLinkedPeople(tx)) > 0, "customers"],
    [t("Choose how refunds are paid", "选择退款的支付渠道"), settings.provider !== null, "settings/payments"],
  ];
  if (steps.every(([, isDone]) => isDone)) return <span hidden />;
  return (
    <Card title={t("Get ready for your first refund", "为第一笔退款做好准备")}>
      <ol>
        {steps.map(([label, isDone, to]) => (
          <li>
            {isDone ? (
              <>
                {label} <Badge tone="good">{t("Done", "已完成")}</Badge>
              </>
            ) : (
              <a href={`/admin/${to}`}>{label}</a>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
