import { Card } from "../ui/parts.tsx";
import { currentVisit, type Html, t, withQuery } from "../visit.ts";

export function ImportByApi({ mapping }: { mapping: string | undefined }): Html {
  const address = withQuery(`${currentVisit().publicUrl}/api/v1/orders/import`, { mapping });
  return (
    <Card
      title={t("Have your ERP send it", "让 ERP 自动发送")}
      note={
        <>
          {t(
            "Once a file imports here, your ERP or a scheduled task can post the same export as often as you like. It needs ",
            "文件能在这里导入之后，您的 ERP 或定时任务就可以随时发送同样的导出文件。它需要一个",
          )}
          <a href="/admin/settings/api">{t("an API key", " API 密钥")}</a>
          {t(".", "。")}
        </>
      }
    >
      <code class="copy">{`curl --fail-with-body -H "Authorization: Bearer KEY" --data-binary @orders.csv "${address}"`}</code>
    </Card>
  );
}
