import { findCustomer } from "../../../core/customers/customers.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { listKeys } from "../../../core/privacy/key-rotation.ts";
import {
  lastSweep,
  listOverstayers,
  type Overstayer,
  type Periods,
  previewSweep,
  type Swept,
} from "../../../core/privacy/retention.ts";
import { DAY_MS } from "../../../core/values/dates.ts";
import { done, type FormHandler, type Page } from "../routing.tsx";
import { Field, Form, wholeNumberIn } from "../ui/forms.tsx";
import { phaseLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, LinkTo, Pager, paging, Table, Time } from "../ui/parts.tsx";
import { currentVisit, type Fields, type Html, may, t, type Visit } from "../visit.ts";

const periodLabels = (): Record<keyof Periods, string> => ({
  caseRetentionDays: t("Case data, in days", "会话数据（天）"),
  traceRetentionDays: t("Traces, in days", "追踪（天）"),
});

function periodsIn(fields: Fields): Periods {
  const days = (name: keyof Periods): number => wholeNumberIn(fields[name], periodLabels()[name], 1, 3650);
  return { caseRetentionDays: days("caseRetentionDays"), traceRetentionDays: days("traceRetentionDays") };
}

function describeSwept({ cases, events, traces }: Swept): string {
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
  return t(
    `${counted(cases, "case")}, ${counted(traces, "trace step")} and ${counted(events, "event receipt")}`,
    `${cases} 个会话、${traces} 步追踪和 ${events} 条事件回执`,
  );
}

const markOf = (periods: Periods): string => Object.values(periods).join("/");

/** One form previews and saves, so the numbers that are saved are the ones on the screen. */
function PeriodsForm(): Html {
  const { returned, merchant } = currentVisit();
  const previewed = returned?.result ? markOf(periodsIn(returned.fields)) : undefined;
  const step = previewed
    ? ({ action: "save", otherStep: "preview", submit: t("Save and delete", "保存并删除"), tone: "danger" } as const)
    : { action: "preview", otherStep: "save", submit: t("See what would be deleted", "查看会删除多少") };
  return (
    <Form {...step} inline edits>
      {previewed && <input type="hidden" name="previewed" value={previewed} />}
      {Object.entries(periodLabels()).map(([name, label]) => (
        <Field type="number" name={name} label={label} value={merchant.settings[name as keyof Periods]} required />
      ))}
    </Form>
  );
}

async function preview({ store, merchant }: Visit, fields: Fields): ReturnType<FormHandler["run"]> {
  const doomed = describeSwept(await previewSweep(store, merchant.id, periodsIn(fields)));
  return {
    result: (
      <p>
        {fields.previewed && t("You changed the numbers, so nothing is saved yet. ", "您改了天数，因此尚未保存。")}
        {t(`Saving deletes ${doomed}, for good.`, `保存后将永久删除 ${doomed}。`)}
      </p>
    ),
  };
}

function Overstayers({ rows }: { rows: (Overstayer & { name?: string })[] }): Html {
  return (
    <Card
      title={t("Kept past the period", "超期仍保留的会话")}
      note={t("Each goes once its hold is lifted or its refund has ended.", "解除法律保全或退款了结后，才会被清理。")}
    >
      <Table
        rows={rows}
        empty={t("No case is kept past the period.", "没有超期保留的会话。")}
        columns={[
          [
            t("Last active", "最近活动"),
            ({ id, activeAt }) =>
              may("read_cases") ? (
                <LinkTo section="cases" id={id}>
                  <Time at={activeAt} />
                </LinkTo>
              ) : (
                <Time at={activeAt} />
              ),
          ],
          [
            t("Customer", "客户"),
            ({ customerId, name }) => (
              <LinkTo section="customers" id={customerId}>
                {name}
              </LinkTo>
            ),
          ],
          [
            t("Why", "原因"),
            ({ isHeld, phase }) =>
              isHeld ? (
                <Badge tone="waiting">{t("Legal hold", "法律保全")}</Badge>
              ) : (
                `${t("Unfinished refund", "退款未了结")} · ${phaseLabel(phase)}`
              ),
          ],
        ]}
      />
      <Pager shown={rows.length} />
    </Card>
  );
}

export const retentionPage: Page = {
  path: "/retention",
  rights: ["administer"],
  async show({ within, store }) {
    const [last, keys] = await Promise.all([within(lastSweep), listKeys(store)]);
    const overstayers = await within(async (tx) => {
      const named = (await listOverstayers(tx, paging())).map(async (row) => ({
        ...row,
        name: row.customerId ? (await findCustomer(tx, row.customerId))?.name : undefined,
      }));
      return Promise.all(named);
    });
    const purposes = { case: t("Case data", "会话数据"), trace: t("Traces", "追踪"), token: t("Tokens", "令牌") };
    return (
      <Layout
        title={t("Retention", "数据保留")}
        lead={t(
          "Only a legal hold or an unfinished refund keeps a case past its period.",
          "只有处于法律保全中或退款未了结的会话，才会超期保留。",
        )}
      >
        <Card title={t("How long each store keeps its data", "各类数据的保存期限")}>
          <PeriodsForm />
        </Card>
        <Overstayers rows={overstayers} />
        <Card title={t("The last sweep", "上一次清理")} note={t("It runs every hour.", "每小时运行一次。")}>
          <p>
            {last ? (
              <>
                <Time at={last.at} />: {describeSwept(last)}
              </>
            ) : (
              t("None has run yet.", "还没有运行过。")
            )}
          </p>
        </Card>
        <Card
          title={t("Encryption keys", "加密密钥")}
          note={
            <>
              {t("To renew them:", "更换密钥：")} <code>qinghe keys rotate</code>
            </>
          }
        >
          <Table
            rows={keys}
            empty=""
            columns={[
              [t("Protects", "保护对象"), ({ ring }) => purposes[ring]],
              [t("Key id", "密钥编号"), ({ keyId }) => <code>{keyId}</code>],
              [
                t("Age, in days", "已使用（天）"),
                ({ firstUsedAt }) => Math.floor((Number(store.clock()) - Number(firstUsedAt)) / DAY_MS),
              ],
            ]}
          />
        </Card>
      </Layout>
    );
  },
  actions: {
    preview: { harmless: true, run: (visit, { fields }) => preview(visit, fields) },
    save: {
      run(visit, { fields }) {
        const periods = periodsIn(fields);
        if (fields.previewed && fields.previewed !== markOf(periods)) return preview(visit, fields);
        return visit.within(async (tx) => {
          await changeSettings(tx, visit.actor, periods);
          await tx.enqueue("sweep", "all");
          return done("Saved the periods. Whatever is older is being deleted.", "已保存期限，超过期限的数据正在删除。");
        });
      },
    },
  },
};
