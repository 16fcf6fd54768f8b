import { z } from "zod";
import { bindChannel, type Channel, listChannels, unbindChannel } from "../../../core/merchants/channels.ts";
import { addChannel } from "../../../core/merchants/new-channel.ts";
import { CHANNEL_MODES, type ChannelMode } from "../../../core/merchants/tables.ts";
import { parseInput } from "../../../core/values/input-error.ts";
import { done, type Page, postedUnder } from "../routing.tsx";
import type { SlackChannel } from "../setup/slack-access.ts";
import { Check, Field, Form, Select } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, Pager, paging } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";
import { channelIdIn, channelsInSlack, optionsOf } from "./pickers.tsx";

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
          "Qinghe answers in these, and is silent everywhere else.",
          "青禾只在这些频道中回复，在其他频道保持沉默。",
        )}
        tools={
          <a class="button" href="/admin/connect">
            {t("Bind many, with their accounts", "批量绑定频道和客户")}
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
        <Another bound={bound} />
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

async function Another({ bound }: { bound: Channel[] }): Promise<Html> {
  const { items, fault } = await channelsInSlack();
  const { approvalsChannel, triageChannel, routes } = currentVisit().merchant.settings;
  const inUse = new Set([
    approvalsChannel,
    triageChannel,
    ...routes.map(({ channel }) => channel),
    ...bound.map(({ id }) => id),
  ]);
  const free = items.filter(({ id }) => !inUse.has(id));
  return (
    <Card
      title={t("Bind another", "绑定其他频道")}
      note={t(
        "Type /invite @Qinghe in a channel, and load this page again to pick it.",
        "在频道中输入 /invite @Qinghe，刷新本页后即可选择。",
      )}
    >
      {fault}
      {free.length > 0 && <ChannelForm free={free} />}
    </Card>
  );
}

function ChannelForm({ channel, free = [] }: { channel?: Channel; free?: SlackChannel[] }): Html {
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
        <Select name="id" label={t("Channel", "频道")} options={optionsOf(free, "#")} required />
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
