import { issueInstallTicket } from "../../../core/merchants/install-tickets.ts";
import { findInstallation, type Installation } from "../../../core/merchants/installations.ts";
import { changeLanguage } from "../../../core/merchants/merchants.ts";
import { done, type Page } from "../routing.tsx";
import { Form, Select } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, Facts } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";
import { StaffChannels, saveStaffChannels } from "./staff-channels.tsx";

export const settingsPage: Page = {
  path: "/settings",
  rights: ["administer"],
  show: async ({ within, merchant }) => (
    <Layout title={t("General", "常规")}>
      <Card title={t("Your business", "商家")}>
        <Facts
          rows={[
            [t("Name", "名称"), merchant.name],
            [t("Currency", "币种"), merchant.currency],
            [t("Time zone", "时区"), merchant.timeZone],
            [t("Id, for commands", "命令中使用的编号"), <code class="copy">{merchant.id}</code>],
            ["Slack", <Workspace installation={await within(findInstallation)} />],
          ]}
        />
        <p>
          <a class="button" href="/admin/setup/business">
            {t("Change these", "修改")}
          </a>
        </p>
      </Card>
      <StaffChannels action="staff-channels" />
      <StaffLanguage />
    </Layout>
  ),
  actions: {
    "staff-channels": saveStaffChannels,
    language: {
      async run({ within, actor }, { fields }) {
        await within((tx) => changeLanguage(tx, actor, fields.language));
        return fields.language === "zh"
          ? done("Cards and App Home are now in Chinese.", "卡片和应用主页已改用中文。")
          : done("Cards and App Home are now in English.", "卡片和应用主页已改用英文。");
      },
    },
  },
};

function Workspace({ installation }: { installation: Installation | undefined }): Html {
  const { store, merchant, actor, slack } = currentVisit();
  const isConnected = installation && !installation.removedAt;
  return (
    <p class="row middle">
      {isConnected ? (
        t(`Connected to ${installation.teamName}`, `已连接到 ${installation.teamName}`)
      ) : (
        <Badge tone="waiting">{t("Not connected", "尚未连接")}</Badge>
      )}
      {slack && !merchant.demo && (
        <a class="button" href={`/slack/install?ticket=${issueInstallTicket(store, merchant.id, actor)}`}>
          {t("Add to Slack", "添加到 Slack")}
        </a>
      )}
      {!slack && !isConnected && <a href="/admin/setup/slack">{t("Connect Slack", "连接 Slack")}</a>}
    </p>
  );
}

function StaffLanguage(): Html {
  return (
    <Card
      title={t("Staff language", "员工语言")}
      note={t(
        "For cards and App Home, and for a customer whose language is not known. A posted card follows when it next changes.",
        "用于卡片和应用主页；无法判断客户的语言时，也用它回复。已发出的卡片在下次更新时切换。",
      )}
    >
      <Form action="language" submit={t("Save", "保存")} inline edits>
        <Select
          name="language"
          label={t("Language", "语言")}
          value={currentVisit().merchant.language}
          options={[
            ["en", "English"],
            ["zh", "中文"],
          ]}
        />
      </Form>
    </Card>
  );
}
