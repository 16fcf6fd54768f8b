import type { Child } from "hono/jsx";
import { z } from "zod";
import type { Tx } from "../../../core/platform/db/store.ts";
import {
  claimSectionId,
  type PolicyDocument,
  RULE_NAMES,
  type RuleName,
  type Section,
  slugOf,
} from "../../../core/policies/revisions/document.ts";
import { discardDraft, findRevision, saveDraft } from "../../../core/policies/revisions/drafts.ts";
import type { Revision } from "../../../core/policies/tables.ts";
import { inLanguage, LANGUAGES } from "../../../core/values/language.ts";
import { found, type Page, uuidIn } from "../routing.tsx";
import { Check, Field, Form, Hidden, Select, TextArea, wholeNumberIn } from "../ui/forms.tsx";
import { languageLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card } from "../ui/parts.tsx";
import { addressOf, type Fields, type Html, siteLanguage, t } from "../visit.ts";
import { titleOf } from "./names.ts";
import { ruleLabels } from "./reading.tsx";

export async function draftIn(tx: Tx, id: string): Promise<Revision> {
  return found(await findRevision(tx, uuidIn(id)));
}

/** The draft as the person's form last saw it, which the verbs hold against what is stored. */
export async function draftAsSeen(tx: Tx, id: string, { edition }: Fields): Promise<Revision> {
  return { ...(await draftIn(tx, id)), edition: z.coerce.number().int().min(0).max(1_000_000).catch(0).parse(edition) };
}

const rowsIn = (fields: Fields): number => Object.keys(fields).filter((name) => name.startsWith("id.")).length;

/** A section with no text in either language is dropped, which is how one is removed. */
function documentIn(fields: Fields, { subtitle }: PolicyDocument): PolicyDocument {
  const rows = Array.from({ length: rowsIn(fields) }, (_, row) => row);
  const taken = new Set(rows.flatMap((row) => fields[`id.${row}`] ?? []));
  const sections = rows.flatMap((row) => {
    const [zh, en] = LANGUAGES.map((language) => {
      const text = fields[`text.${language}.${row}`];
      return text ? { heading: fields[`heading.${language}.${row}`] ?? "", text } : undefined;
    });
    return zh || en
      ? [{ id: fields[`id.${row}`] ?? claimSectionId(slugOf(en?.heading ?? zh?.heading ?? ""), taken), zh, en }]
      : [];
  });
  const explainedIn = RULE_NAMES.map((name) => [name, fields[`explains.${name}`]]).filter(([, id]) =>
    sections.some((section) => section.id === id),
  );
  const rules = fields.hasRules && {
    windowDays: wholeNumberIn(fields.windowDays, ruleLabels().window, 0, 3650),
    needsReturn: Boolean(fields.needsReturn),
    refundsShipping: Boolean(fields.refundsShipping),
    cancelBeforeDispatch: Boolean(fields.cancelBeforeDispatch),
    excludedCategories:
      fields.excluded
        ?.split(/[,，、]/)
        .map((category) => category.trim())
        .filter(Boolean) ?? [],
    explainedIn: Object.fromEntries(explainedIn),
  };
  return { title: { zh: fields["title.zh"], en: fields["title.en"] }, subtitle, sections, rules: rules || null };
}

export const draftPage: Page = {
  path: "/drafts/:id",
  rights: ["edit_policy"],
  async show({ within, id, returned, path }) {
    const draft = await within((tx) => draftIn(tx, id));
    const { title, sections, rules } = draft.document;
    if (draft.status !== "draft" && !returned)
      return new Response(null, { status: 303, headers: { location: addressOf("revisions", id) } });
    const rows = Array.from(
      { length: returned?.action === "save" ? rowsIn(returned.fields) : sections.length + 1 },
      (_, row) => sections[row],
    );
    const isStale = returned && returned.fields.edition !== String(draft.edition);
    return (
      <Layout
        title={`${titleOf(draft)} · ${t("Draft", "草稿")}`}
        lead={t(
          "Customers see none of this until it is published. To remove a section, empty its text.",
          "发布之前客户看不到这些内容。清空正文即可删除章节。",
        )}
        tools={
          <Form action="discard" submit={t("Discard the draft", "放弃草稿")} tone="danger">
            <Hidden name="edition" value={draft.edition} />
          </Form>
        }
      >
        {isStale && (
          <p class="demo">
            {t("Your text is kept below. Copy your changes into", "您的文字保留在下方，请把改动复制到")}{" "}
            <a href={path} target="_blank" rel="noopener">
              {t("the current draft", "最新的草稿")}
            </a>
          </p>
        )}
        <Form action="save" submit={t("Save and review", "保存并检查")}>
          <Hidden name="edition" value={draft.edition} />
          <Card title={t("Text", "正文")}>
            <div class="columns">
              {LANGUAGES.map((language) => (
                <Field
                  name={`title.${language}`}
                  label={`${t("Title", "标题")} · ${languageLabel(language)}`}
                  value={title[language]}
                />
              ))}
            </div>
            {rows.map((section, row) => (
              <SectionFields section={section} row={row} />
            ))}
          </Card>
          <RuleFields rules={rules} sections={sections} />
        </Form>
      </Layout>
    );
  },
  actions: {
    save: {
      run: ({ within, actor, id }, { fields }) =>
        within(async (tx) => {
          const seen = await draftAsSeen(tx, id, fields);
          await saveDraft(tx, actor, seen, documentIn(fields, seen.document));
          return { to: addressOf("drafts", id, "/review") };
        }),
    },
    discard: {
      run: ({ within, id }, { fields }) =>
        within(async (tx) => {
          await discardDraft(tx, await draftAsSeen(tx, id, fields));
          return { to: "/admin/policies" };
        }),
    },
  },
};

function SectionFields({ section, row }: { section: Section | undefined; row: number }): Html {
  return (
    <fieldset class="columns">
      <legend>{section ? `${t("Section", "章节")} ${row + 1}` : t("A new section", "新增章节")}</legend>
      <Hidden name={`id.${row}`} value={section?.id} />
      {LANGUAGES.map((language) => (
        <div class="stack tight">
          <Field
            name={`heading.${language}.${row}`}
            label={`${t("Heading", "小标题")} · ${languageLabel(language)}`}
            value={section?.[language]?.heading}
          />
          <TextArea
            name={`text.${language}.${row}`}
            label={`${t("Text", "正文")} · ${languageLabel(language)}`}
            value={section?.[language]?.text}
            lang={language}
          />
        </div>
      ))}
    </fieldset>
  );
}

function RuleFields({ rules, sections }: Pick<PolicyDocument, "rules" | "sections">): Html {
  const labels = ruleLabels();
  const options = sections.map(
    (section) => [section.id, inLanguage(section, siteLanguage())?.heading || section.id] as const,
  );
  const fields: Record<RuleName, Child> = {
    window: <Field type="number" name="windowDays" label={labels.window} value={rules?.windowDays} />,
    exclusions: (
      <Field
        name="excluded"
        label={labels.exclusions}
        value={rules?.excludedCategories.join(", ")}
        hint={t("As in your orders, separated by commas.", "与订单中的类别一致，用逗号分隔。")}
      />
    ),
    return: <Check name="needsReturn" label={labels.return} checked={rules?.needsReturn} />,
    shipping: <Check name="refundsShipping" label={labels.shipping} checked={rules?.refundsShipping} />,
    cancellation: (
      <Check name="cancelBeforeDispatch" label={labels.cancellation} checked={rules?.cancelBeforeDispatch} />
    ),
  };
  return (
    <Card
      title={t("Refund rules", "退款规则")}
      note={t(
        "Quotes follow these, not the text. One policy holds them.",
        "退款试算依据这些规则而不是正文。只能有一项政策包含规则。",
      )}
    >
      <Check
        name="hasRules"
        label={t("This policy holds the refund rules", "这项政策包含退款规则")}
        checked={rules !== null}
      />
      {RULE_NAMES.map((name) => (
        <div class="ruled columns">
          {fields[name]}
          <Select
            name={`explains.${name}`}
            label={t("Explained in", "对应章节")}
            options={options}
            value={rules?.explainedIn[name]}
          />
        </div>
      ))}
    </Card>
  );
}
