import { channelOfCompany, companyChannelSchema, setCompanyChannel } from "../../../core/cases/news/channels.ts";
import type { Company } from "../../../core/customers/companies/lookups.ts";
import { listChannels } from "../../../core/merchants/channels.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { parseInput } from "../../../core/values/input-error.ts";
import { done, type FormHandler } from "../routing.tsx";
import { Check, Form, Select } from "../ui/forms.tsx";
import { Card } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";

export const channelAction: FormHandler = {
  right: "administer",
  async run({ within, actor, id }, { fields: { channelId, language, getsNews } }) {
    const wanted = parseInput(companyChannelSchema, {
      channelId: channelId || null,
      language,
      getsNews: Boolean(getsNews),
    });
    await within((tx) => setCompanyChannel(tx, actor, id, wanted));
    return done("Saved its channel and news.", "已保存频道与订单动态设置。");
  },
};

export async function channelCard(tx: Tx, { id, sharesOrders }: Company): Promise<Html> {
  const [own, channels] = await Promise.all([channelOfCompany(tx, id), listChannels(tx)]);
  return (
    <Card
      title={t("Channel and news", "频道与订单动态")}
      note={t(
        "Your notices go to this channel. Being in it gives nobody access to orders.",
        "群发通知会发到这个频道。身在频道中并不会获得订单权限。",
      )}
    >
      {own?.getsNews && !sharesOrders && (
        <p class="notice">
          {t(
            "Sharing is off, so news of an order goes privately to that order's own people.",
            "尚未开启共享，订单动态会私信发给该订单自己的联系人。",
          )}
        </p>
      )}
      <Form action="channel" submit={t("Save", "保存")} edits>
        <div class="columns">
          <Select
            name="channelId"
            label={t("Channel", "频道")}
            value={own?.channelId ?? ""}
            options={[["", t("None", "无")], ...channels.map((channel) => [channel.id, `#${channel.name}`] as const)]}
          />
          <Select
            name="language"
            label={t("Language", "语言")}
            value={own?.language ?? currentVisit().merchant.language}
            options={[
              ["en", "English"],
              ["zh", "中文"],
            ]}
          />
        </div>
        <Check
          name="getsNews"
          label={t("Say when an order has shipped, is late or has a new date", "订单发货、延误或日期有变时主动告知")}
          checked={own?.getsNews}
        />
      </Form>
    </Card>
  );
}
