import { retryFailed } from "../../../core/cases/outbox/dispatch.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { checkStaffChannel } from "../../../core/merchants/new-channel.ts";
import { done, type FormHandler } from "../routing.tsx";
import { Form } from "../ui/forms.tsx";
import { Card } from "../ui/parts.tsx";
import { currentVisit, type Html, t, type Visit } from "../visit.ts";
import { channelIdIn, channelsInSlack, StaffChannelSelect } from "./pickers.tsx";

export async function staffChannelIn(visit: Visit, picked: string | undefined, field: string): Promise<string> {
  const id = channelIdIn(picked, field);
  const facts = await visit.lookUpChannel(visit.merchant.id, id);
  await visit.within((tx) => checkStaffChannel(tx, id, facts, field));
  return id;
}

export const saveStaffChannels: FormHandler = {
  async run(visit, { fields: { approvals, triage } }) {
    const approvalsChannel = await staffChannelIn(visit, approvals, "approvals");
    const triageChannel = triage ? await staffChannelIn(visit, triage, "triage") : null;
    await visit.within(async (tx) => {
      await changeSettings(tx, visit.actor, { approvalsChannel, triageChannel });
      await retryFailed(tx);
    });
    return done("Saved the staff channels.", "已保存员工频道。");
  },
};

export async function StaffChannels({ action }: { action: string }): Promise<Html> {
  const { approvalsChannel, triageChannel } = currentVisit().merchant.settings;
  const channels = await channelsInSlack();
  return (
    <Card
      title={t("Your team's channels", "团队的频道")}
      note={t(
        "Only private channels that Qinghe is in are listed. To add one, type /invite @Qinghe in it, and load this page again.",
        "这里只列出青禾已加入的私密频道。要添加频道，请在其中输入 /invite @Qinghe，然后刷新本页。",
      )}
    >
      {channels.fault}
      <Form action={action} submit={t("Save the channels", "保存频道")} edits>
        <div class="columns">
          <StaffChannelSelect
            name="approvals"
            label={t("For approvals", "审批频道")}
            value={approvalsChannel}
            channels={channels}
            hint={t("Refunds and orders wait here.", "退款和订单在这里等待审批。")}
          />
          <StaffChannelSelect
            name="triage"
            label={t("For hand-offs", "转人工频道")}
            value={triageChannel}
            channels={channels}
            none={t("The same channel", "与审批频道相同")}
            hint={t("Questions that need a person come here.", "需要人工处理的问题发到这里。")}
          />
        </div>
      </Form>
    </Card>
  );
}
