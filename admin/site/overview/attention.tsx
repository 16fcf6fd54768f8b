import { DECIDING_RIGHTS } from "../../../core/actions/verbs.ts";
import { openDataRequests } from "../../../core/cases/desk/data-requests.ts";
import { modelTroubleOf } from "../../../core/cases/model-alerts.ts";
import { shopStatus } from "../../../core/connectors/shopify/status.ts";
import { countUndelivered } from "../../../core/connectors/webhooks/deliveries.ts";
import { currentMerchant, type Merchant } from "../../../core/merchants/merchants.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import {
  COUNT_MAX,
  countLooseEnds,
  countUndecided,
  countUnpaid,
  countWithStaff,
} from "../../../core/reports/counts.ts";
import { loadTroubles } from "../../../core/reports/troubles.ts";
import { looseEndWords } from "../../../core/wording/staff/loose-ends.ts";
import { modelTroubleWords } from "../../../core/wording/staff/model-trouble.ts";
import { Alert, Time } from "../ui/parts.tsx";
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
