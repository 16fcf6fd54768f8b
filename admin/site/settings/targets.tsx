import { listAssignable } from "../../../core/cases/desk/assignment.ts";
import { type Company, findCompany, listCompanies } from "../../../core/customers/companies/lookups.ts";
import { changeSettings, currentMerchant } from "../../../core/merchants/merchants.ts";
import type { StaffMember } from "../../../core/merchants/staff.ts";
import type { Targets } from "../../../core/merchants/targets.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { PRIORITIES } from "../../../core/values/priority.ts";
import { TARGET_KINDS } from "../../../core/values/targets.ts";
import { deskWords } from "../../../core/wording/staff/desk.ts";
import { targetWords } from "../../../core/wording/targets.ts";
import type { Page } from "../routing.tsx";
import { daysIn, writeDays } from "../ui/day-lists.ts";
import { minutesIn, writeMinutes } from "../ui/durations.ts";
import { Check, Field, Form, Select, TextArea, wholeNumberIn } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, More } from "../ui/parts.tsx";
import { currentVisit, type Fields, type Html, siteLanguage, t } from "../visit.ts";
import { describeHours } from "./hours.tsx";
import { Routes, saveRoutes } from "./routes.tsx";

const silenceLabels = () => ({
  nudgeDays: t("Days until a silent customer is nudged", "客户多少天未回复后提醒"),
  closeDays: t("Further days until the case closes", "提醒后再过多少天关闭会话"),
});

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
        <Companies companies={await listCompanies(tx)} />
        <Routes staff={await listAssignable(tx)} />
        <Holidays />
        <Chasing staff={await listAssignable(tx)} />
      </Layout>
    )),
  actions: {
    save: {
      run: ({ within, actor }, { fields }) => within((tx) => changeSettings(tx, actor, { targets: targetsIn(fields) })),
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
        }),
    },
    remove: {
      run: ({ within, actor }, { fields }) =>
        within(async (tx) => {
          const { companyTargets } = (await currentMerchant(tx)).settings;
          await changeSettings(tx, actor, {
            companyTargets: companyTargets.filter(({ companyId }) => companyId !== fields.about),
          });
        }),
    },
    routes: saveRoutes,
    holidays: {
      run({ within, actor }, { fields }) {
        const [holidays, makeUpDays] = [daysIn(fields.holidays, "holidays"), daysIn(fields.makeUpDays, "makeUpDays")];
        const both = makeUpDays.find((day) => holidays.includes(day));
        if (both) throw new InputError(`${both} is a holiday too.`, `${both} 同时被列为节假日。`).on("makeUpDays");
        return within((tx) => changeSettings(tx, actor, { holidays, makeUpDays }));
      },
    },
    chasing: {
      run: ({ within, actor }, { fields }) =>
        within(async (tx) => {
          const days = (name: "nudgeDays" | "closeDays"): number | null =>
            fields[name] ? wholeNumberIn(fields[name], silenceLabels()[name], 1, 90) : null;
          const escalateTo = (await listAssignable(tx))
            .map(({ slackId }) => slackId)
            .filter((id) => fields[`to.${id}`]);
          await changeSettings(tx, actor, { escalateTo, nudgeDays: days("nudgeDays"), closeDays: days("closeDays") });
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
      <a href="/admin/settings">{t("Set the hours", "设置工作时间")}</a>
    </>
  );
}

function Grid({ targets }: { targets?: Targets }): Html {
  const language = siteLanguage();
  return (
    <>
      {PRIORITIES.toReversed().map((priority) => (
        <fieldset class="thirds">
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

function Companies({ companies }: { companies: Company[] }): Html {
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

function Chasing({ staff }: { staff: StaffMember[] }): Html {
  const { settings } = currentVisit().merchant;
  return (
    <Card
      title={t("When someone is kept waiting", "提醒与升级")}
      note={t(
        "The owner is warned under the triage card when a quarter of the time is left.",
        "时限还剩四分之一时，会在人工处理卡片下提醒负责人。",
      )}
    >
      <Form action="chasing" submit={t("Save", "保存")} edits>
        <fieldset class="row">
          <legend>{t("Escalate a missed target to", "超时后升级给")}</legend>
          {staff.map(({ slackId, name }) => (
            <Check name={`to.${slackId}`} label={name} checked={settings.escalateTo.includes(slackId)} />
          ))}
        </fieldset>
        <small>
          {t(
            "With nobody ticked, it goes to the admins. They are also warned of cases that nobody has claimed.",
            "不勾选任何人则升级给管理员。无人认领的会话即将超时，也会提醒他们。",
          )}
        </small>
        <div class="columns narrow ruled">
          {(["nudgeDays", "closeDays"] as const).map((name) => (
            <Field type="number" name={name} label={silenceLabels()[name]} value={settings[name]} />
          ))}
        </div>
        <small>
          {t(
            "Empty means never. A case is not nudged or closed while a refund or change is unfinished.",
            "留空表示不提醒或不关闭。退款或变更尚未办结的会话不会被提醒或关闭。",
          )}
        </small>
      </Form>
    </Card>
  );
}
