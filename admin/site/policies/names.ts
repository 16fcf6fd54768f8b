import type { Revision } from "../../../core/policies/tables.ts";
import { inLanguage } from "../../../core/values/language.ts";
import { siteLanguage, t } from "../visit.ts";

export function titleOf({ document, policyId }: Revision): string {
  return inLanguage(document.title, siteLanguage()) ?? policyId;
}

export function revisionLabel({ number }: Pick<Revision, "number">): string {
  return t(`Revision ${number}`, `第 ${number} 版`);
}
