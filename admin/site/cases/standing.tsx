import type { Tagged } from "../../../core/cases/desk/tags.ts";
import type { Case } from "../../../core/cases/tables.ts";
import { accountOfWriter, isStranger, nameOfWriter, type Writer } from "../../../core/customers/writers.ts";
import { DUE_SOON_HOURS } from "../../../core/reports/queue/views.ts";
import { DAY_MS, formatTime, HOUR_MS, MINUTE_MS } from "../../../core/values/dates.ts";
import { deskWords } from "../../../core/wording/staff/desk.ts";
import { looseEndWords } from "../../../core/wording/staff/loose-ends.ts";
import { phaseLabel } from "../ui/labels.tsx";
import { Badge, type Tone } from "../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t, withQuery } from "../visit.ts";

const msUntil = (at: Date): number => Number(at) - Number(currentVisit().store.clock());

function spanOf(ms: number): string {
  const [days, hours, minutes] = [ms / DAY_MS, ms / HOUR_MS, Math.max(1, ms / MINUTE_MS)].map(Math.round);
  if (ms >= 2 * DAY_MS) return t(`${days} days`, `${days} 天`);
  return ms >= 1.5 * HOUR_MS ? t(`${hours} h`, `${hours} 小时`) : t(`${minutes} min`, `${minutes} 分钟`);
}

/** "5 min ago", or briefly "5 min", or "in 2 h", with the exact time to hand. */
export function Relative({ at, isBrief }: { at: Date; isBrief?: boolean }): Html {
  const ms = msUntil(at);
  const span = spanOf(Math.abs(ms));
  const past = ms > -MINUTE_MS ? t("just now", "刚刚") : isBrief ? span : t(`${span} ago`, `${span}前`);
  return (
    <time datetime={at.toISOString()} title={formatTime(at, currentVisit().merchant.timeZone)}>
      {ms > 0 ? t(`in ${span}`, `${span}后`) : past}
    </time>
  );
}

export function DueBadge({ of: { dueAt }, ifSoon }: { of: Case; ifSoon?: boolean }): Html | null {
  if (!dueAt) return null;
  const ms = msUntil(dueAt);
  const isSoon = ms <= DUE_SOON_HOURS * HOUR_MS;
  if (ifSoon && !isSoon) return null;
  const span = spanOf(Math.abs(ms));
  if (ms <= 0) return <Badge tone="bad">{t(`${span} late`, `已超时 ${span}`)}</Badge>;
  return <Badge tone={isSoon ? "waiting" : "quiet"}>{t(`Due in ${span}`, `${span}后到期`)}</Badge>;
}

/** Whose turn it is, and the moment that goes with that. */
export function turnOf(found: Case): { label: string; tone: Tone; at: Date } {
  const { snoozedUntil, awaitsStaffSince, awaitsCustomerSince, phase, activeAt } = found;
  if (snoozedUntil) return { label: t("Snoozed", "已暂缓"), tone: "quiet", at: snoozedUntil };
  if (awaitsStaffSince) return { label: t("Needs a reply", "待回复"), tone: "waiting", at: awaitsStaffSince };
  if (awaitsCustomerSince)
    return { label: t("Waiting on the customer", "等待客户"), tone: "good", at: awaitsCustomerSince };
  if (found.looseAt && found.looseEnd)
    return {
      label: looseEndWords[siteLanguage()].kinds[found.looseEnd],
      tone: "waiting",
      at: found.answeredAt ?? activeAt,
    };
  return { label: phaseLabel(phase), tone: "quiet", at: activeAt };
}

/** The priority, unless it is the usual one, and the tags. */
export function Marks({ of: { priority, tags }, isBrief }: { of: Tagged; isBrief?: boolean }): Html {
  const tone = ({ urgent: "bad", high: "waiting", normal: "quiet", low: "quiet" } as const)[priority];
  const name = deskWords[siteLanguage()].priorities[priority];
  return (
    <>
      {priority !== "normal" && (
        <Badge tone={tone}>
          {priority === "urgent" ? name : t(isBrief ? name : `${name} priority`, `${name}优先级`)}
        </Badge>
      )}
      {tags.map((tag) =>
        isBrief ? (
          <Badge>{`#${tag}`}</Badge>
        ) : (
          <a class="badge" href={withQuery("/admin/cases", { tag })}>
            {`#${tag}`}
          </a>
        ),
      )}
    </>
  );
}

/** A stranger chose their own name, so it never stands without a warning. */
export function Who({ of }: { of: Writer }): Html {
  const account = isStranger(of) ? t("Not linked", "未关联") : accountOfWriter(of);
  return (
    <span class="named">
      <strong class="one-line">{nameOfWriter(of)}</strong> {account && <span class="one-line soft">{account}</span>}
    </span>
  );
}
