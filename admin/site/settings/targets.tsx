import { type Company, findCompany, namesOfCompanies } from "../../../core/customers/companies/lookups.ts";
import { changeSettings, currentMerchant } from "../../../core/merchants/merchants.ts";
import type { Targets } from "../../../core/merchants/targets.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { PRIORITIES } from "../../../core/values/priority.ts";
import { TARGET_KINDS } from "../../../core/values/targets.ts";
import { deskWords } from "../../../core/wording/staff/desk.ts";
import { targetWords } from "../../../core/wording/targets.ts";
import { done, type Page } from "../routing.tsx";
import { minutesIn, writeMinutes } from "../ui/durations.ts";
import { Field, Form, Select } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, More } from "../ui/parts.tsx";
import { currentVisit, type Fields, type Html, siteLanguage, t } from "../visit.ts";
import { describeHours } from "./hours.tsx";

export const targetsPage: Page = {
  path: "/settings/targets",
  rights: ["administer"],
  show: ({ within, merchant }) =>
    within(async (tx) => (
      <Layout
        title={t("Targets", "服务时限")}
        lead={t(
          "How soon staff should answer and resolve a case that is handed to them. Changes apply to open cases too.",
          "转人工后，员工应在多久之内回复并解决。修改同样适用于处理中的会话。",
        )}
      >
        <Card title={t("By priority", "按优先级")} note={<HoursNote />}>
          <Form action="save" submit={t("Save", "保存")} edits>
            <Grid targets={merchant.settings.targets} />
            <small>
              {t(
                "Write 30 min or 4 h. Empty means no target. Resolution pauses while a case waits on the customer.",
                "可填写“30 分钟”“4 小时”或 30 min、4 h，留空表示不设时限。等待客户回复期间，解决时限暂停计时。",
              )}
            </small>
          </Form>
        </Card>
        <Companies companies={await namesOfCompanies(tx)} />
      </Layout>
    )),
  actions: {
    save: {
      async run({ within, actor }, { fields }) {
        await within((tx) => changeSettings(tx, actor, { targets: targetsIn(fields) }));
        return done("Saved the targets. They apply to open cases too.", "已保存服务时限，处理中的会话同样适用。");
      },
    },
    company: {
      run: ({ within, actor }, { fields }) =>
        within(async (tx) => {
          const companyId = fields.about ?? fields.company ?? "";
          const others = await otherCompanyTargets(tx, companyId, { isNew: !fields.about });
          const targets = targetsIn(fields);
          if (Object.values(targets).every((row) => Object.values(row).every((minutes) => minutes === null)))
            throw new InputError("Fill in at least one target.", "请至少填写一项时限。");
          await changeSettings(tx, actor, { companyTargets: [...others, { companyId, targets }] });
          return done("Saved the company's own targets.", "已保存该公司的单独时限。");
        }),
    },
    remove: {
      run: ({ within, actor }, { fields }) =>
        within(async (tx) => {
          const { companyTargets } = (await currentMerchant(tx)).settings;
          await changeSettings(tx, actor, {
            companyTargets: companyTargets.filter(({ companyId }) => companyId !== fields.about),
          });
          return done("The company is back on the usual targets.", "该公司已恢复使用通用时限。");
        }),
    },
  },
};

function targetsIn(fields: Fields): Targets {
  const row = (priority: string) =>
    Object.fromEntries(
      TARGET_KINDS.map((kind) => [kind, minutesIn(fields[`${priority}.${kind}`], `${priority}.${kind}`)]),
    );
  return Object.fromEntries(PRIORITIES.map((priority) => [priority, row(priority)])) as Targets;
}

async function otherCompanyTargets(tx: Tx, id: string, { isNew }: { isNew: boolean }) {
  const company = await findCompany(tx, id);
  if (!company) throw new InputError("Choose one of your companies.", "请选择一家现有的公司。").on("company");
  const { companyTargets } = (await currentMerchant(tx)).settings;
  const others = companyTargets.filter(({ companyId }) => companyId !== id);
  if (isNew && others.length < companyTargets.length)
    throw new InputError(`${company.name} has its own targets already.`, `${company.name} 已有单独的时限。`).on(
      "company",
    );
  return others;
}

function HoursNote(): Html {
  const { settings, timeZone } = currentVisit().merchant;
  const hours = settings.businessHours && describeHours(settings.businessHours);
  return (
    <>
      {hours
        ? t(`Counted in business hours (${hours}, ${timeZone}). `, `只计工作时间（${hours}，${timeZone}）。`)
        : t("No business hours are set, so nights and weekends count. ", "尚未设置工作时间，夜间和周末也会计时。")}
      <a href="/admin/settings/hours">{t("Set the hours", "设置工作时间")}</a>
    </>
  );
}

function Grid({ targets }: { targets?: Targets }): Html {
  const language = siteLanguage();
  return (
    <>
      {PRIORITIES.toReversed().map((priority) => (
        <fieldset class="lined">
          <legend>{deskWords[language].priorities[priority]}</legend>
          {TARGET_KINDS.map((kind) => (
            <Field
              name={`${priority}.${kind}`}
              label={targetWords[language].kinds[kind]}
              value={writeMinutes(targets?.[priority][kind] ?? 0, ["h", "min"])}
            />
          ))}
        </fieldset>
      ))}
    </>
  );
}

function Companies({ companies }: { companies: Pick<Company, "id" | "name">[] }): Html {
  const { merchant, returned } = currentVisit();
  const ownOf = (id: string) => merchant.settings.companyTargets.find(({ companyId }) => companyId === id)?.targets;
  const others = companies.filter(({ id }) => !ownOf(id));
  const openIf = (about?: string): string[] => (returned?.fields.about === about ? ["company"] : []);
  return (
    <Card
      title={t("By company", "按公司")}
      note={t(
        "A company can have its own targets. Those left empty follow the ones above.",
        "可以为某家公司单独设置时限，留空的项沿用上面的设置。",
      )}
    >
      {companies.length === 0 && <p class="empty">{t("There are no companies yet.", "还没有公司。")}</p>}
      {companies
        .filter(({ id }) => ownOf(id))
        .map(({ id, name }) => (
          <More title={name} actions={openIf(id)}>
            <Form action="company" about={id} submit={t("Save", "保存")} edits>
              <Grid targets={ownOf(id)} />
            </Form>
            <Form
              action="remove"
              about={id}
              submit={t("Remove", "移除")}
              tone="danger"
              confirm={t(`Put ${name} back on the usual targets?`, `让 ${name} 恢复使用通用时限？`)}
            />
          </More>
        ))}
      {others.length > 0 && (
        <More title={t("Add a company", "添加公司")} actions={openIf()}>
          <Form action="company" submit={t("Add", "添加")}>
            <Select name="company" label={t("Company", "公司")} options={others.map(({ id, name }) => [id, name])} />
            <Grid />
          </Form>
        </More>
      )}
    </Card>
  );
}
