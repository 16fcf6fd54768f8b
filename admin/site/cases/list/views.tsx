import { COUNT_MAX, DUE_SOON_HOURS, VIEWS, type View } from "../../../../core/reports/queue/views.ts";
import { looseEndWords } from "../../../../core/wording/staff/loose-ends.ts";
import { type Html, siteLanguage, t } from "../../visit.ts";
import { Menu } from "../menu.tsx";
import { listAddress, viewShown } from "./addresses.ts";
import type { Listing } from "./listing.ts";

const IN_SIGHT = 3;

export function wordsOf(view: View): { name: string; empty: string } {
  const [name, empty] = {
    open: [t("Open", "处理中"), t("Nobody is waiting for staff.", "没有需要人工处理的会话。")],
    mine: [t("Mine", "我的"), t("Nothing is assigned to you.", "没有分配给您的会话。")],
    unassigned: [t("Unassigned", "未分配"), t("Every case has someone.", "所有会话都有人负责。")],
    due: [
      t("Due soon", "即将到期"),
      t(`Nothing is late, or due within ${DUE_SOON_HOURS} hours.`, `没有已超时或 ${DUE_SOON_HOURS} 小时内到期的会话。`),
    ],
    waiting: [t("Waiting on the customer", "等待客户"), t("No case waits on a customer.", "没有等待客户回复的会话。")],
    snoozed: [t("Snoozed", "已暂缓"), t("Nothing is snoozed.", "没有暂缓的会话。")],
    loose: [looseEndWords[siteLanguage()].title, looseEndWords[siteLanguage()].none],
    passed: [t("Passed over", "已略过"), t("The agent has passed nothing over.", "助手没有略过任何消息。")],
    all: [t("All cases", "全部会话"), t("No cases here.", "这里没有会话。")],
  }[view] as [string, string];
  return { name, empty };
}

export function Views({ counts }: Pick<Listing, "counts">): Html {
  const links = VIEWS.map((view, place) => {
    const count = counts[view];
    return (
      <a href={listAddress({ view })} aria-current={view === viewShown() ? "page" : undefined} data-key={place + 1}>
        {wordsOf(view).name}{" "}
        {count !== undefined && <span class="count">{count > COUNT_MAX ? `${COUNT_MAX}+` : String(count)}</span>}
      </a>
    );
  });
  // Loose ends are in no view that is in sight, and must not be forgotten.
  const loose = counts.loose ? t(`, ${counts.loose} loose ends`, `，${counts.loose} 个未了事项`) : "";
  return (
    <nav class="views" aria-label={t("Views", "视图")} data-live="views">
      {links.slice(0, IN_SIGHT)}
      <Menu icon="more" label={t("More views", "更多视图") + loose} isMarked={Boolean(loose)} isIconOnly>
        {links.slice(IN_SIGHT)}
      </Menu>
    </nav>
  );
}
