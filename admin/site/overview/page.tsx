import { RIGHTS } from "../../../core/merchants/tables.ts";
import { tokensUsedToday } from "../../../core/merchants/token-usage.ts";
import { type Counted, type Figures, loadFigures, OVERVIEW_DAYS } from "../../../core/reports/figures.ts";
import { listGaps } from "../../../core/reports/knowledge-gaps.ts";
import { addDays, type Day, dayOf } from "../../../core/values/dates.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { buttonWords } from "../../../core/wording/buttons.ts";
import { type HandOffReason, handOffWords } from "../../../core/wording/hand-offs.ts";
import { GapsCard } from "../policies/gaps.tsx";
import type { Page } from "../routing.tsx";
import { type Bar, Bars, Columns } from "../ui/charts.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, Table } from "../ui/parts.tsx";
import { currentVisit, type Html, may, siteLanguage, t } from "../visit.ts";
import { Attention, Checklist, ModelAlert } from "./attention.tsx";

export const overviewPage: Page = {
  path: "/",
  rights: RIGHTS,
  async show({ within, merchant, store }) {
    const gaps = may("read_cases") && (await listGaps(store, merchant.id));
    return within(async (tx) => (
      <Layout
        title={t("Overview", "概览")}
        lead={t(
          `What needs a person now, then the last ${OVERVIEW_DAYS} days. Times are in ${merchant.timeZone}.`,
          `先看待办，再看最近 ${OVERVIEW_DAYS} 天。时间均为 ${merchant.timeZone}。`,
        )}
      >
        <ModelAlert merchant={merchant} />
        {may("administer") && (await Checklist({ tx }))}
        {await Attention({ tx })}
        {may("read_cases") && (
          <Charts
            figures={await loadFigures(tx)}
            today={dayOf(tx.now, merchant.timeZone)}
            tokens={await tokensUsedToday(tx)}
          />
        )}
        {gaps && <GapsCard gaps={gaps} />}
      </Layout>
    ));
  },
};

function Charts({ figures, today, tokens }: { figures: Figures; today: Day; tokens: number }): Html {
  const { tokensPerDay } = currentVisit().merchant.settings;
  const countOf = (counted: Counted[], key: string | number): number =>
    counted.find((each) => each.key === String(key))?.value ?? 0;
  const banded = (counted: Counted[], labels: string[]): Bar[] =>
    labels.map((label, band) => ({ label, value: countOf(counted, band) }));
  const days = Array.from({ length: OVERVIEW_DAYS }, (_, position) => addDays(today, position + 1 - OVERVIEW_DAYS));
  const none = t("Nothing yet.", "暂无数据。");
  return (
    <div class="columns">
      <Card title={t("Cases", "会话")}>
        <Columns bars={days.map((day) => ({ label: day.slice(5), value: countOf(figures.casesByDay, day) }))} />
      </Card>
      <Card title={t("Hand-offs, by reason", "转人工的原因")}>
        <Bars
          empty={none}
          bars={figures.handOffs.map(({ key, value }) => ({
            label: handOffWords[siteLanguage()].reasons[key as HandOffReason],
            value,
          }))}
        />
      </Card>
      <Card title={t("Time to first reply", "首次回复用时")}>
        <Bars
          empty={none}
          bars={banded(figures.firstReplies, [
            t("Under 5 s", "5 秒内"),
            t("5 to 30 s", "5 至 30 秒"),
            t("30 s to 2 min", "30 秒至 2 分钟"),
            t("Longer", "更久"),
          ])}
        />
      </Card>
      <Card title={t("Time to decision", "审批用时")}>
        <Bars
          empty={none}
          bars={banded(figures.decisions, [
            t("Under 15 min", "15 分钟内"),
            t("Under 1 hour", "1 小时内"),
            t("Under 4 hours", "4 小时内"),
            t("Under a day", "1 天内"),
            t("Longer", "更久"),
          ])}
        />
      </Card>
      <Card title={t("Refunds paid", "已支付的退款")}>
        <Table
          rows={figures.paid}
          empty={none}
          columns={[
            [
              t("Currency", "币种"),
              ({ currency, simulated }) => (
                <>
                  {currency} {simulated && <Badge>{t("SIMULATED", "模拟")}</Badge>}
                </>
              ),
            ],
            [t("Refunds", "笔数"), ({ refunds }) => refunds],
            [t("Total", "合计"), ({ amountMinor, currency }) => formatMoney(amountMinor, currency)],
          ]}
        />
      </Card>
      <Card title={t("Ratings and tokens", "评价与用量")}>
        <Bars
          empty={t("No answer has been rated yet.", "还没有回答收到评价。")}
          bars={[
            { label: buttonWords[siteLanguage()].helpful, value: countOf(figures.ratings, "true") },
            { label: buttonWords[siteLanguage()].unhelpful, value: countOf(figures.ratings, "false") },
          ]}
        />
        <label class="field">
          {t("Model tokens used today", "今日模型 token 用量")}: {tokens.toLocaleString("en")} /{" "}
          {tokensPerDay.toLocaleString("en")}
          <progress max={tokensPerDay} value={tokens} />
        </label>
      </Card>
    </div>
  );
}
