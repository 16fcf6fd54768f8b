import type { Child } from "hono/jsx";
import { z } from "zod";
import { DECIDING_RIGHTS } from "../../../core/actions/verbs.ts";
import { addStaff, FIRST_ADMIN, removeStaff, saveStaff } from "../../../core/merchants/staff.ts";
import { RIGHTS, type Right } from "../../../core/merchants/tables.ts";
import type { SetUpSoFar } from "../../../core/reports/set-up.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { moveSessions } from "../auth/auth.ts";
import { done } from "../routing.tsx";
import { colleagueIn, optionsOf } from "../settings/pickers.tsx";
import { StaffChannels, saveStaffChannels } from "../settings/staff-channels.tsx";
import { Form, Select } from "../ui/forms.tsx";
import { rightLabel } from "../ui/labels.tsx";
import { Badge, Card, Table } from "../ui/parts.tsx";
import { t, type Visit } from "../visit.ts";
import { Holds, NeedsSlack, stepPage, unlessSlackFails } from "./frame.tsx";
import { isSlackConnected } from "./steps.ts";

const roleSchema = z.object({ role: z.enum(["support", "approver", "admin"]) });

const RIGHTS_OF: Record<z.infer<typeof roleSchema>["role"], Right[]> = {
  support: ["read_cases"],
  approver: ["read_cases", ...DECIDING_RIGHTS],
  admin: [...RIGHTS],
};

export const staffStep = stepPage(
  "staff",
  (visit, soFar) => (isSlackConnected(soFar) ? unlessSlackFails(pickers(visit, soFar)) : <NeedsSlack />),
  {
    me: {
      async run(visit, { fields }) {
        const { within, actor, member } = visit;
        if (member.slackId !== FIRST_ADMIN)
          throw new InputError(`You are already signed in as ${member.name}.`, `您已经以 ${member.name} 的身份登录。`);
        const { id: slackId, name } = await colleagueIn(visit, fields.me, "me");
        await within(async (tx) => {
          await saveStaff(tx, actor, { slackId, name, rights: RIGHTS_OF.admin });
          await removeStaff(tx, `staff:${slackId}`, FIRST_ADMIN);
          await moveSessions(tx, FIRST_ADMIN, slackId);
        });
        return done(`You are now signed in as ${name}.`, `您现在以 ${name} 的身份登录。`);
      },
    },
    add: {
      async run(visit, { fields }) {
        const { role } = parseInput(roleSchema, fields);
        const { id: slackId, name } = await colleagueIn(visit, fields.slackId, "slackId");
        await visit.within((tx) => addStaff(tx, visit.actor, { slackId, name, rights: RIGHTS_OF[role] }));
        return done(`Added ${name}.`, `已添加 ${name}。`);
      },
    },
    channels: saveStaffChannels,
  },
);

async function pickers({ slackAccess, merchant, member }: Visit, { staff }: SetUpSoFar): Promise<Child> {
  const colleagues = await slackAccess.colleagues(merchant.id);
  const others = colleagues.filter(({ id }) => !staff.some(({ slackId }) => slackId === id));
  return (
    <>
      {member.slackId === FIRST_ADMIN ? (
        <Card
          title={t("Who are you in Slack?", "您在 Slack 中是哪一位？")}
          note={t(
            "You become an admin and an approver, and can then sign in from Qinghe's Home tab in Slack.",
            "您将成为管理员和审批人，以后可以从 Slack 中青禾的“主页”登录。",
          )}
        >
          <Form action="me" submit={t("This is me", "这是我")} inline>
            <Select name="me" label={t("Your name", "您的姓名")} options={optionsOf(colleagues)} required />
          </Form>
        </Card>
      ) : (
        <Holds>
          {t(
            "Everyone on the list below signs in with the button on Qinghe's Home tab in Slack.",
            "下方名单中的每个人，都可以用 Slack 中青禾“主页”上的按钮登录。",
          )}
        </Holds>
      )}
      <Card
        title={t("Your team", "您的团队")}
        note={<a href="/admin/staff">{t("Change rights and approval limits", "修改权限和审批额度")}</a>}
      >
        <Table
          rows={staff.filter(({ slackId }) => slackId !== FIRST_ADMIN)}
          empty={t("Nobody yet.", "还没有人。")}
          columns={[
            [t("Name", "姓名"), ({ name }) => name],
            [
              t("Rights", "权限"),
              ({ rights }) =>
                rights.map((right) => (
                  <>
                    <Badge>{rightLabel(right)}</Badge>{" "}
                  </>
                )),
            ],
          ]}
        />
        {others.length > 0 && (
          <Form action="add" submit={t("Add", "添加")} tone="plain" inline>
            <Select name="slackId" label={t("A colleague", "同事")} options={optionsOf(others)} required />
            <Select
              name="role"
              label={t("Their part", "职责")}
              options={[
                ["support", t("Support: answers cases", "客服：回复会话")],
                ["approver", t("Approver: also approves refunds and orders", "审批人：还可审批退款和订单")],
                ["admin", t("Admin: may do everything", "管理员：拥有全部权限")],
              ]}
            />
          </Form>
        )}
      </Card>
      <StaffChannels action="channels" />
    </>
  );
}
