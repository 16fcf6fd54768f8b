import { expect, test } from "vitest";
import { staffReturnAt } from "../../../core/merchants/business-hours.ts";
import { settingsSchema } from "../../../core/merchants/settings.ts";
import { formatTime } from "../../../core/values/dates.ts";

// 27 March 2026 is a Friday. Berlin's clocks go forward on the Sunday.
test.each([
  ["09:00", "18:00", [5], "2026-03-27T18:00+01:00", "2026-04-03 09:00"],
  ["09:00", "00:00", [5], "2026-03-27T23:59+01:00", null],
  ["09:00", "00:00", [5, 6], "2026-03-28T00:00+01:00", "2026-03-28 09:00"],
  ["22:00", "06:00", [5], "2026-03-27T03:00+01:00", "2026-03-27 22:00"],
  ["22:00", "06:00", [5], "2026-03-28T05:59+01:00", null],
  ["22:00", "06:00", [5], "2026-03-28T06:00+01:00", "2026-04-03 22:00"],
  ["22:00", "06:00", [6, 7], "2026-03-29T06:30+02:00", "2026-03-29 22:00"],
  ["22:00", "06:00", [7], "2026-03-30T01:00+02:00", null],
  ["00:00", "00:00", [1, 5], "2026-03-27T12:00+01:00", null],
  ["00:00", "00:00", [1, 5], "2026-03-28T12:00+01:00", "2026-03-30 00:00"],
])("open %s to %s on days %j, at %s staff return at %s", (opens, closes, days, now, expected) => {
  const settings = settingsSchema.parse({ businessHours: { days, opens, closes } });
  const at = staffReturnAt({ settings, timeZone: "Europe/Berlin" }, new Date(now));
  expect(at && formatTime(at, "Europe/Berlin")).toBe(expected);
});
