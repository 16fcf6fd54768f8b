import { RIGHTS } from "../../../core/merchants/tables.ts";
import { tokensUsedToday } from "../../../core/merchants/token-usage.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { listGaps } from "../../../core/reports/knowledge-gaps.ts";
import { lastDays } from "../../../core/reports/period/period.ts";
import { summaryOf } from "../../../core/reports/period/summary.ts";
import { GapsCard } from "../policies/gaps.tsx";
import { compare, Headlines } from "../reports/figures.tsx";
import { reportAddress, today } from "../reports/scope.ts";
import type { Page } from "../routing.tsx";
import { UnfinishedSetUp } from "../setup/pages.tsx";
import { Layout } from "../ui/layout.tsx";
import { currentVisit, type Html, may, t } from "../visit.ts";
import { Attention, ModelAlert } from "./attention.tsx";

const DAYS = 7;

export const overviewPage: Page = {
  path: "/",
  rights: RIGHTS,
  async show({ within, merchant, store }) {
    const gaps = may("read_cases") && (await listGaps(store, merchant.id));
    return within(async (tx) => (
      <Layout
        title={t("Overview", "概览")}
        lead={t(
          `What needs a person now, then the last ${DAYS} days. Times are in ${merchant.timeZone}.`,
          `先看待办，再看最近 ${DAYS} 天。时间均为 ${merchant.timeZone}。`,
        )}
      >
        <ModelAlert merchant={merchant} />
        {may("administer") && (await UnfinishedSetUp({ tx }))}
        {await Attention({ tx })}
        {may("read_cases") && (await Lately({ tx }))}
        {gaps && <GapsCard gaps={gaps} />}
      </Layout>
    ));
  },
};

async function Lately({ tx }: { tx: Tx }): Promise<Html> {
  const week = lastDays(DAYS, today());
  const [compared, tokens] = [await compare(tx, week, summaryOf, summaryOf), await tokensUsedToday(tx)];
  const { tokensPerDay } = currentVisit().merchant.settings;
  return (
    <section class="stack">
      <div class="spread">
        <h2>{t(`The last ${DAYS} days`, `最近 ${DAYS} 天`)}</h2>
        <p class="row">
          <a href={reportAddress(week)}>{t("Full report", "完整报表")}</a>
          <a href="/admin/reports/answers">{t("Answers to review", "待复查的回答")}</a>
        </p>
      </div>
      <Headlines {...compared} />
      <label class="field soft">
        {t("Model tokens used today: ", "今日模型 token 用量：")}
        {tokens.toLocaleString("en")} / {tokensPerDay.toLocaleString("en")}
        <progress max={tokensPerDay} value={tokens} />
      </label>
    </section>
  );
}
