import { z } from "zod";
import { type Connecting, connectAccounts, offersFor, settledChannels } from "../../../core/cases/news/connecting.ts";
import { namesOfCompanies } from "../../../core/customers/companies/lookups.ts";
import { slackTeamIdSchema } from "../../../core/customers/companies/save.ts";
import { identifyCustomer } from "../../../core/customers/search.ts";
import { listChannels } from "../../../core/merchants/channels.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { done, type Page } from "../routing.tsx";
import { isBeingSetUp } from "../setup/banner.tsx";
import { Form, Select } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Alert } from "../ui/parts.tsx";
import { type Fields, type Html, t } from "../visit.ts";
import { ACCOUNT_NAMES, OfferRow } from "./connect-row.tsx";

const MODES = ["all", "mentions", "shadow"] as const;

export const connectPage: Page = {
  path: "/connect",
  rights: ["administer"],
  async show({ within, merchant, listConnectChannels, path }) {
    const { channels, waiting, fault } = await listConnectChannels(merchant.id, await within(settledChannels));
    const [offers, answered, companies] = await within((tx) =>
      Promise.all([offersFor(tx, channels), listChannels(tx), channels.length > 0 ? namesOfCompanies(tx) : []]),
    );
    const isLive = answered.some(({ mode }) => mode === "all" || mode === "mentions");
    return (
      <Layout
        title={t("Connect channels", "绑定频道")}
        lead={t(
          "The Slack Connect channels that Qinghe has been invited to. An outsider can give their organisation any name, so tick only what you know to be right.",
          "以下是青禾已加入的 Slack Connect 频道。对方可以随意给自己的组织起名，请只勾选您确认无误的。",
        )}
      >
        {fault && <Fault code={fault} />}
        {waiting > 0 && (
          <p class="notice">
            {t(
              `Slack has yet to describe ${waiting} more, since it answers only so many questions a minute. `,
              `Slack 每分钟的查询次数有限，还有 ${waiting} 个频道未列出。`,
            )}
            <a href={path}>{t("Look again in a minute", "一分钟后再看")}</a>
          </p>
        )}
        {offers.some(({ organisation }) => organisation && !organisation.name) && (
          <p class="notice">
            {t(
              "Slack did not name some organisations, so their suggestions go by the channel's name. Give the app the scope team:read and install it again to see the names.",
              "Slack 未提供部分组织的名称，这些建议依据的是频道名。为应用添加 team:read 权限并重新安装后即可看到名称。",
            )}
          </p>
        )}
        {offers.length === 0 && waiting === 0 && !fault && (
          <p class="card empty">
            {t(
              "No channel is waiting. Write /invite @Qinghe in a Slack Connect channel, and it appears here.",
              "没有待绑定的频道。在 Slack Connect 频道中输入 /invite @Qinghe，该频道就会出现在这里。",
            )}
          </p>
        )}
        {offers.length > 0 && (
          <Form action="bind">
            <p class="soft">
              {t(
                "Binding makes everyone in the organisation one of the account's people. “Share orders” also lets all of them ask about its orders, invoices and balance. You can turn that on later, on the account's page.",
                "绑定后，该组织的所有成员都算作该客户的联系人。勾选“共享订单”后，他们都能查询该客户的订单、发票和余额；也可以稍后在公司页面开启。",
              )}
            </p>
            <table class="offers">
              <thead>
                <tr>
                  <th scope="col">{t("Channel", "频道")}</th>
                  <th scope="col">{t("Organisation, as Slack reports it", "Slack 显示的对方组织")}</th>
                  <th scope="col">{t("Account", "对应客户")}</th>
                  <th scope="col">{t("Orders", "订单")}</th>
                </tr>
              </thead>
              <tbody>
                {offers.map((offer) => (
                  <OfferRow offer={offer} />
                ))}
              </tbody>
            </table>
            <datalist id={ACCOUNT_NAMES}>
              {companies.map(({ name }) => (
                <option value={name} />
              ))}
            </datalist>
            <div class="row offers-bar">
              <Select
                name="mode"
                label={t("In a channel that is new to it, Qinghe", "青禾在新绑定的频道中")}
                value={isLive ? "all" : "shadow"}
                options={[
                  ["shadow", t("Only drafts, for staff to send", "只写草稿，由员工发送")],
                  ["mentions", t("Answers when it is mentioned", "被提及时才回复")],
                  ["all", t("Answers every question", "回答所有问题")],
                ]}
              />
              <button type="button" data-tick-suggested>
                {t("Tick all that have a suggestion", "勾选所有有建议的频道")}
              </button>
              <button type="submit" class="primary">
                {t("Bind the ticked channels", "绑定已勾选的频道")}
              </button>
            </div>
          </Form>
        )}
      </Layout>
    );
  },
  actions: {
    bind: {
      run: ({ within, actor, merchant }, { fields }) =>
        within(async (tx) => {
          const wanted = await Promise.all(tickedIn(fields).map((id) => connectingIn(tx, fields, id)));
          const accounts = await connectAccounts(
            tx,
            actor,
            wanted,
            parseInput(z.object({ mode: z.enum(MODES) }), fields).mode,
          );
          const [one, other] = [wanted.length === 1 ? "" : "s", accounts === 1 ? "" : "s"];
          return done(
            `Bound ${wanted.length} channel${one} and ${accounts} account${other}.`,
            `已绑定 ${wanted.length} 个频道、${accounts} 家公司。`,
            isBeingSetUp(merchant) ? "/admin/setup/accounts" : undefined,
          );
        }),
    },
  },
};

function Fault({ code }: { code: string }): Html {
  return (
    <Alert>
      {code === "not_installed"
        ? t("Slack is not connected yet. Connect it under Settings first.", "尚未连接 Slack，请先在“设置”中连接。")
        : t(
            `Slack did not list the channels (${code}). Try again in a minute.`,
            `Slack 未能列出频道（${code}），请一分钟后再试。`,
          )}
    </Alert>
  );
}

function tickedIn(fields: Fields): string[] {
  const ticked = (box: string): string[] =>
    Object.keys(fields).flatMap((name) => (fields[name] && name.startsWith(box) ? name.slice(box.length) : []));
  const ids = ticked("bind.");
  const stray = ticked("share.").find((id) => !ids.includes(id));
  if (stray) {
    const name = fields[`name.${stray}`] ?? stray;
    throw new InputError(
      `Nothing was bound. #${name} has sharing ticked, but is not ticked itself.`,
      `未绑定任何频道。#${name} 勾选了共享订单，但频道本身没有勾选。`,
    );
  }
  if (ids.length === 0) throw new InputError("Tick at least one channel first.", "请先勾选至少一个频道。");
  return ids;
}

async function connectingIn(tx: Tx, fields: Fields, id: string): Promise<Connecting> {
  const field = (name: string): string | undefined => fields[`${name}.${id}`];
  const channelSchema = z.object({ id: z.string().regex(/^[CG][A-Z0-9]{2,30}$/), name: z.string().max(200) });
  const channel = parseInput(channelSchema, { id, name: field("name") ?? id });
  const refusal = (english: string, chinese: string): InputError =>
    new InputError(`Nothing was bound. #${channel.name}: ${english}`, `未绑定任何频道。#${channel.name}：${chinese}`);
  const [, kind, value = ""] = /^(\w+):?(.*)$/s.exec(field("account") ?? "") ?? [];
  const shares = Boolean(field("share"));
  if (kind === "none" && shares) throw refusal("only an account can share orders.", "选定客户后才能共享订单。");
  if (kind === "none") return { channel };
  if (!kind) throw refusal("choose its account.", "请选择对应的客户。");
  const teamId = parseInput(slackTeamIdSchema, field("team"));
  if (kind === "new") return { channel, account: { teamId, shares, chosen: { kind, name: value } } };
  if (kind === "company" || kind === "customer")
    return { channel, account: { teamId, shares, chosen: { kind, id: value } } };

  const typed = field("other") ?? "";
  const named = (await namesOfCompanies(tx)).filter(
    (each) => each.id === typed || each.name.toLowerCase() === typed.toLowerCase(),
  );
  const company = named.length === 1 ? named[0] : named.find((each) => each.id === typed);
  if (company) return { channel, account: { teamId, shares, chosen: { kind: "company", id: company.id } } };
  if (named.length > 1)
    throw refusal(`several companies are called “${typed}”, so give the id.`, `有多家公司叫“${typed}”，请填写编号。`);
  const customer = await identifyCustomer(tx, typed).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw refusal(`no one company or customer is called “${typed}”.`, `找不到唯一叫“${typed}”的公司或客户。`);
  });
  return { channel, account: { teamId, shares, chosen: { kind: "customer", id: customer.id } } };
}
