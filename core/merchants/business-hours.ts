import { DateTime } from "luxon";
import type { Merchant } from "./merchants.ts";

/** When staff are next in, or null if they are in now. A shift belongs to the day on which it starts. */
export function staffReturnAt(
  { settings: { businessHours: hours }, timeZone: zone }: Merchant,
  now: Date,
): Date | null {
  if (!hours) return null;
  const at = (day: DateTime, time: string): Date => DateTime.fromISO(`${day.toISODate()}T${time}`, { zone }).toJSDate();
  for (let day = DateTime.fromJSDate(now, { zone }).minus({ days: 1 }); ; day = day.plus({ days: 1 })) {
    const opens = at(day, hours.opens);
    const closes = at(hours.closes > hours.opens ? day : day.plus({ days: 1 }), hours.closes);
    if (hours.days.includes(day.weekday) && now < closes) return now < opens ? opens : null;
  }
}
