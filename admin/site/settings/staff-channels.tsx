import { LRUCache } from "lru-cache";
import { retryFailed } from "../../../core/cases/outbox/dispatch.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { type ChannelFacts, checkStaffChannel } from "../../../core/merchants/new-channel.ts";
import { MINUTE_MS } from "../../../core/values/dates.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { done, type FormHandler } from "../routing.tsx";
import { Field, Form } from "../ui/forms.tsx";
import { Card } from "../ui/parts.tsx";
import { currentVisit, type Html, t, type Visit } from "../visit.ts";

/** Takes the channel's link too, which is easier to find in Slack than its id. */
export function channelIdIn(written: string | undefined, field: string): string {
  const [, id] = /(?:^|\/)([CG][A-Z0-9]{2,30})(?:$|[/?])/.exec(written?.normalize("NFKC") ?? "") ?? [];
  if (id) return id;
  throw new InputError(
    "Paste the channel's link, or its id, such as C024BE91L. Slack shows the id at the foot of the channel's details.",
    "请粘贴频道链接或编号（如 C024BE91L），编号可在 Slack 频道详情的底部找到。",
  ).on(field);
}

export async function staffChannelIn(visit: Visit, written: string | undefined, field: string): Promise<string> {
  const id = channelIdIn(written, field);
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

// Spares Slack's rate limit, which delivery needs. A channel with something to mend is asked about each time.
const soundChannels = new LRUCache<string, ChannelFacts>({ max: 1000, ttl: 5 * MINUTE_MS });

export async function describeChannel(id: string | null): Promise<string | undefined> {
  const { lookUpChannel, merchant } = currentVisit();
  const key = `${merchant.id}/${id}`;
  const facts = id && (soundChannels.get(key) ?? (await lookUpChannel(merchant.id, id)));
  if (!facts) return undefined;
  if (facts.audience === "unknown")
    return t("⚠ The bot cannot see this channel. Invite it.", "⚠ 机器人看不到这个频道，请邀请它加入。");
  if (facts.audience !== "staff")
    return t("⚠ It is public or shared, so nothing is posted there.", "⚠ 频道已公开或对外共享，不会在其中发送内容。");
  soundChannels.set(key, facts, { noUpdateTTL: true });
  return facts.name && `#${facts.name}`;
}

export async function StaffChannels(): Promise<Html> {
  const { approvalsChannel, triageChannel } = currentVisit().merchant.settings;
  const [approvals, triage] = await Promise.all([approvalsChannel, triageChannel].map(describeChannel));
  return (
    <Card
      title={t("Staff channels", "员工频道")}
      note={
        <>
          {t(
            "Both must be private and not shared. Paste a channel's link or id, or ",
            "两者都必须是未对外共享的私密频道。请粘贴频道链接或编号，或",
          )}
          <a href="/admin/setup/staff">{t("pick them by name", "按名称选择")}</a>
          {t(".", "。")}
        </>
      }
    >
      <Form action="staff-channels" submit={t("Save", "保存")} edits>
        <div class="columns">
          <Field name="approvals" label={t("Approvals", "审批")} value={approvalsChannel} hint={approvals} required />
          <Field
            name="triage"
            label={t("Hand-offs", "转人工")}
            value={triageChannel}
            hint={triage ?? t("Empty means the approvals channel.", "留空则使用审批频道。")}
          />
        </div>
      </Form>
    </Card>
  );
}
