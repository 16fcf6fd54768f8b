import { Info } from "luxon";
import { type BusinessHours, liesWithin } from "../../../core/merchants/business-hours.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { done, type Page } from "../routing.tsx";
import { daysIn, writeDays } from "../ui/day-lists.ts";
import { Check, Field, Form, TextArea } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, More } from "../ui/parts.tsx";
import { currentVisit, type Fields, type Html, siteLanguage, t } from "../visit.ts";

const WEEK = [1, 2, 3, 4, 5, 6, 7];

const dayName = (day: number): string => Info.weekdays("short", { locale: siteLanguage() })[day - 1] as string;

function timeIn(fields: Fields, name: string): string {
  const time = (fields[name] ?? "").normalize("NFKC").replace(/^\d:/, "0$&").replace("24:00", "00:00");
  if (/^(?:[01]\d|2[0-3]):[0-5]\d$/.test(time)) return time;
  throw new InputError("Give a time like 09:00.", "请填写时间，如 09:00。").on(name);
}

function hoursIn(fields: Fields): BusinessHours | null {
  const otherHours = WEEK.filter((day) => fields[`opens.${day}`] || fields[`closes.${day}`]).map((day) => ({
    day,
    opens: timeIn(fields, `opens.${day}`),
    closes: timeIn(fields, `closes.${day}`),
  }));
  const unticked = otherHours.find(({ day }) => !fields[`day.${day}`]);
  if (unticked)
    throw new InputError(
      "Tick this day as a working day, or empty its hours.",
      "请把这一天勾选为工作日，或清空它的时间。",
    ).on(`opens.${unticked.day}`);
  const days = WEEK.filter((day) => fields[`day.${day}`]);
  if (days.length === 0) return null;
  const usual = { opens: timeIn(fields, "opens"), closes: timeIn(fields, "closes") };
  const pause = (fields.pauseFrom || fields.pauseTo) && {
    from: timeIn(fields, "pauseFrom"),
    to: timeIn(fields, "pauseTo"),
  };
  if (pause && !liesWithin(pause, usual))
    throw new InputError("The break must start and end within the working hours.", "休息时间须在工作时间之内。").on(
      "pauseFrom",
    );
  return { days, ...usual, ...(pause && { pause }), ...(otherHours.length > 0 && { otherHours }) };
}

export const hoursPage: Page = {
  path: "/settings/hours",
  rights: ["administer"],
  show: async ({ merchant: { timeZone } }) => (
    <Layout
      title={t("Hours", "工作时间")}
      lead={t(`When staff are in, by ${timeZone} time.`, `员工在岗的时间，按 ${timeZone} 计。`)}
    >
      <Hours />
      <Holidays />
    </Layout>
  ),
  actions: {
    hours: {
      under: "/settings",
      async run({ within, actor }, { fields }) {
        const businessHours = hoursIn(fields);
        await within((tx) => changeSettings(tx, actor, { businessHours }));
        if (!businessHours) return done("Staff now count as always in.", "已设为全天有人。");
        const hours = describeHours(businessHours);
        return done(`Business hours are now ${hours}.`, `工作时间已设为 ${hours}。`);
      },
    },
    holidays: {
      under: "/settings/targets",
      async run({ within, actor }, { fields }) {
        const [holidays, makeUpDays] = [daysIn(fields.holidays, "holidays"), daysIn(fields.makeUpDays, "makeUpDays")];
        const both = makeUpDays.find((day) => holidays.includes(day));
        if (both) throw new InputError(`${both} is a holiday too.`, `${both} 同时被列为节假日。`).on("makeUpDays");
        await within((tx) => changeSettings(tx, actor, { holidays, makeUpDays }));
        return done("Saved the holidays.", "已保存节假日。");
      },
    },
  },
};

export function describeHours({ days, opens, closes, pause, otherHours = [] }: BusinessHours): string {
  const usual = days.filter((day) => !otherHours.some((other) => other.day === day));
  return [
    usual.length > 0 && `${usual.map(dayName).join(" ")} ${opens}–${closes}`,
    ...otherHours.map((other) => `${dayName(other.day)} ${other.opens}–${other.closes}`),
    pause && t(`break ${pause.from}–${pause.to}`, `休息 ${pause.from}–${pause.to}`),
  ]
    .filter(Boolean)
    .join(t(", ", "，"));
}

function Hours(): Html {
  const hours = currentVisit().merchant.settings.businessHours;
  return (
    <Card
      title={t("Business hours", "工作时间")}
      note={t(
        "Outside them, customers are told when staff return. With no day ticked, staff are always in.",
        "非工作时间会告知客户员工何时回来。不勾选任何一天表示全天有人。",
      )}
    >
      <Form action="hours" submit={t("Save", "保存")} edits>
        <div class="row">
          {WEEK.map((day) => (
            <Check name={`day.${day}`} label={dayName(day)} checked={hours?.days.includes(day)} />
          ))}
        </div>
        <div class="row">
          <Field type="time" name="opens" label={t("From", "从")} value={hours?.opens ?? "09:00"} />
          <Field type="time" name="closes" label={t("To", "到")} value={hours?.closes ?? "18:00"} />
          <Field type="time" name="pauseFrom" label={t("Break from", "休息开始")} value={hours?.pause?.from} />
          <Field type="time" name="pauseTo" label={t("Break until", "休息结束")} value={hours?.pause?.to} />
        </div>
        <small>
          {t(
            "Hours may end at midnight (00:00) or run overnight, as 22:00 to 06:00. Tick the day on which they start.",
            "可以在午夜（00:00）结束，也可以跨夜，如 22:00 到 06:00。请勾选开始的那一天。",
          )}
        </small>
        <More
          title={t("Days with other hours, such as a short Saturday", "时间不同的日子，如周六半天")}
          actions={["hours"]}
          open={Boolean(hours?.otherHours)}
        >
          {WEEK.map((day) => {
            const own = hours?.otherHours?.find((other) => other.day === day);
            return (
              <div class="row">
                <Field
                  type="time"
                  name={`opens.${day}`}
                  label={t(`${dayName(day)} from`, `${dayName(day)}从`)}
                  value={own?.opens}
                />
                <Field
                  type="time"
                  name={`closes.${day}`}
                  label={t(`${dayName(day)} to`, `${dayName(day)}到`)}
                  value={own?.closes}
                />
              </div>
            );
          })}
          <small>
            {t(
              "Such a day takes the break only if work goes on after it.",
              "这些日子只有在休息后还要上班时，才计入休息时间。",
            )}
          </small>
        </More>
      </Form>
    </Card>
  );
}

function Holidays(): Html {
  const { holidays, makeUpDays } = currentVisit().merchant.settings;
  return (
    <Card
      title={t("Holidays", "节假日")}
      note={t(
        "One date or range a line, as 2027-10-01 ~ 2027-10-07.",
        "每行一个日期或一段日期，如 2027-10-01 ~ 2027-10-07。",
      )}
    >
      <Form action="holidays" submit={t("Save", "保存")} edits>
        <div class="columns">
          <TextArea name="holidays" label={t("Days off", "放假的日期")} value={writeDays(holidays).join("\n")} />
          <TextArea
            name="makeUpDays"
            label={t("Make-up working days", "调休上班的日期")}
            value={writeDays(makeUpDays).join("\n")}
          />
        </div>
      </Form>
    </Card>
  );
}
