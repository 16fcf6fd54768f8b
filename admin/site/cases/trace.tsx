import { findCase } from "../../../core/cases/cases.ts";
import { audit } from "../../../core/merchants/audit.ts";
import { readTraces } from "../../../core/platform/telemetry/traces.ts";
import { found, type Page, uuidIn } from "../routing.tsx";
import { Layout } from "../ui/layout.tsx";
import { Table, Time } from "../ui/parts.tsx";
import { addressOf, may, t } from "../visit.ts";

export const tracePage: Page = {
  path: "/cases/:id/trace",
  rights: ["read_traces"],
  async show({ within, store, merchant, id, actor }) {
    await within(async (tx) => audit(tx, actor, "case.trace_opened", found(await findCase(tx, uuidIn(id))).id));
    const steps = await readTraces(store, merchant.id, [id]);
    return (
      <Layout
        title={t("Trace", "追踪")}
        lead={t("Codes, ids and timings. A trace holds no message text.", "只有代码、编号和耗时，不含消息内容。")}
        tools={
          may("read_cases") && (
            <a class="button" href={addressOf("cases", id)}>
              {t("Back to the case", "返回会话")}
            </a>
          )
        }
      >
        <div class="card">
          <Table
            rows={steps}
            empty={t("This case's trace has passed its retention period.", "这个会话的追踪已超过保存期限。")}
            columns={[
              [t("Time", "时间"), ({ at }) => <Time at={at} />],
              [t("Step", "步骤"), ({ step, tool }) => <code>{tool ?? step}</code>],
              [t("Outcome", "结果"), ({ outcome }) => <code>{outcome}</code>],
              [t("Sources", "来源"), ({ sourceIds }) => sourceIds.join(", ")],
              ["Tokens", ({ tokens }) => tokens],
              [t("Milliseconds", "毫秒"), ({ durationMs }) => durationMs],
            ]}
          />
        </div>
      </Layout>
    );
  },
};
