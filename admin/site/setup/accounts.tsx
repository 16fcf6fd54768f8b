import { Card } from "../ui/parts.tsx";
import { t } from "../visit.ts";
import { Holds, NeedsSlack, stepPage } from "./frame.tsx";
import { isSlackConnected } from "./steps.ts";

export const accountsStep = stepPage("accounts", (_visit, soFar) => {
  const { organisations, linkedPeople } = soFar;
  if (!isSlackConnected(soFar)) return <NeedsSlack />;
  return (
    <>
      {organisations + linkedPeople > 0 && (
        <Holds>
          {t(
            `Slack organisations bound to a company: ${organisations}. People linked one by one: ${linkedPeople}.`,
            `已绑定到公司的 Slack 组织：${organisations} 个。逐个关联的用户：${linkedPeople} 位。`,
          )}
        </Holds>
      )}
      <Card
        title={t("Match channels to companies", "把频道对应到公司")}
        note={t(
          "Type /invite @Qinghe in each channel that you share with a customer. One page then lists them all with a suggested company, and you tick those that are right. A buyer who is not matched gets answers about policy, and sees no order.",
          "在每个与客户共享的频道中输入 /invite @Qinghe。随后一个页面会列出所有频道和建议的公司，您勾选正确的即可。未对应的买家可以咨询政策，但看不到任何订单。",
        )}
      >
        <p>
          <a class={organisations > 0 ? "button" : "button primary"} href="/admin/connect">
            {t("Open the list of channels", "打开频道列表")}
          </a>
        </p>
      </Card>
    </>
  );
});
