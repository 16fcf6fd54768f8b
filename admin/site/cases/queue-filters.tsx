import { PHASES } from "../../../core/cases/phase.ts";
import type { StaffMember } from "../../../core/merchants/staff.ts";
import { deskWords } from "../../../core/wording/staff/desk.ts";
import { Field, Filter, Select } from "../ui/forms.tsx";
import { phaseLabel } from "../ui/labels.tsx";
import { currentVisit, type Html, siteLanguage, t, withQuery } from "../visit.ts";

export const FILTERS = ["phase", "customer", "assignee", "priority", "tag"];

const any = (): readonly [string, string] => ["", t("Any", "全部")];

export function PhaseAndCustomer(): Html {
  return (
    <>
      <Select
        name="phase"
        label={t("Phase", "阶段")}
        options={[any(), ...PHASES.map((each) => [each, phaseLabel(each)] as const)]}
      />
      <Field name="customer" label={t("Customer's name, e-mail or id", "客户名称、邮箱或编号")} />
    </>
  );
}

export function Filters({ staff, isOpen }: { staff: StaffMember[]; isOpen: boolean }): Html {
  const { path, query } = currentVisit();
  const kept = { view: query.view, find: query.find };
  return (
    <details open={isOpen}>
      <summary>{t("Filters", "筛选")}</summary>
      <Filter submit={t("Apply", "应用")}>
        {Object.entries(kept).map(([name, value]) => value && <input type="hidden" name={name} value={value} />)}
        <Select
          name="assignee"
          label={t("Assignee", "负责人")}
          options={[any(), ...staff.map(({ slackId, name }) => [slackId, name] as const)]}
        />
        <Select
          name="priority"
          label={t("Priority", "优先级")}
          options={[any(), ...Object.entries(deskWords[siteLanguage()].priorities)]}
        />
        <Field name="tag" label={t("Tag", "标签")} />
        <PhaseAndCustomer />
      </Filter>
      {isOpen && <a href={withQuery(path, kept)}>{t("Clear the filters", "清除筛选")}</a>}
    </details>
  );
}
