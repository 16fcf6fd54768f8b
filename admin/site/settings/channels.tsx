import { z } from "zod";
import { bindChannel, type Channel, listChannels, unbindChannel } from "../../../core/merchants/channels.ts";
import { addChannel } from "../../../core/merchants/new-channel.ts";
import { CHANNEL_MODES, type ChannelMode } from "../../../core/merchants/tables.ts";
import { parseInput } from "../../../core/values/input-error.ts";
import { done, type Page, postedUnder } from "../routing.tsx";
import { Check, Field, Form, Select } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, Pager, paging } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";
import { channelIdIn } from "./staff-channels.tsx";

export const channelsPage: Page = {
  path: "/settings/channels",
  rights: ["administer"],
  async show({ within }) {
    const { offset, limit } = paging();
    const bound = await within(listChannels);
    const shown = bound.slice(offset, offset + limit);
    return (
      <Layout
        title={t("Customer channels", "客户频道")}
        lead={t(
          "Invite the bot to each. It is silent everywhere else.",
          "请把机器人邀请到每个频道。它在其他频道保持沉默。",
        )}
        tools={
          <a class="button" href="/admin/connect">
            {t("Pick from Slack's list", "从 Slack 列表中选择")}
          </a>
        }
      >
        <div class="card folds">
          {shown.map((channel) => (
            <Bound channel={channel} />
          ))}
          {shown.length === 0 && <p class="empty">{t("No channel is bound.", "还没有绑定频道。")}</p>}
        </div>
        <Pager shown={shown.length} />
        <Card title={t("Bind another", "绑定其他频道")}>
          <ChannelForm />
        </Card>
      </Layout>
    );
  },
  actions: postedUnder("/settings", {
    bind: {
      async run({ within, actor, merchant, lookUpChannel }, { fields }) {
        const id = channelIdIn(fields.about ?? fields.id, "id");
        const { mode } = parseInput(z.object({ mode: z.enum(CHANNEL_MODES) }), fields);
        const name = fields.name ?? (await lookUpChannel(merchant.id, id))?.name ?? id;
        const verb = fields.about ? bindChannel : addChannel;
        await within((tx) => verb(tx, actor, { id, name, mode, alwaysPrivate: Boolean(fields.private) }));
        return fields.about
          ? done(`Saved #${name}.`, `已保存 #${name}。`)
          : done(`Bound #${name}.`, `已绑定 #${name}。`);
      },
    },
    unbind: {
      async run({ within, actor }, { fields }) {
        await within((tx) => unbindChannel(tx, actor, fields.about ?? ""));
        return done("The channel is unbound, and Qinghe is silent there.", "已解除绑定，青禾不再在该频道回复。");
      },
    },
  }),
};

const modeLabels = (): Record<ChannelMode, string> => ({
  all: t("Every question", "所有问题"),
  mentions: t("Listening: answers only mentions", "旁听：仅被提及时回复"),
  shadow: t("Drafts to staff", "草稿交给员工"),
  off: t("Off", "关闭"),
});

function Bound({ channel }: { channel: Channel }): Html {
  return (
    <details open={currentVisit().returned?.fields.about === channel.id}>
      <summary>
        <strong>#{channel.name}</strong>{" "}
        <Badge tone={channel.mode === "all" ? "good" : "quiet"}>{modeLabels()[channel.mode]}</Badge>
      </summary>
      <div class="spread">
        <ChannelForm channel={channel} />
        <Form
          action="unbind"
          about={channel.id}
          keepsQuery
          submit={t("Unbind", "解除绑定")}
          tone="danger"
          confirm={t(
            `Unbind #${channel.name}? Qinghe stops answering customers there.`,
            `解除绑定 #${channel.name}？青禾将不再回答其中的客户。`,
          )}
        />
      </div>
    </details>
  );
}

function ChannelForm({ channel }: { channel?: Channel }): Html {
  return (
    <Form
      action="bind"
      about={channel?.id}
      submit={channel ? t("Save", "保存") : t("Bind", "绑定")}
      tone={channel ? "plain" : "primary"}
      edits={Boolean(channel)}
      inline
      keepsQuery
    >
      {channel ? (
        <Field name="name" label={t("Name", "名称")} value={channel.name} />
      ) : (
        <Field name="id" label={t("Its link or id", "频道链接或编号")} required />
      )}
      <Select
        name="mode"
        label={t("Answers", "回答范围")}
        value={channel?.mode}
        options={Object.entries(modeLabels())}
      />
      <Check
        name="private"
        label={t("Records always by direct message", "个人记录一律私信")}
        checked={channel?.alwaysPrivate}
      />
    </Form>
  );
}
