import { z } from "zod";
import {
  announce,
  checkedText,
  companiesAwaiting,
  listAnnouncements,
  type Progress,
  type Recipient,
  recipientsAmong,
  stopAnnouncement,
  textIn,
} from "../../../core/cases/news/announcements.ts";
import { type Channel, listChannels } from "../../../core/merchants/channels.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { variantName } from "../../../core/shop/catalogue/product.ts";
import { variantsFitting } from "../../../core/shop/catalogue/search.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { joinList } from "../../../core/values/language.ts";
import { done, type Page, uuidIn } from "../routing.tsx";
import { faultLabel } from "../ui/faults.ts";
import { Check, Field, Form, Hidden, Select, TextArea } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Live } from "../ui/live.tsx";
import { Badge, Card, Facts, More, Pager, paging, Table, Time } from "../ui/parts.tsx";
import { type Fields, type Html, siteLanguage, t } from "../visit.ts";

const PRODUCTS_MAX = 20;
const tickFor = (companyId: string): string => `to.${encodeURIComponent(companyId)}`;

export const noticesPage: Page = {
  path: "/notices",
  rights: ["administer"],
  show: ({ within }) =>
    within(async (tx) => {
      const [all, sent, channels] = await Promise.all([
        recipientsAmong(tx),
        listAnnouncements(tx, paging()),
        listChannels(tx),
      ]);
      return (
        <Layout
          title={t("Notices", "群发通知")}
          lead={t(
            "Write once, and it is posted in each account's channel. Replies in its thread come to your team.",
            "写一次，即可发到每家公司的频道。消息下的回复会转给您的同事。",
          )}
        >
          <Card title={t("Write a notice", "写通知")}>
            <Form action="preview" otherStep="send" submit={t("Preview", "预览")}>
              <div class="columns">
                <TextArea name="en" lang="en" label={t("In English", "英文")} />
                <TextArea
                  name="zh"
                  lang="zh"
                  label={t("In Chinese", "中文")}
                  hint={t("One language is enough.", "只写一种语言也可以。")}
                />
              </div>
              <div class="columns">
                <Select
                  name="audience"
                  label={t("Send it to", "发送对象")}
                  options={[
                    ["ticked", t("The accounts that I tick", "勾选的公司")],
                    ["waiting", t("Accounts that are waiting for a product", "正在等某件商品的公司")],
                    ["all", t("All accounts", "所有公司")],
                  ]}
                />
                <Field name="product" label={t("The product that they are waiting for", "所等商品的名称或规格编号")} />
              </div>
              <More title={t("Tick accounts", "勾选公司")} actions={["preview"]} open={all.length <= 10}>
                {all.map(
                  ({ id, name, channel }) =>
                    channel && <Check name={tickFor(id)} label={`${name} · #${channel.name}`} />,
                )}
                {all.every(({ channel }) => !channel) && (
                  <p class="empty">
                    {t("Give a company a channel on its page first.", "请先在公司页面为它选择频道。")}
                  </p>
                )}
              </More>
            </Form>
          </Card>
          <Card title={t("Sent", "已发送")}>
            <div data-live="sent">
              <Table
                rows={sent}
                empty={t("None yet.", "还没有通知。")}
                columns={[
                  [t("When", "时间"), ({ at }) => <Time at={at} />],
                  [t("Notice", "通知"), (each) => textIn(each, siteLanguage()).text],
                  [t("Progress", "进度"), (each) => <HowFar {...each} channels={channels} />],
                ]}
              />
            </div>
            <Pager shown={sent.length} />
          </Card>
          <Live />
        </Layout>
      );
    }),
  actions: {
    preview: {
      harmless: true,
      run: ({ within }, { fields }) => within(async (tx) => ({ result: await preview(tx, fields) })),
    },
    send: {
      async run({ within, actor }, { fields }) {
        const companyIds = parseInput(z.array(z.string()), [...new URLSearchParams(fields.companies).keys()]);
        await within((tx) => announce(tx, actor, { en: fields.en, zh: fields.zh }, companyIds));
        return done("The notice is on its way.", "通知已开始发送。");
      },
    },
    stop: {
      async run({ within, actor }, { fields }) {
        await within((tx) => stopAnnouncement(tx, actor, uuidIn(fields.about)));
        return done("Stopped the rest of the notice.", "已停止发送剩余的通知。");
      },
    },
  },
};

async function chosenIn(tx: Tx, fields: Fields): Promise<{ chosen: Recipient[]; goods?: string }> {
  if (fields.audience !== "waiting") {
    const all = await recipientsAmong(tx);
    return { chosen: all.filter(({ id }) => fields.audience === "all" || fields[tickFor(id)]) };
  }
  const variants = fields.product ? await variantsFitting(tx, fields.product, PRODUCTS_MAX + 1) : [];
  if (variants.length === 0 || new Set(variants.map(({ productId }) => productId)).size > PRODUCTS_MAX)
    throw new InputError(
      "Name a product of the catalogue, or give its variant id",
      "请填写商品目录中的商品名称或规格编号",
    ).on("product");
  const waiting = await companiesAwaiting(
    tx,
    variants.map(({ id }) => id),
  );
  const names = variants.map((variant) => variantName(variant, siteLanguage()));
  return { chosen: await recipientsAmong(tx, waiting), goods: joinList(names, siteLanguage()) };
}

/** What is sent is what was shown here: these words, to these companies. */
async function preview(tx: Tx, fields: Fields): Promise<Html> {
  const text = checkedText({ en: fields.en, zh: fields.zh });
  const { chosen, goods } = await chosenIn(tx, fields);
  const reached = chosen.filter(({ channel }) => channel);
  const count = new Set(reached.map(({ channel }) => channel?.id)).size;
  const named = (recipients: Recipient[]): string =>
    joinList(
      recipients.map(({ name, channel }) => (channel ? `${name} (#${channel.name})` : name)),
      siteLanguage(),
    );
  return (
    <>
      {[text.en, text.zh].map((words) => words && <blockquote class="prose">{words}</blockquote>)}
      <Facts
        rows={[
          [t("Waiting for", "所等商品"), goods],
          [t("It goes to", "发送给"), named(reached) || t("Nobody", "没有人")],
          [t("Left out, for want of a channel", "没有频道，不会收到"), named(chosen.filter(({ channel }) => !channel))],
        ]}
      />
      {count > 0 && (
        <Form
          action="send"
          submit={t(`Post in ${count} ${count === 1 ? "channel" : "channels"}`, `发到 ${count} 个频道`)}
        >
          <Hidden name="en" value={text.en} />
          <Hidden name="zh" value={text.zh} />
          <Hidden
            name="companies"
            value={String(new URLSearchParams(reached.map(({ id }): [string, string] => [id, ""])))}
          />
        </Form>
      )}
    </>
  );
}

function HowFar({ id, channelIds, queued, posted, failed, channels }: Progress & { channels: Channel[] }): Html {
  const total = channelIds.length;
  const nameOf = (channelId: string): string => channels.find((channel) => channel.id === channelId)?.name ?? channelId;
  return (
    <div class="stack">
      <div>
        <Badge tone={failed.length > 0 ? "bad" : posted === total ? "good" : "waiting"}>
          {t(`Posted in ${posted} of ${total}`, `已发送 ${posted} / ${total}`)}
        </Badge>
      </div>
      {failed.map(({ channelId, errorCode }) => (
        <a href="/admin/operations">
          {t(
            `Not posted in #${nameOf(channelId)}: ${faultLabel(errorCode)}`,
            `未能发到 #${nameOf(channelId)}：${faultLabel(errorCode)}`,
          )}
        </a>
      ))}
      {queued < total && <Form action="stop" about={id} submit={t("Stop", "停止")} tone="plain" />}
    </div>
  );
}
