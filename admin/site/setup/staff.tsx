import type { Child } from "hono/jsx";
import { z } from "zod";
import { DECIDING_RIGHTS } from "../../../core/actions/verbs.ts";
import { addStaff, FIRST_ADMIN, removeStaff, saveStaff } from "../../../core/merchants/staff.ts";
import { RIGHTS, type Right } from "../../../core/merchants/tables.ts";
import type { SetUpSoFar } from "../../../core/reports/set-up.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { moveSessions } from "../auth/auth.ts";
import { done } from "../routing.tsx";
import { saveStaffChannels } from "../settings/staff-channels.tsx";
import { Form, Select } from "../ui/forms.tsx";
import { rightLabel } from "../ui/labels.tsx";
import { Badge, Card, Table } from "../ui/parts.tsx";
import { currentVisit, type Html, t, type Visit } from "../visit.ts";
import { Holds, NeedsSlack, stepPage, unlessSlackFails } from "./frame.tsx";
import type { Colleague, SlackChannel } from "./slack-access.ts";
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

async function colleagueIn(
  { slackAccess, merchant }: Visit,
  id: string | undefined,
  field: string,
): Promise<Colleague> {
  const colleague = id && (await slackAccess.colleagues(merchant.id)).find((each) => each.id === id);
  if (colleague) return colleague;
  throw new InputError("Pick someone from your Slack workspace.", "请从您的 Slack 工作区中选择一位。").on(field);
}

const choose = (): [string, string] => ["", t("Choose…", "请选择…")];
const optionsOf = (all: Colleague[]): [string, string][] => [
  choose(),
  ...all.map(({ id, name }): [string, string] => [id, name]),
];

async function pickers({ slackAccess, merchant, member }: Visit, { staff }: SetUpSoFar): Promise<Child> {
  const [colleagues, channels] = await Promise.all([
    slackAccess.colleagues(merchant.id),
    slackAccess.channels(merchant.id),
  ]);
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
              t("May", "权限"),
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
      <Channels channels={channels.filter(({ audience }) => audience === "staff")} />
    </>
  );
}

function Channels({ channels }: { channels: SlackChannel[] }): Html {
  const { approvalsChannel, triageChannel } = currentVisit().merchant.settings;
  const options = channels.map(({ id, name }) => [id, `#${name}`] as const);
  const isLost = (id: string | null): boolean => id !== null && !channels.some((channel) => channel.id === id);
  const lost = t(
    "⚠ The saved channel is no longer private, or Qinghe is not in it.",
    "⚠ 已保存的频道不再是私密频道，或青禾不在其中。",
  );
  return (
    <Card
      title={t("Your team's channels", "团队的频道")}
      note={t(
        "Only private channels that Qinghe is in are listed. To add one, type /invite @Qinghe in it, and load this page again.",
        "这里只列出青禾已加入的私密频道。要添加频道，请在其中输入 /invite @Qinghe，然后刷新本页。",
      )}
    >
      <Form action="channels" submit={t("Save the channels", "保存频道")} edits>
        <div class="columns">
          <Select
            name="approvals"
            label={t("For approvals", "审批频道")}
            value={approvalsChannel}
            options={[choose(), ...options]}
            hint={isLost(approvalsChannel) ? lost : t("Refunds and orders wait here.", "退款和订单在这里等待审批。")}
            required
          />
          <Select
            name="triage"
            label={t("For hand-offs", "转人工频道")}
            value={triageChannel}
            options={[["", t("The same channel", "与审批频道相同")], ...options]}
            hint={
              isLost(triageChannel)
                ? lost
                : t("Questions that need a person come here.", "需要人工处理的问题发到这里。")
            }
          />
        </div>
      </Form>
    </Card>
  );
}
