import type { Piece } from "../../../core/cases/search/highlights.ts";
import type { FoundCases } from "../../../core/reports/queue/search.ts";
import { COUNT_MAX } from "../../../core/reports/queue/views.ts";
import { currentVisit, type Html, t, withQuery } from "../visit.ts";

export function Match({ of }: { of: Piece[] }): Html {
  return <span class="match">{of.map(({ text, isHit }) => (isHit ? <mark>{text}</mark> : text))}</span>;
}

export function casesFound(total: number): string {
  if (total > COUNT_MAX) return t(`More than ${COUNT_MAX} cases`, `超过 ${COUNT_MAX} 个会话`);
  return t(total === 1 ? "1 case" : `${total} cases`, `${total} 个会话`);
}

/** How many cases match, and how many more the view leaves out, with the way to them. */
export function SearchTotal({ of: { total, leftOut } }: { of: Pick<FoundCases, "total" | "leftOut"> }): Html {
  const { closed, others, isPartial } = leftOut;
  const more = isPartial ? "+" : "";
  const parts = [
    closed > 0 && t(`${closed}${more} closed`, `${closed}${more} 个已关闭`),
    others > 0 && t(`${others}${more} in other views`, `${others}${more} 个在其他视图`),
  ].filter(Boolean);
  return (
    <p class="soft search-total" role="status">
      {casesFound(total)}
      {parts.length > 0 && (
        <>
          {t(`. Left out: ${parts.join(", ")}. `, `。未列出：${parts.join("，")}。`)}
          <a
            href={withQuery("/admin/cases", { ...currentVisit().query, view: "all", page: undefined, next: undefined })}
          >
            {t("Show all", "显示全部")}
          </a>
        </>
      )}
    </p>
  );
}
