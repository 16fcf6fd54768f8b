import { z } from "zod";
import { DECIDING_RIGHTS } from "../../../../core/actions/verbs.ts";
import { amountLabel } from "../../../../core/approvals/card/labels.ts";
import { apiKeyNames } from "../../../../core/merchants/api-keys.ts";
import { listChannels } from "../../../../core/merchants/channels.ts";
import { findInstallation, type Installation } from "../../../../core/merchants/installations.ts";
import { RIGHTS } from "../../../../core/merchants/tables.ts";
import type { Tx } from "../../../../core/platform/db/store.ts";
import { everyRevision } from "../../../../core/policies/revisions/in-force.ts";
import { type AuditEntry, type Mentioned, mentionedIn } from "../../../../core/reports/audit-log.ts";
import { itemQuantitySchema } from "../../../../core/shop/order.ts";
import { dayOf, formatTime } from "../../../../core/values/dates.ts";
import { joinList } from "../../../../core/values/language.ts";
import { formatMoney, sum } from "../../../../core/values/money.ts";
import { actionNames } from "../../../../core/wording/action-names.ts";
import { titleOf } from "../../policies/names.ts";
import { actorNames, rightLabel } from "../../ui/labels.tsx";
import { addressOf, currentVisit, may, siteLanguage, t } from "../../visit.ts";
import { describeChanges } from "./changes.ts";
import { sentenceFor } from "./sentences.ts";

/** A piece of a sentence, with the page that it leads to. */
export interface Phrase {
  text: string;
  to?: string;
}

export interface Names extends Mentioned {
  installation: Installation | undefined;
  ofActor(actor: string): string;
  channels: Map<string, string>;
  keys: Map<string, string>;
  policies: Map<string, string>;
}

export async function wordEntries(tx: Tx, entries: AuditEntry[]): Promise<Worded[]> {
  const [mentioned, installation, ofActor, channels, keys, policies, procedures] = await Promise.all([
    mentionedIn(tx, entries),
    findInstallation(tx),
    actorNames(tx),
    listChannels(tx),
    apiKeyNames(tx),
    everyRevision(tx),
    everyRevision(tx, "procedure"),
  ]);
  const names: Names = {
    ...mentioned,
    installation,
    // Someone who wrote in Slack without being on the list, or whose name is erased.
    ofActor: (actor) => ofActor(actor).replace(/^[UW][A-Z0-9]{2,}$/, (id) => (actor.endsWith(id) ? slackUser(id) : id)),
    channels: new Map(channels.map(({ id, name }) => [id, `#${name}`])),
    keys: new Map(keys.map(({ id, name }) => [id, name])),
    policies: new Map(
      [...policies, ...procedures]
        .filter(({ effectiveAt }) => effectiveAt)
        .map((revision) => [revision.policyId, titleOf(revision)]),
    ),
  };
  return entries.map((entry) => ({ ...entry, who: who(entry, names).text, sentence: sentenceOf(entry, names) }));
}

const slackUser = (id: string): string => t(`Slack user ${id}`, `Slack 用户 ${id}`);

export type Worded = AuditEntry & { who: string; sentence: Phrase[] };

function sentenceOf(entry: AuditEntry, names: Names): Phrase[] {
  // Splitting on a captured group puts the slots at the odd positions.
  return t(...sentenceFor(entry.action))
    .split(/\{(\w+)\}/)
    .map((piece, position) => {
      if (position % 2 === 0) return { text: piece };
      const filled = SLOTS[piece]?.(entry, names) ?? String(entry.detail[piece] ?? "–");
      return typeof filled === "string" ? { text: filled } : filled;
    });
}

function linked(text: string, section: string, id: string, isAllowed: boolean = true): Phrase {
  return { text, to: isAllowed ? addressOf(section, id) : undefined };
}

function who({ actor, at }: AuditEntry, names: Names): Phrase {
  const [kind, id = ""] = actor.split(":");
  if (kind === "person") return personOrCustomer(id, names, at);
  const key = kind === "api" && names.keys.get(id);
  return { text: key ? `${names.ofActor(actor)} (${key})` : names.ofActor(actor) };
}

/** With `at`, a person is named after their customer too, unless they spoke for another then. */
function personOrCustomer(id: string, names: Names, at?: Date): Phrase {
  const customer = names.customers.get(id);
  if (customer) return linked(customer.name, "customers", id);
  const person = names.people.get(id);
  if (!person) return { text: t("someone whose data is no longer held", "一位数据已删除的用户") };
  const { slackId, slackName, customerId, unlinkedAt } = person;
  const name = at && customerId && (!unlinkedAt || unlinkedAt < at) && names.customers.get(customerId)?.name;
  if (!slackId) return name ? linked(name, "customers", customerId) : { text: t("a customer", "一位客户") };
  // They choose their own name in Slack, so what they cannot choose stands beside it.
  const own = slackName && slackName !== name ? slackName : undefined;
  const known = own ? `${own} (${name || slackId})` : name && `${name} (${slackId})`;
  return linked(known || slackUser(slackId), "people", slackId);
}

function action({ subject }: AuditEntry, { actions }: Names): Phrase {
  const found = actions.get(subject);
  if (!found) return { text: subject };
  const name = actionNames[siteLanguage()][found.actionKind] ?? found.actionKind;
  const amount = found.orderId ? amountLabel(found, siteLanguage()) : formatMoney(found.orderedMinor, found.currency);
  const text = t(
    `the ${name.toLowerCase()}${amount && ` of ${amount}`}${found.orderId ? ` on ${found.orderId}` : ""}`,
    `${found.orderId ? `订单 ${found.orderId} 的` : ""}${name}${amount && `（${amount}）`}`,
  );
  return linked(text, "actions", subject, may("read_cases", ...DECIDING_RIGHTS));
}

function theCase({ subject }: AuditEntry, names: Names): Phrase {
  const found = names.cases.get(subject);
  if (!found) return { text: t("a case that is no longer held", "一个已不再保存的会话") };
  const { text } = personOrCustomer(found.personId, names, found.openedAt);
  return linked(t(`a case of ${text}`, `${text}的会话`), "cases", subject, may("read_cases"));
}

function cause({ detail }: AuditEntry): string {
  const causes: Record<string, string> = {
    corrected: t("the customer corrected the request", "客户更正了申请"),
    changed: t("a return arrived, or the order or its policy changed", "收到了退货，或订单、政策有变动"),
    lowered: t("its amount was lowered", "金额已调低"),
    asker_left: t("whoever asked can no longer see the order", "申请人已无权查看该订单"),
    approver_lost_right: t("an approver no longer has the right", "审批人已没有审批权限"),
  };
  return causes[String(detail.cause)] ?? String(detail.cause);
}

function rights({ detail }: AuditEntry): string {
  const held = z.array(z.enum(RIGHTS)).catch([]).parse(detail.rights).map(rightLabel);
  const limit =
    typeof detail.limitMinor === "number" && formatMoney(detail.limitMinor, currentVisit().merchant.currency);
  const all = limit ? [...held, t(`approves up to ${limit}`, `审批上限 ${limit}`)] : held;
  return joinList(all, siteLanguage()) || t("none", "无");
}

function company(id: string, { companies }: Names): Phrase {
  const found = companies.get(id);
  return linked(found?.name ?? id, "companies", id, found !== undefined);
}

function secret({ subject }: AuditEntry): string {
  const secrets: Record<string, string> = {
    claude_key: t("the key for Claude", " Claude 的密钥"),
    stripe_key: t("the key for Stripe", " Stripe 的密钥"),
    stripe_webhook_secret: t("the secret of Stripe's webhook", " Stripe 的 Webhook 密钥"),
    slack_app_secret: t("the Slack app's secret", " Slack 应用的密钥"),
  };
  return secrets[subject] ?? t("a secret", "一个密钥");
}

function sharing({ detail }: AuditEntry, { customers }: Names): string {
  const lists = {
    joined: t("added", "加入"),
    left: t("took out", "移出"),
    bound: t("bound", "绑定"),
    unbound: t("unbound", "解绑"),
  };
  const changes = Object.entries(lists).flatMap(([name, verb]) => {
    const ids = z
      .array(z.string())
      .catch([])
      .parse(detail[name])
      .map((id) => customers.get(id)?.name ?? id);
    return ids.length > 0 ? `${verb} ${joinList(ids, siteLanguage())}` : [];
  });
  const shares = detail.sharesOrders ? t("orders shared", "共享订单") : t("orders not shared", "不共享订单");
  return [shares, ...changes].join(t("; ", "；"));
}

function currencyOf({ subject, action: code }: AuditEntry, { orders }: Names): string {
  return (code.startsWith("order.") && orders.get(subject)?.currency) || currentVisit().merchant.currency;
}

const SLOTS: Partial<Record<string, (entry: AuditEntry, names: Names) => Phrase | string>> = {
  who,
  action,
  cause,
  rights,
  sharing,
  case: theCase,
  secret,
  company: ({ subject }, names) => company(subject, names),
  workspace: ({ subject }, { installation }) => (installation?.teamId === subject ? installation.teamName : subject),
  subject: ({ subject }) => subject,
  order: ({ subject }) => linked(subject, "orders", subject, may("read_cases")),
  person: ({ subject, at, detail }, names) => personOrCustomer(subject, names, detail.customerId ? undefined : at),
  customer: ({ detail }, names) =>
    typeof detail.companyId === "string"
      ? company(detail.companyId, names)
      : personOrCustomer(String(detail.customerId), names),
  staff: ({ subject }, { ofActor }) => ofActor(subject),
  channel: ({ subject }, { channels }) => channels.get(subject) ?? subject,
  policy: ({ subject }, { policies }) => {
    const id = subject.replace(/^procedure:/, "");
    const title = policies.get(subject) ?? id;
    return linked(t(`“${title}”`, `《${title}》`), id === subject ? "policies" : "procedures", id, may("edit_policy"));
  },
  key: ({ subject }, { keys }) =>
    keys.has(subject)
      ? t(`the API key “${keys.get(subject)}”`, `API 密钥“${keys.get(subject)}”`)
      : t(`the API key ${subject.slice(0, 8)}`, `API 密钥 ${subject.slice(0, 8)}`),
  receipt: ({ detail: { receiptId, provider } }) =>
    provider === "simulated"
      ? t(`the SIMULATED receipt ${receiptId}`, `模拟回执 ${receiptId}`)
      : t(`the receipt ${receiptId}`, `回执 ${receiptId}`),
  units: ({ detail }) => {
    const returned = z.array(itemQuantitySchema).catch([]).parse(detail.returned);
    return String(sum(returned.map(({ quantity }) => quantity)));
  },
  deliveredOn: ({ detail }) => dayOf(String(detail.deliveredAt), currentVisit().merchant.timeZone),
  effectiveAt: ({ detail }) => formatTime(String(detail.effectiveAt), currentVisit().merchant.timeZone),
  confirmed: (entry, names) => formatMoney(Number(entry.detail.confirmedMinor), currencyOf(entry, names)),
  changes: (entry, names) => describeChanges(entry.detail, currencyOf(entry, names), names),
};
