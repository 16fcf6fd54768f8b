import { nameOfStaff } from "../../../core/cases/desk/assignment.ts";
import { findCompany } from "../../../core/customers/companies/lookups.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import type { Selection } from "../../../core/reports/period/cases-behind.ts";
import { DIMENSIONS, type Dimension, NONE, periodOf, type Scope } from "../../../core/reports/period/period.ts";
import type { Group } from "../../../core/reports/period/summary.ts";
import { type Day, dayOf } from "../../../core/values/dates.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { dayIn } from "../ui/forms.tsx";
import { topicLabel } from "../ui/labels.tsx";
import { currentVisit, siteLanguage, t, withQuery } from "../visit.ts";

export function today(): Day {
  const { store, merchant } = currentVisit();
  return dayOf(store.clock(), merchant.timeZone);
}

/** What the address asks for. Dates that cannot be read give the usual period, and a fault to show. */
export function scopeAsked(): { scope: Scope; fault?: string } {
  const { from, to, topic, company, staff } = currentVisit().query;
  try {
    const period = periodOf({ from: from && dayIn(from), to: to && dayIn(to) }, today());
    return { scope: { ...period, topic, company, staff } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { scope: { ...periodOf({}, today()), topic, company, staff }, fault: error.in(siteLanguage()) };
  }
}

export function reportAddress(scope: Scope, page: string = ""): string {
  return withQuery(`/admin/reports${page}`, { ...scope });
}

export function casesAddress(scope: Scope, selection: Selection): string {
  const chosen = Object.fromEntries(Object.entries(selection).map(([name, value]) => [name, value?.toString()]));
  return withQuery("/admin/reports/cases", { ...scope, ...chosen });
}

export function periodLabel({ from, to }: Scope): string {
  return from === to ? from : t(`${from} to ${to}`, `${from} 至 ${to}`);
}

export function dimensionLabel(by: Dimension): string {
  return { topic: t("Topic", "主题"), company: t("Company", "公司"), staff: t("Staff member", "员工") }[by];
}

export function groupLabel(by: Dimension, { key, name }: Pick<Group, "key" | "name">): string {
  if (by === "topic") return topicLabel(key);
  if (key !== NONE) return name ?? key;
  return by === "company" ? t("No company", "不属于公司") : t("Nobody", "无人接手");
}

/** What a scope is narrowed to, in words. */
export async function narrowingsOf(tx: Tx, scope: Scope): Promise<{ by: Dimension; label: string }[]> {
  const names = {
    topic: null,
    company: (scope.company && (await findCompany(tx, scope.company))?.name) ?? null,
    staff: (scope.staff && (await nameOfStaff(tx, scope.staff))) ?? null,
  };
  return DIMENSIONS.flatMap((by) => {
    const key = scope[by];
    return key ? { by, label: `${dimensionLabel(by)}${t(": ", "：")}${groupLabel(by, { key, name: names[by] })}` } : [];
  });
}
