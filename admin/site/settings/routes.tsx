import { listAssignable, requireDeskMember } from "../../../core/cases/desk/assignment.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import type { Settings } from "../../../core/merchants/settings.ts";
import type { StaffMember } from "../../../core/merchants/staff.ts";
import { handOffWords, ROUTED_REASONS } from "../../../core/wording/hand-offs.ts";
import { done, type Page, postedUnder } from "../routing.tsx";
import { Check, Field, Form, Select, wholeNumberIn } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card } from "../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t } from "../visit.ts";
import { channelsInSlack, StaffChannelSelect } from "./pickers.tsx";
import { staffChannelIn } from "./staff-channels.tsx";

const silenceLabels = () => ({
  nudgeDays: t("Days until a silent customer is nudged", "客户多少天未回复后提醒"),
  closeDays: t("Further days until the case closes", "提醒后再过多少天关闭会话"),
});

export const routingPage: Page = {
  path: "/settings/routing",
  rights: ["administer"],
  async show({ within }) {
    const staff = await within(listAssignable);
    return (
      <Layout
        title={t("Routing", "分派")}
        lead={t("Who hears of a hand-off, and who is told when it waits.", "转人工时通知谁，等待过久时提醒谁。")}
      >
        <Routes staff={staff} />
        <Chasing staff={staff} />
      </Layout>
    );
  },
  actions: postedUnder("/settings/targets", {
    routes: {
      async run(visit, { fields }) {
        const routes: Settings["routes"] = [];
        for (const reason of ROUTED_REASONS) {
          const [staffId = null, picked] = [fields[`staff.${reason}`], fields[`channel.${reason}`]];
          const channel = picked ? await staffChannelIn(visit, picked, `channel.${reason}`) : null;
          if (staffId || channel) routes.push({ reason, staffId, channel });
        }
        await visit.within(async (tx) => {
          for (const { staffId } of routes) if (staffId) await requireDeskMember(tx, staffId);
          await changeSettings(tx, visit.actor, { routes });
        });
        return done("Saved where hand-offs go.", "已保存转人工的分派。");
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
          return done("Saved the reminders and escalation.", "已保存提醒与升级设置。");
        }),
    },
  }),
};

/** Slack is asked for its channels, so this is drawn outside the page's transaction. */
async function Routes({ staff }: { staff: StaffMember[] }): Promise<Html> {
  const { routes } = currentVisit().merchant.settings;
  const channels = await channelsInSlack();
  const people: [string, string][] = [
    ["", t("Anyone", "不指定")],
    ...staff.map(({ slackId, name }): [string, string] => [slackId, name]),
  ];
  return (
    <Card
      title={t("By reason", "按原因")}
      note={t(
        "The person is called under the card, and finds the case among their own until someone claims it. The card goes to the hand-off channel, or to another private one that Qinghe is in.",
        "指定的员工会在卡片下收到提醒，并在有人认领之前在“我的”中看到该会话。卡片默认发到转人工频道，也可以改发到青禾已加入的其他私密频道。",
      )}
    >
      {channels.fault}
      <Form action="routes" submit={t("Save", "保存")} edits>
        {ROUTED_REASONS.map((reason) => {
          const route = routes.find((each) => each.reason === reason);
          return (
            <fieldset class="lined">
              <legend>{handOffWords[siteLanguage()].reasons[reason]}</legend>
              <Select
                name={`staff.${reason}`}
                label={t("Person", "员工")}
                options={people}
                value={route?.staffId ?? ""}
              />
              <StaffChannelSelect
                name={`channel.${reason}`}
                label={t("Channel", "频道")}
                value={route?.channel}
                channels={channels}
                none={t("As usual", "默认频道")}
              />
            </fieldset>
          );
        })}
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
        "The owner is warned under the case's card when a quarter of the time is left.",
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
