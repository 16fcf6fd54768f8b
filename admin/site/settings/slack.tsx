import { z } from "zod";
import { retryFailed } from "../../../core/cases/outbox/dispatch.ts";
import { bindChannel, type Channel, unbindChannel } from "../../../core/merchants/channels.ts";
import { issueInstallTicket } from "../../../core/merchants/install-tickets.ts";
import type { Installation } from "../../../core/merchants/installations.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { CHANNEL_MODES, type ChannelMode } from "../../../core/merchants/tables.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import type { Action } from "../routing.tsx";
import { Check, Field, Form, Select } from "../ui/forms.tsx";
import { Card } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";

function channelIdIn(written: string | undefined): string {
  if (written && /^[CG][A-Z0-9]{2,30}$/.test(written)) return written;
  throw new InputError(
    "Give the channel's id, such as C024BE91L. Slack shows it at the foot of the channel's details.",
    "请填写频道编号（如 C024BE91L），可在 Slack 频道详情的底部找到。",
  );
}

export const slackActions: Record<string, Action> = {
  bind: {
    run: ({ within, actor }, { fields }) => {
      const id = channelIdIn(fields.about ?? fields.id);
      const channel = {
        id,
        name: fields.name ?? id,
        mode: parseInput(z.enum(CHANNEL_MODES), fields.mode),
        alwaysPrivate: Boolean(fields.private),
      };
      return within((tx) => bindChannel(tx, actor, channel));
    },
  },
  unbind: { run: ({ within, actor }, { fields }) => within((tx) => unbindChannel(tx, actor, fields.about ?? "")) },
  "staff-channels": {
    run: ({ within, actor }, { fields: { approvals, triage } }) =>
      within(async (tx) => {
        await changeSettings(tx, actor, {
          approvalsChannel: channelIdIn(approvals),
          triageChannel: triage ? channelIdIn(triage) : null,
        });
        await retryFailed(tx);
      }),
  },
};

export function SlackSettings({
  installation,
  bound,
}: {
  installation: Installation | undefined;
  bound: Channel[];
}): Html {
  const { store, merchant, actor, slack } = currentVisit();
  const isConnected = installation && !installation.removedAt;
  return (
    <Card
      title="Slack"
      note={
        isConnected
          ? t(`Connected to ${installation.teamName}.`, `已连接到 ${installation.teamName}。`)
          : t("Not connected.", "尚未连接。")
      }
    >
      {slack && !merchant.demo && (
        <p>
          <a class="button" href={`/slack/install?ticket=${issueInstallTicket(store, merchant.id, actor)}`}>
            {t("Add to Slack", "添加到 Slack")}
          </a>
        </p>
      )}
      {!slack && !isConnected && <code>SLACK_BOT_TOKEN=xoxb-… qinghe slack install --merchant {merchant.id}</code>}
      <h3>{t("Staff channels", "员工频道")}</h3>
      <p class="soft">
        {t(
          "Both must be private and not shared. Otherwise no card is posted.",
          "两者都必须是未对外共享的私密频道，否则不会发送卡片。",
        )}
      </p>
      <Form action="staff-channels" submit={t("Save", "保存")} inline>
        <Field name="approvals" label={t("Approvals", "审批")} value={merchant.settings.approvalsChannel} required />
        <Field name="triage" label={t("Hand-offs", "转人工")} value={merchant.settings.triageChannel} />
      </Form>
      <h3>{t("Customer channels", "客户频道")}</h3>
      <p class="soft">
        {t("Invite the bot to each. It is silent everywhere else.", "请把机器人邀请到每个频道。它在其他频道保持沉默。")}
      </p>
      {bound.map((channel) => (
        <div class="ruled spread">
          <ChannelForm channel={channel} />
          <Form action="unbind" about={channel.id} submit={t("Unbind", "解除绑定")} tone="danger" />
        </div>
      ))}
      <div class="ruled">
        <ChannelForm />
      </div>
    </Card>
  );
}

function ChannelForm({ channel }: { channel?: Channel }): Html {
  const modes: Record<ChannelMode, string> = {
    all: t("Every question", "所有问题"),
    mentions: t("Only mentions", "仅被提及时"),
    shadow: t("Drafts to staff", "草稿交给员工"),
    off: t("Off", "关闭"),
  };
  return (
    <Form
      action="bind"
      about={channel?.id}
      submit={channel ? t("Save", "保存") : t("Bind", "绑定")}
      tone={channel ? "plain" : "primary"}
      inline
    >
      {channel ? (
        <Field name="name" label={channel.id} value={channel.name} />
      ) : (
        <Field name="id" label={t("Another channel's id", "新频道的编号")} required />
      )}
      <Select name="mode" label={t("Answers", "回答范围")} value={channel?.mode} options={Object.entries(modes)} />
      <Check
        name="private"
        label={t("Records always by direct message", "个人记录一律私信")}
        checked={channel?.alwaysPrivate}
      />
    </Form>
  );
}
