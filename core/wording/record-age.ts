import { DAY_MS, HOUR_MS, MINUTE_MS } from "../values/dates.ts";
import type { Language } from "../values/language.ts";

export function ago(ms: number, language: Language): string {
  const [unit, size] =
    ms >= 2 * DAY_MS
      ? (["day", DAY_MS] as const)
      : ms >= 2 * HOUR_MS
        ? (["hour", HOUR_MS] as const)
        : (["minute", MINUTE_MS] as const);
  return new Intl.RelativeTimeFormat(language).format(-Math.max(1, Math.round(ms / size)), unit);
}

/** `time` is when the oldest of these orders was last read from the shop. */
export function recordAgeLine(orderIds: string[], ageMs: number, time: string, language: Language): string {
  const [one] = orderIds.length === 1 ? orderIds : [];
  return language === "zh"
    ? `目前无法向店铺核实${one ? `订单 ${one} ` : "这些订单"}的最新情况。以上记录更新于 ${ago(ageMs, language)}，即 ${time}，之后可能有变化。`
    : `I cannot check ${one ? `order ${one}` : "these orders"} with the shop right now. This record is from ${ago(ageMs, language)}, ${time}, and may have changed since.`;
}
