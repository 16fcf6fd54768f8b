import type { Child } from "hono/jsx";
import { setLegalHold } from "../../../core/customers/legal-holds.ts";
import type { Subject } from "../../../core/customers/people.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { type ErasureReport, erasePerson } from "../../../core/privacy/erasure.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { holdsOn, scopeOf } from "../../../core/privacy/scope.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { LANGUAGES, languageSchema } from "../../../core/values/language.ts";
import { done, download, type FormHandler } from "../routing.tsx";
import { Check, Field, Form, Select } from "../ui/forms.tsx";
import { languageLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, Facts, LinkTo, More } from "../ui/parts.tsx";
import { currentVisit, type Html, may, t } from "../visit.ts";
import type { SubjectFinder } from "./consent.tsx";
import { exportDocument } from "./export/document.tsx";

export function rightsActions(subjectIn: SubjectFinder): Record<string, FormHandler> {
  return {
    hold: {
      right: "administer",
      async run({ within, actor, id }, { fields }) {
        const isHeld = fields.about === "place";
        await within(async (tx) => setLegalHold(tx, actor, await subjectIn(tx, id), isHeld));
        return isHeld
          ? done("Placed a legal hold.", "已设置法律保全。")
          : done("Lifted the legal hold.", "已解除法律保全。");
      },
    },
    export: {
      right: "administer",
      harmless: true,
      async run({ within, store, actor, merchant, id }, { fields }) {
        const subject = await within((tx) => subjectIn(tx, id));
        // An export holds whole conversations.
        if (!may("read_cases"))
          throw new InputError(
            "Exporting also needs the right to read cases, which you can grant on the Staff page.",
            "导出还需要查看会话的权限，可在“员工”页面授予。",
          );
        // A bare post, as programs send it, asks for all of it as JSON.
        const internalNotes = !fields.format || Boolean(fields.notes);
        const data = await exportPerson(store, actor, merchant.id, subject, { internalNotes });
        if (fields.format !== "html")
          return download(`export-${id}.json`, "application/json", JSON.stringify(data, null, 2));
        const language = languageSchema.safeParse(fields.documentLanguage).data;
        return download(`export-${id}.html`, "text/html", await exportDocument(data, merchant, language));
      },
    },
    erase: {
      right: "administer",
      async run({ within, store, actor, merchant, id }, { fields }) {
        const subject = await within((tx) => subjectIn(tx, id));
        if (fields.confirm !== id)
          throw new InputError(
            `Nothing was erased. Type ${id} to confirm.`,
            `未删除任何内容。请输入 ${id} 以确认。`,
          ).on("confirm");
        const report = await erasePerson(store, actor, merchant.id, subject);
        return new Response(await (<Erased report={report} />).toString(), {
          headers: { "content-type": "text/html; charset=utf-8" },
        });
      },
    },
  };
}

export function SubjectLink({ to: { customerId, slackId }, children }: { to: Subject; children?: Child }): Html {
  return (
    <LinkTo section={slackId ? "people" : "customers"} id={slackId ?? customerId ?? null}>
      {children}
    </LinkTo>
  );
}

export async function Rights({ tx, subject }: { tx: Tx; subject: Subject }): Promise<Html> {
  const { id } = currentVisit();
  const holds = await holdsOn(tx, await scopeOf(tx, subject));
  const onOthers = holds.filter((held) => held.customerId !== subject.customerId || held.slackId !== subject.slackId);
  const isHeld = onOthers.length < holds.length;
  return (
    <Card
      title={t("Their data", "个人数据")}
      note={isHeld && t("Under legal hold: nothing is swept or erased.", "处于法律保全中：不会被清理或删除。")}
    >
      {onOthers.map((held) => (
        <p>
          {t("A legal hold on ", "")}
          <SubjectLink to={held}>
            {held.slackId
              ? t(`the Slack user ${held.slackId}`, `Slack 用户 ${held.slackId}`)
              : t(`the customer ${held.customerId}`, `客户 ${held.customerId}`)}
          </SubjectLink>
          {t(
            " covers some of this data, and stops its erasure. It is lifted on their page.",
            " 的法律保全涉及这里的部分数据，因此无法删除。可在其页面解除。",
          )}
        </p>
      ))}
      <Form action="export" submit={t("Export", "导出")} tone="plain" downloads>
        <div class="columns">
          <Select
            name="format"
            label={t("Export as", "导出格式")}
            options={[
              ["html", t("A document for the person to read", "供本人阅读的文档")],
              ["json", t("JSON, for programs", "JSON（供程序读取）")],
            ]}
          />
          <Select
            name="documentLanguage"
            label={t("The document's language", "文档的语言")}
            options={[
              ["", t("Their own", "本人使用的语言")],
              ...LANGUAGES.map((each) => [each, languageLabel(each)] as const),
            ]}
          />
        </div>
        <Check name="notes" label={t("Include internal notes and unsent drafts", "包含内部备注和未发送的草稿")} />
      </Form>
      {isHeld ? (
        <Form
          action="hold"
          about="lift"
          submit={t("Lift the legal hold", "解除法律保全")}
          tone="plain"
          confirm={t(
            "Lift the legal hold? Whatever has passed its retention period goes for good at the next sweep.",
            "解除法律保全？已超过保存期限的数据会在下次清理时永久删除。",
          )}
        />
      ) : (
        <Form action="hold" about="place" submit={t("Place a legal hold", "设置法律保全")} tone="plain" />
      )}
      <More title={t("Erase", "删除")} actions={["erase"]}>
        <p>
          {subject.slackId
            ? t(
                "Removes this person's cases, traces, preference and link for good, with the addresses and invoice titles that they typed, and withdraws undecided requests. The customer's own record and other addresses stay.",
                "永久删除此人的会话、追踪、偏好、关联，以及其填写的收货地址和发票抬头，并撤回未审批的申请。客户档案和其他地址会保留。",
              )
            : t(
                "Removes the cases, traces, preferences and links of all their people for good, with their addresses and requested invoice titles, and withdraws undecided requests. Orders and financial records stay. If there are none, the name and e-mail address go too.",
                "永久删除其所有联系人的会话、追踪、偏好、关联，以及收货地址和申请修改的发票抬头，并撤回未审批的申请。订单和财务记录会保留；如果没有订单，名称和邮箱也会删除。",
              )}
        </p>
        <Form action="erase" submit={t("Erase for good", "永久删除")} tone="danger" inline>
          <Field name="confirm" label={t(`Type ${id} to confirm`, `输入 ${id} 以确认`)} required />
        </Form>
      </More>
    </Card>
  );
}

function Erased({ report: { erased, withdrawnProposals, kept } }: { report: ErasureReport }): Html {
  const lead = t(
    `Cases: ${erased.cases}. Trace steps: ${erased.traces}. Preferences: ${erased.preferences}. Addresses: ${erased.addresses}. Requests withdrawn: ${withdrawnProposals}.`,
    `会话 ${erased.cases} 个，追踪 ${erased.traces} 步，偏好 ${erased.preferences} 项，收货地址 ${erased.addresses} 个；撤回申请 ${withdrawnProposals} 笔。`,
  );
  return (
    <Layout title={t("Erased", "已删除")} lead={lead}>
      <Card title={t("What was kept, and why", "保留了什么，以及原因")}>
        <Facts
          rows={kept.map(({ what, count, why, zh }) => [
            `${t(what, zh.what)}${count ? ` (${count})` : ""}`,
            t(why, zh.why),
          ])}
        />
      </Card>
    </Layout>
  );
}
