import { discardDraft } from "../../../../core/policies/revisions/drafts.ts";
import { groupBy } from "../../../../core/values/groups.ts";
import { InputError } from "../../../../core/values/input-error.ts";
import { LANGUAGES } from "../../../../core/values/language.ts";
import { done, found, type Page, seeOther } from "../../routing.tsx";
import { Check, Field, Form, Hidden } from "../../ui/forms.tsx";
import { languageLabel } from "../../ui/labels.tsx";
import { Layout } from "../../ui/layout.tsx";
import { Card } from "../../ui/parts.tsx";
import { addressOf, type Fields, type Html, t } from "../../visit.ts";
import { titleOf } from "../names.ts";
import { Difference } from "../reading.tsx";
import { RuleFields } from "./rule-fields.tsx";
import { documentIn, draftAsSeen, type Editing, editingAt, NO_DRAFT, saveForm } from "./saving.ts";
import { SectionFields, Step } from "./section-fields.tsx";
import { rowsIn } from "./sections.ts";

export const draftPage: Page = {
  path: "/drafts/:id",
  rights: ["edit_policy"],
  async show({ within, id, returned }) {
    const typed = returned?.action === "save" ? returned.fields : undefined;
    const editing = await within((tx) => editingAt(tx, id, typed));
    const { policyId, opened, draft } = editing;
    if (!typed && found(opened).status !== "draft") return seeOther(addressOf("revisions", id));
    const shown = draft ?? opened;
    const title = shown ? titleOf(shown) : policyId;
    const current = { draft: draft?.id ?? NO_DRAFT, edition: draft && String(draft.edition) };
    const seen = typed ? { draft: typed.draft ?? id, edition: typed.edition } : current;
    // Once told what became of the draft, the person's next save is meant.
    const isTold = typed && returned?.error && (seen.draft !== current.draft || seen.edition !== current.edition);
    return (
      <Layout
        title={`${title} · ${t("Draft", "草稿")}`}
        lead={t("Customers see none of this until it is published.", "发布之前客户看不到这些内容。")}
        tools={
          draft?.id === id && (
            <Form
              action="discard"
              submit={t("Discard the draft", "放弃草稿")}
              tone="danger"
              confirm={t(
                `Discard the draft of “${title}”? Its text is lost.`,
                `放弃“${title}”的草稿？其中的内容会丢失。`,
              )}
            >
              <Hidden name="edition" value={draft.edition} />
            </Form>
          )
        }
      >
        <Form action="save" submit={t("Save and review", "保存并检查")}>
          {isTold && <Meanwhile editing={editing} typed={typed} />}
          {Object.entries({ policy: policyId, ...(isTold ? current : seen) }).map(([name, value]) => (
            <input type="hidden" name={name} value={value} />
          ))}
          <DraftFields editing={editing} typed={typed} />
        </Form>
      </Layout>
    );
  },
  actions: {
    save: {
      async run({ within, actor, id }, { fields }) {
        const { saved, row = "" } = await within((tx) => saveForm(tx, actor, id, fields));
        return fields.step
          ? done("The draft is saved.", "草稿已保存。", addressOf("drafts", saved.id, `?at=${row}`))
          : done(
              "The draft is saved. It is not published yet.",
              "草稿已保存，尚未发布。",
              addressOf("drafts", saved.id, "/review"),
            );
      },
    },
    discard: {
      run: ({ within, id }, { fields }) =>
        within(async (tx) => {
          await discardDraft(tx, await draftAsSeen(tx, id, fields));
          return done("Discarded the draft.", "已放弃草稿。", "/admin/policies");
        }),
    },
  },
};

function DraftFields({ editing, typed }: { editing: Editing; typed: Fields | undefined }): Html {
  const { title, staffOnly, sections = [], rules = null } = (editing.draft ?? editing.opened)?.document ?? {};
  const saved = new Map(sections.map((section) => [section.id, section]));
  const asked = groupBy(editing.questions, ({ draftedAs }) => draftedAs);
  // A form that came back has the rows that it was sent with, whatever is saved now.
  const rows = typed
    ? rowsIn(typed).map((row) => {
        const id = typed[`id.${row}`] ?? "";
        const heading = typed[`heading.en.${row}`] ?? typed[`heading.zh.${row}`] ?? "";
        return { row, section: saved.get(id) ?? { id, en: { heading, text: "" } } };
      })
    : sections.map((section, row) => ({ row, section }));
  return (
    <>
      <Card title={t("The policy", "政策")}>
        <div class="columns">
          {LANGUAGES.map((language) => (
            <Field
              name={`title.${language}`}
              label={`${t("Title", "标题")} · ${languageLabel(language)}`}
              value={title?.[language]}
            />
          ))}
        </div>
        <div class="spread">
          <Check
            name="staffOnly"
            label={t("The whole policy is for staff only", "整项政策仅限员工查看")}
            checked={staffOnly}
          />
          {/* The form's first button, and so the one that Enter presses. */}
          <Step step="stay" label={t("Save", "保存")} />
        </div>
      </Card>
      {rows.map(({ row, section }, at) => (
        <SectionFields
          section={section}
          row={row}
          isLast={at === rows.length - 1}
          questions={[...new Set(asked.get(section.id)?.map(({ text }) => text))]}
        />
      ))}
      <RuleFields rules={rules} sections={rows.map(({ section }) => section)} />
    </>
  );
}

function Meanwhile({ editing, typed }: { editing: Editing; typed: Fields }): Html {
  const title = t("Your text is kept below", "您的文字保留在下方");
  if (!editing.draft)
    return <Card title={title} note={t("Save again to make a new draft of it.", "再次保存，即可把它存为新的草稿。")} />;
  return (
    <Card
      title={title}
      note={t(
        "Saving again puts it in place of the draft as it now stands, with these changes.",
        "再次保存会用它取代现在的草稿，改动如下。",
      )}
    >
      {differenceFrom(editing, typed)}
    </Card>
  );
}

function differenceFrom(editing: Editing, typed: Fields): Html | undefined {
  try {
    return editing.draft && <Difference before={editing.draft.document} after={documentIn(typed, editing).document} />;
  } catch (error) {
    // The form has a fault of its own, which stands by its field.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
