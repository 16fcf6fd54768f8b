import { InputError } from "../../../core/values/input-error.ts";
import { TARGET_MINUTES_MAX } from "../../../core/values/targets.ts";
import { t } from "../visit.ts";

// There are no days, since a business day is not 24 hours and readers would take it either way.
const DURATION = /^(?:(\d+(?:\.\d+)?)(?:h|hrs?|hours?|个?小时|时))?(?:(\d+)(?:m|mins?|minutes?|分钟?))?$/;

/** Reads "30m", "1.5 hours", "1h 30m" and "2小时" as minutes. Null if nothing was typed. */
export function minutesIn(written: string = "", field: string): number | null {
  const text = written
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<!\d)\s+|\s+(?!\d)/g, "");
  if (!text) return null;
  const [, hours = 0, minutes = 0] = DURATION.exec(text) ?? [];
  const total = Math.round(Number(hours) * 60 + Number(minutes));
  if (total >= 1 && total <= TARGET_MINUTES_MAX) return total;
  throw new InputError(
    `Give hours or minutes, like 4 h or 30 min, up to ${TARGET_MINUTES_MAX / 60} h.`,
    `请填写小时或分钟，如“4 小时”“30 分钟”，最多 ${TARGET_MINUTES_MAX / 60} 小时。`,
  ).on(field);
}

/** The same in both languages where it fills a field, so that a language switch does not look like a change. */
export function writeMinutes(total: number, [hour, minute] = [t("h", "小时"), t("min", "分钟")]): string {
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  return [hours && `${hours} ${hour}`, minutes && `${minutes} ${minute}`].filter(Boolean).join(" ");
}
