import { DateTime } from "luxon";
import type { Merchant } from "./merchants.ts";

/** When staff are next in, or null if they are in now. */
export function staffReturnAt(
  { settings: { businessHours: hours }, timeZone: zone }: Merchant,
  now: Date,
): Date | null {
  if (!hours) return null;
  for (let day = DateTime.fromJSDate(now, { zone }); ; day = day.plus({ days: 1 })) {
    const at = (time: string): Date => DateTime.fromISO(`${day.toISODate()}T${time}`, { zone }).toJSDate();
    if (hours.days.includes(day.weekday) && now < at(hours.closes))
      return now < at(hours.opens) ? at(hours.opens) : null;
  }
}
