import { PHASES } from "../../../../core/cases/phase.ts";
import { deskWords } from "../../../../core/wording/staff/desk.ts";
import { Field, Filter, Select } from "../../ui/forms.tsx";
import { Icon } from "../../ui/icons.tsx";
import { phaseLabel } from "../../ui/labels.tsx";
import { currentVisit, type Fields, type Html, siteLanguage, t } from "../../visit.ts";
import { Menu } from "../menu.tsx";
import { FILTERS, listAddress, listQuery } from "./addresses.ts";
import type { Listing } from "./listing.ts";

type Name = (typeof FILTERS)[number];
type Choices = Pick<Listing, "staff" | "companies">;
type Options = [value: string, label: string][];

function filtersOf({ staff, companies }: Choices): Record<Name, [label: string, options?: Options]> {
  return {
    company: [t("Account", "客户公司"), companies.map(({ id, name }) => [id, name])],
    assignee: [t("Assignee", "负责人"), staff.map(({ slackId, name }) => [slackId, name])],
    priority: [t("Priority", "优先级"), Object.entries(deskWords[siteLanguage()].priorities)],
    tag: [t("Tag", "标签")],
    phase: [t("Phase", "阶段"), PHASES.map((phase) => [phase, phaseLabel(phase)])],
    customer: [t("Customer", "客户")],
  };
}

export function FilterFields({ names, ...choices }: { names: readonly Name[] } & Choices): Html {
  const { query } = currentVisit();
  const filters = filtersOf(choices);
  const fields = names.map((name) => {
    const [label, options] = filters[name];
    const hint = name === "customer" ? t("A name, an e-mail or an id.", "名称、邮箱或编号。") : undefined;
    if (!options) return <Field name={name} label={label} value={query[name]} hint={hint} />;
    return <Select name={name} label={label} value={query[name]} options={[["", t("Any", "全部")], ...options]} />;
  });
  return <>{fields}</>;
}

const carried = (query: Fields): Html[] =>
  Object.entries(query).flatMap(([name, value]) => (value ? <input type="hidden" name={name} value={value} /> : []));

export function Filters(choices: Choices): Html {
  const { view, find } = listQuery();
  return (
    <Menu icon="filter" label={t("Filters", "筛选")} isIconOnly>
      <Filter submit={t("Apply", "应用")} to="/admin/cases">
        {carried({ view, find })}
        <FilterFields names={FILTERS} {...choices} />
      </Filter>
    </Menu>
  );
}

/** A search starts in all cases, and keeps the filters. */
export function Search(): Html {
  const { view: _view, page: _page, find, ...filters } = listQuery();
  const label = t("Search cases", "搜索会话");
  return (
    <search>
      <form method="get" action="/admin/cases" class="finder" aria-label={label}>
        <Icon name="search" />
        <input type="search" name="find" value={find} placeholder={label} aria-label={label} autocomplete="off" />
        {carried(filters)}
      </form>
    </search>
  );
}

/** Each is a link that takes it off. */
export function FiltersInUse(choices: Choices): Html {
  const { query } = currentVisit();
  const filters = { find: [t("Search", "搜索")] as const, ...filtersOf(choices) };
  const used = Object.entries(filters).filter(([name]) => query[name]);
  return (
    <p class="marks in-use">
      {used.map(([name, [label, options]]) => {
        const words = options?.find(([value]) => value === query[name])?.[1] ?? query[name];
        return (
          <a class="badge" href={listAddress({ [name]: undefined })}>
            <span class="unseen">{t("Remove", "移除")} </span>
            {t(`${label}: ${words}`, `${label}：${words}`)} <Icon name="cross" />
          </a>
        );
      })}
    </p>
  );
}
