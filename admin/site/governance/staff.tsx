import { addStaff, listStaff, removeStaff, type StaffMember, saveStaff } from "../../../core/merchants/staff.ts";
import { RIGHTS } from "../../../core/merchants/tables.ts";
import { formatMoney, parseMoney, toDecimal } from "../../../core/values/money.ts";
import { revokeSessions } from "../auth/auth.ts";
import type { Page } from "../routing.tsx";
import { Check, Field, Form } from "../ui/forms.tsx";
import { rightLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";

export const staffPage: Page = {
  path: "/staff",
  rights: ["administer"],
  show: async ({ within }) => (
    <Layout
      title={t("Staff", "员工")}
      lead={t(
        "Rights come from this list, never from being in the Slack workspace. Open a name to change them.",
        "权限只来自这份名单，与是否在 Slack 工作区无关。点姓名即可修改。",
      )}
    >
      {(await within(listStaff)).map((member) => (
        <Member member={member} />
      ))}
      <Card title={t("Add someone", "添加员工")}>
        <MemberForm />
      </Card>
    </Layout>
  ),
  actions: {
    save: {
      run: ({ within, actor, merchant }, { fields }) =>
        within((tx) =>
          (fields.about ? saveStaff : addStaff)(tx, actor, {
            slackId: fields.about ?? fields.slackId ?? "",
            name: fields.name ?? "",
            rights: RIGHTS.filter((right) => fields[right]),
            limitMinor: fields.limit ? parseMoney(fields.limit, merchant.currency) : null,
          }),
        ),
    },
    "sign-out": {
      run: ({ within, actor }, { fields }) => within((tx) => revokeSessions(tx, actor, fields.about ?? "")),
    },
    remove: {
      run: ({ within, actor }, { fields: { about = "" } }) =>
        within(async (tx) => {
          await removeStaff(tx, actor, about);
          await revokeSessions(tx, actor, about);
        }),
    },
  },
};

function Member({ member }: { member: StaffMember }): Html {
  const { slackId, name, rights, limitMinor } = member;
  const { merchant, returned } = currentVisit();
  const limit = limitMinor !== null && rights.includes("approve") && formatMoney(limitMinor, merchant.currency);
  return (
    <details class="card" open={returned?.fields.about === slackId}>
      <summary>
        <strong>{name}</strong> <small>{slackId}</small>{" "}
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

function MemberForm({ member }: { member?: StaffMember }): Html {
  const { currency } = currentVisit().merchant;
  const limit = typeof member?.limitMinor === "number" ? toDecimal(member.limitMinor, currency) : "";
  return (
    <Form
      action="save"
      about={member?.slackId}
      submit={member ? t("Save", "保存") : t("Add", "添加")}
      edits={Boolean(member)}
    >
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
      <div class="row">
        {RIGHTS.map((right) => (
          <Check name={right} label={rightLabel(right)} checked={member?.rights.includes(right)} />
        ))}
      </div>
      <Field
        name="limit"
        label={`${t("Approval limit", "审批额度")} (${currency})`}
        value={limit}
        hint={t(
          "For all of an order's refunds together. Empty means no limit.",
          "按一个订单的累计退款计算，留空表示不限。",
        )}
      />
    </Form>
  );
}
