import { findConnection } from "../../../core/connectors/shopify/shop.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { lastArrival } from "../../../core/shop/arrivals.ts";
import { DAY_MS, formatTime } from "../../../core/values/dates.ts";
import { ago } from "../../../core/wording/record-age.ts";
import { Badge } from "../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t } from "../visit.ts";

/** A nightly export that has missed a night. */
const STALE_MS = 2 * DAY_MS;

/** How old the orders are, by each way that they come. Undefined while none has come. */
export async function ordersAge(tx: Tx): Promise<Html | undefined> {
  const [arrival, shop] = await Promise.all([lastArrival(tx), findConnection(tx)]);
  const line = (at: Date, english: string, chinese: string): Html => {
    const ageMs = Number(tx.now) - Number(at);
    const [age, time] = [ago(ageMs, siteLanguage()), formatTime(at, currentVisit().merchant.timeZone)];
    return (
      <>
        {t(`${english} ${age} (${time}).`, `${chinese}${age}（${time}）。`)}{" "}
        {ageMs > STALE_MS && <Badge tone="waiting">{t("May be out of date", "可能已过时")}</Badge>}{" "}
      </>
    );
  };
  if (!arrival && !shop?.syncedAt) return undefined;
  return (
    <>
      {shop?.syncedAt && line(shop.syncedAt, "Last read from Shopify", "最近一次从 Shopify 读取：")}
      {arrival?.by === "api" && line(arrival.at, "Last updated by your system", "您的系统最近一次更新：")}
      {arrival?.by === "file" && line(arrival.at, "Last updated from a file", "最近一次从文件更新：")}
    </>
  );
}
