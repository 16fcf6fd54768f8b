import { DECIDING_RIGHTS } from "../../../core/actions/verbs.ts";
import { RIGHTS, type Right } from "../../../core/merchants/tables.ts";
import { WAITING_MAX } from "../../../core/reports/counts.ts";
import { currentVisit, type Html, may, t } from "../visit.ts";
import { Icon, type IconName } from "./icons.tsx";

/** A tab is current on its own page, on those beneath it, and on those beneath any of `also`. */
type Tab = [to: string, label: string, rights: readonly Right[], ...also: string[]];

interface Group {
  label: string;
  icon: IconName;
  count?: number | false;
  tabs: Tab[];
  /** Many tabs stand in a column where there is room, under these, each named by its first tab. */
  headings?: Record<string, string>;
}

function allGroups(): Group[] {
  const { waiting } = currentVisit();
  const reads: Right[] = ["read_cases"];
  const admin: Right[] = ["administer"];
  const either = [...reads, ...admin];
  return [
    { label: t("Overview", "概览"), icon: "home", tabs: [["", t("Overview", "概览"), RIGHTS]] },
    {
      label: t("Inbox", "收件箱"),
      icon: "inbox",
      count: may("read_cases") && waiting.cases,
      tabs: [
        ["/cases?view=open", t("Cases", "会话"), ["read_cases", "read_traces"]],
        ["/saved-replies", t("Saved replies", "常用回复"), reads],
      ],
    },
    {
      label: t("Requests", "申请"),
      icon: "approval",
      count: waiting.requests,
      tabs: [
        ["/actions", t("All requests", "全部申请"), ["read_cases", ...DECIDING_RIGHTS], "/refunds"],
        ["/returns", t("Awaited returns", "待收退货"), reads],
        ["/statement", t("Statement", "对账单"), ["read_cases", "approve"]],
      ],
    },
    {
      label: t("Accounts", "客户"),
      icon: "company",
      tabs: [
        ["/companies", t("Companies", "公司"), either],
        ["/connect", t("Connect channels", "绑定频道"), admin],
        ["/customers", t("Customers", "客户"), either, "/people"],
        ["/notices", t("Notices", "群发通知"), admin],
        ["/data-requests", t("Data requests", "个人数据申请"), admin],
      ],
    },
    {
      label: t("Orders", "订单"),
      icon: "parcel",
      tabs: [
        ["/orders", t("Orders", "订单"), reads],
        ["/catalogue", t("Catalogue", "商品目录"), either],
        ["/import", t("Import", "导入"), admin],
      ],
    },
    {
      label: t("Policies", "政策"),
      icon: "book",
      tabs: [
        ["/policies", t("Policies", "政策"), ["edit_policy"], "/revisions", "/drafts"],
        ["/procedures", t("Procedures", "处理流程"), ["edit_policy"]],
        ["/look-up", t("Look up policy", "查政策"), RIGHTS],
      ],
    },
    {
      label: t("Reports", "报表"),
      icon: "chart",
      tabs: [
        ["/reports", t("Figures", "数据"), reads],
        ["/reports/answers", t("Answers to review", "待复查的回答"), reads],
      ],
    },
    {
      label: t("Settings", "设置"),
      icon: "sliders",
      headings: {
        "/settings": t("Workspace", "工作区"),
        "/settings/hours": t("Service", "服务"),
        "/settings/payments": t("Connections", "对接"),
        "/retention": t("Oversight", "监管"),
      },
      tabs: [
        ["/settings", t("General", "常规"), admin],
        ["/settings/channels", t("Channels", "频道"), admin],
        ["/staff", t("Staff", "员工"), admin],
        ["/setup", t("Set-up", "初始设置"), admin],
        ["/settings/hours", t("Hours", "工作时间"), admin],
        ["/settings/targets", t("Targets", "服务时限"), admin],
        ["/settings/routing", t("Routing", "分派"), admin],
        ["/settings/limits", t("Limits", "限额"), admin],
        ["/settings/payments", t("Payments", "支付"), admin],
        ["/settings/shopify", "Shopify", admin],
        ["/settings/api", t("API keys", "API 密钥"), admin],
        ["/settings/webhooks", t("Webhooks", "Webhook"), admin],
        ["/retention", t("Retention", "数据保留"), admin],
        ["/audit", t("Audit log", "审计日志"), admin],
        ["/operations", t("Operations", "运行状况"), admin],
      ],
    },
  ];
}

/** The groups that this person may open, and the tab whose address says most of the page's own. */
function whereabouts(): { groups: Group[]; group?: Group; tab?: Tab } {
  const groups = allGroups()
    .map((group) => ({ ...group, tabs: group.tabs.filter(([, , rights]) => may(...rights)) }))
    .filter(({ tabs }) => tabs.length > 0);
  const here = currentVisit().path.replace("/admin", "");
  const holdsPage = (to: string): boolean => here === to || (to !== "" && here.startsWith(`${to}/`));
  const [tab] = groups
    .flatMap(({ tabs }) => tabs)
    .filter(([to, , , ...also]) => [to.replace(/\?.*/, ""), ...also].some(holdsPage))
    .sort(([one], [other]) => other.length - one.length);
  return { groups, group: tab && groups.find(({ tabs }) => tabs.includes(tab)), tab };
}

export function Groups(): Html {
  const { groups, group } = whereabouts();
  return (
    <nav class="groups" aria-label={t("Sections", "栏目")} data-live="groups">
      {groups.map((each) => (
        <a href={`/admin${each.tabs[0]?.[0]}`} aria-current={each === group ? "true" : undefined}>
          <Icon name={each.icon} />
          {each.label}{" "}
          {each.count ? <span class="tally">{each.count > WAITING_MAX ? `${WAITING_MAX}+` : each.count}</span> : null}
        </a>
      ))}
    </nav>
  );
}

/** On a phone, more than these fold into a menu. */
const TABS_IN_A_ROW = 3;

export function Tabs(): Html | null {
  const { group, tab } = whereabouts();
  // A step of the set-up has its own list beside it.
  if (!group || group.tabs.length < 2 || currentVisit().path.startsWith("/admin/setup/")) return null;
  const links = group.tabs.map((each) => (
    <>
      {group.headings?.[each[0]] && <small>{group.headings[each[0]]}</small>}
      <a href={`/admin${each[0]}`} aria-current={each === tab ? "page" : undefined}>
        {each[1]}
      </a>
    </>
  ));
  if (group.tabs.length <= TABS_IN_A_ROW)
    return (
      <nav class="tabs" aria-label={group.label}>
        {links}
      </nav>
    );
  return (
    <nav class={group.headings ? "tabs many" : "tabs"} aria-label={group.label}>
      <button type="button" class="ghost" popovertarget="tabs">
        {group.label} › {tab?.[1]} <Icon name="down" />
      </button>
      <div id="tabs" popover="auto">
        {links}
      </div>
    </nav>
  );
}
