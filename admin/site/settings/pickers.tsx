import { InputError } from "../../../core/values/input-error.ts";
import type { Colleague, SlackChannel } from "../setup/slack-access.ts";
import { Select } from "../ui/forms.tsx";
import { Alert } from "../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t, type Visit } from "../visit.ts";

/** What there is to pick from. When Slack does not say, the rest of the page still works. */
export interface Listed<Item> {
  items: Item[];
  fault?: Html;
}

async function listed<Item>(asking: Promise<Item[]>): Promise<Listed<Item>> {
  try {
    return { items: await asking };
  } catch (error) {
    if (error instanceof InputError) return { items: [], fault: <Alert>{error.in(siteLanguage())}</Alert> };
    throw error;
  }
}

// These two ask Slack, so they are called outside any transaction.

export function channelsInSlack(): Promise<Listed<SlackChannel>> {
  const { slackAccess, merchant } = currentVisit();
  return listed(slackAccess.channels(merchant.id));
}

export function colleaguesInSlack(): Promise<Listed<Colleague>> {
  const { slackAccess, merchant } = currentVisit();
  return listed(slackAccess.colleagues(merchant.id));
}

export function optionsOf(all: { id: string; name: string }[], prefix: string = ""): (readonly [string, string])[] {
  return [["", t("Choose…", "请选择…")], ...all.map(({ id, name }) => [id, prefix + name] as const)];
}

export async function colleagueIn(
  { slackAccess, merchant }: Visit,
  id: string | undefined,
  field: string,
): Promise<Colleague> {
  const colleague = id && (await slackAccess.colleagues(merchant.id)).find((each) => each.id === id);
  if (colleague) return colleague;
  throw new InputError("Pick someone from your Slack workspace.", "请从您的 Slack 工作区中选择一位。").on(field);
}

export function channelIdIn(picked: string | undefined, field: string): string {
  if (picked && /^[CG][A-Z0-9]{2,30}$/.test(picked)) return picked;
  throw new InputError("Pick a channel from the list.", "请从列表中选择一个频道。").on(field);
}

interface StaffChannelProps {
  name: string;
  label: string;
  value: string | null | undefined;
  channels: Listed<SlackChannel>;
  /** What picking none means. Without it, one must be picked. */
  none?: string;
  hint?: string;
}

/** The saved channel stays a choice even when it is unfit, so that saving the form never drops it unasked. */
export function StaffChannelSelect({ channels, none, hint, ...field }: StaffChannelProps): Html {
  const { value } = field;
  const saved = channels.items.find(({ id }) => id === value);
  const offered = channels.items.filter((each) => each.audience === "staff" || each === saved);
  const options = offered.map(({ id, name }): [string, string] => [id, `#${name}`]);
  if (value && !saved) options.push([value, t("The saved channel", "已保存的频道")]);
  return (
    <Select
      {...field}
      options={[["", none ?? t("Choose…", "请选择…")], ...options]}
      hint={(value && !channels.fault && warningAbout(saved)) || hint}
      required={!none}
    />
  );
}

function warningAbout(channel: SlackChannel | undefined): string | undefined {
  if (!channel) return t("⚠ Qinghe is not in this channel. Invite it.", "⚠ 青禾不在这个频道中，请邀请它加入。");
  if (channel.audience === "staff") return undefined;
  return t("⚠ It is public or shared, so nothing is posted there.", "⚠ 频道已公开或对外共享，不会在其中发送内容。");
}
