import {
  addStaff,
  forgetFormerStaff,
  listFormerStaff,
  listStaff,
  removeStaff,
  type StaffMember,
  saveStaff,
} from "../../../core/merchants/staff.ts";
import { RIGHTS } from "../../../core/merchants/tables.ts";
import { formatMoney, parseMoney, toDecimal } from "../../../core/values/money.ts";
import { revokeSessions } from "../auth/auth.ts";
import { done, type Page } from "../routing.tsx";
import { colleagueIn, colleaguesInSlack, optionsOf } from "../settings/pickers.tsx";
import { Check, Field, Form, Select } from "../ui/forms.tsx";
import { actorNames, rightLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, More, Table } from "../ui/parts.tsx";
import { currentVisit, type Fields, type Html, t } from "../visit.ts";

export const staffPage: Page = {
  path: "/staff",
  rights: ["administer"],
  async show({ within }) {
    const [staff, former] = await within((tx) => Promise.all([listStaff(tx), listFormerStaff(tx)]));
    return (
      <Layout
        title={t("Staff", "员工")}
        lead={t(
          "Rights come from this list, never from being in the Slack workspace. Open a name to change them.",
          "权限只来自这份名单，与是否在 Slack 工作区无关。点姓名即可修改。",
        )}
      >
        <div class="card folds">
          {staff.map((member) => (
            <Member member={member} />
          ))}
        </div>
        <AddSomeone staff={staff} />
        <Former people={former} />
      </Layout>
    );
  },
  actions: {
    add: {
      async run(visit, { fields }) {
        const { id: slackId, name } = await colleagueIn(visit, fields.colleague, "colleague");
        await visit.within((tx) => addStaff(tx, visit.actor, { slackId, name, ...powersIn(fields) }));
        return done(`Added ${name}.`, `已添加 ${name}。`);
      },
    },
    save: {
      async run({ within, actor }, { fields }) {
        const { about, name = "" } = fields;
        await within((tx) =>
          (about ? saveStaff : addStaff)(tx, actor, {
            slackId: about ?? fields.slackId ?? "",
            name,
            ...powersIn(fields),
          }),
        );
        return about
          ? done(`Saved the rights of ${name}.`, `已保存 ${name} 的权限。`)
          : done(`Added ${name}.`, `已添加 ${name}。`);
      },
    },
    "sign-out": {
      run: ({ within, actor }, { fields: { about = "" } }) =>
        within(async (tx) => {
          await revokeSessions(tx, actor, about);
          const name = (await actorNames(tx))(about);
          return done(`Signed ${name} out everywhere.`, `已让 ${name} 在所有设备上退出。`);
        }),
    },
    remove: {
      run: ({ within, actor }, { fields: { about = "" } }) =>
        within(async (tx) => {
          await removeStaff(tx, actor, about);
          await revokeSessions(tx, actor, about);
          const name = (await actorNames(tx))(about);
          return done(`Removed ${name} from the staff.`, `已移除员工 ${name}。`);
        }),
    },
    forget: {
      async run({ within, actor }, { fields }) {
        await within((tx) => forgetFormerStaff(tx, actor, fields.about ?? ""));
        return done("The name is erased. Only the Slack id remains.", "姓名已删除，只保留 Slack 编号。");
      },
    },
  },
};

function Member({ member }: { member: StaffMember }): Html {
  const { slackId, name, rights, limitMinor } = member;
  const { merchant, returned } = currentVisit();
  const limit = limitMinor !== null && rights.includes("approve") && formatMoney(limitMinor, merchant.currency);
  return (
    <details open={returned?.fields.about === slackId}>
      <summary>
        <strong title={slackId}>{name}</strong>{" "}
        {rights.map((right) => (
          <>
            <Badge>{rightLabel(right)}</Badge>{" "}
          </>
        ))}
        {limit && <small>{t(`up to ${limit}`, `额度 ${limit}`)}</small>}
      </summary>
      <div class="stack">
        <MemberForm member={member} />
        <div class="row ruled">
          <Form
            action="sign-out"
            about={slackId}
            submit={t("Sign out everywhere", "在所有设备上退出")}
            tone="plain"
            confirm={t(`Sign ${name} out on every device?`, `让 ${name} 在所有设备上退出？`)}
          />
          <Form
            action="remove"
            about={slackId}
            submit={t("Remove", "移除")}
            tone="danger"
            confirm={t(
              `Remove ${name}? They lose every right and are signed out.`,
              `移除 ${name}？其所有权限将被收回，并立即退出登录。`,
            )}
          />
        </div>
      </div>
    </details>
  );
}

function Former({ people }: { people: { slackId: string; name: string }[] }): Html | null {
  if (people.length === 0) return null;
  return (
    <Card
      title={t("Former staff", "前员工")}
      note={t(
        "They have no rights. Their names are kept so that the audit log and old cases say who did what.",
        "他们没有任何权限。保留姓名是为了让审计日志和以往的会话写明操作人。",
      )}
    >
      <Table
        rows={people}
        empty=""
        columns={[
          [t("Name", "姓名"), ({ name }) => name],
          [
            "",
            ({ slackId, name }) => (
              <Form
                action="forget"
                about={slackId}
                submit={t("Erase the name", "删除姓名")}
                tone="danger"
                confirm={t(
                  `Erase the name ${name}? The log will show ${slackId} instead.`,
                  `删除姓名 ${name}？日志中将改为显示 ${slackId}。`,
                )}
              />
            ),
          ],
        ]}
      />
    </Card>
  );
}

async function AddSomeone({ staff }: { staff: StaffMember[] }): Promise<Html> {
  const { items, fault } = await colleaguesInSlack();
  const others = items.filter(({ id }) => !staff.some(({ slackId }) => slackId === id));
  const { returned } = currentVisit();
  return (
    <Card
      title={t("Add someone", "添加员工")}
      note={
        !fault &&
        others.length === 0 &&
        t("Everyone in your Slack workspace is on the list.", "Slack 工作区的所有成员都已在名单中。")
      }
    >
      {fault}
      {others.length > 0 && (
        <Form action="add" submit={t("Add", "添加")}>
          <div class="columns narrow">
            <Select name="colleague" label={t("A colleague", "同事")} options={optionsOf(others)} required />
          </div>
          <Powers />
        </Form>
      )}
      <More
        title={t("Someone whom Slack does not list, such as a guest", "Slack 未列出的人（如访客）")}
        open={returned?.action === "save" && !returned.fields.about}
      >
        <MemberForm />
      </More>
    </Card>
  );
}

function MemberForm({ member }: { member?: StaffMember }): Html {
  return (
    <Form
      action="save"
      about={member?.slackId}
      submit={member ? t("Save", "保存") : t("Add", "添加")}
      edits={Boolean(member)}
    >
      <div class="columns narrow">
        {!member && (
          <Field
            name="slackId"
            label={t("Slack member id", "Slack 用户编号")}
            hint={t(
              "In their Slack profile: ⋮, then “Copy member ID”.",
              "在对方的 Slack 个人资料中点 ⋮，选择“复制成员 ID”。",
            )}
            required
          />
        )}
        <Field name="name" label={t("Name", "姓名")} value={member?.name} required />
      </div>
      <Powers member={member} />
    </Form>
  );
}

function Powers({ member }: { member?: StaffMember }): Html {
  const { currency } = currentVisit().merchant;
  return (
    <>
      <div class="row">
        {RIGHTS.map((right) => (
          <Check name={right} label={rightLabel(right)} checked={member?.rights.includes(right)} />
        ))}
      </div>
      <div class="columns narrow">
        <Field
          name="limit"
          label={t(`Approval limit (${currency})`, `审批额度（${currency}）`)}
          value={typeof member?.limitMinor === "number" ? toDecimal(member.limitMinor, currency) : ""}
          hint={t(
            "For all of an order's refunds together. Empty means no limit.",
            "按一个订单的累计退款计算，留空表示不限。",
          )}
        />
      </div>
    </>
  );
}

function powersIn(fields: Fields): Pick<StaffMember, "rights" | "limitMinor"> {
  return {
    rights: RIGHTS.filter((right) => fields[right]),
    limitMinor: fields.limit ? parseMoney(fields.limit, currentVisit().merchant.currency) : null,
  };
}
