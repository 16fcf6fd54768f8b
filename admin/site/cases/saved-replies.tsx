import { listSavedReplies, removeSavedReply, saveReply } from "../../../core/cases/queue/saved-replies.ts";
import type { SavedReply } from "../../../core/cases/queue/tables.ts";
import { inLanguage, LANGUAGES } from "../../../core/values/language.ts";
import { done, type Page, uuidIn } from "../routing.tsx";
import { Field, Form, TextArea } from "../ui/forms.tsx";
import { languageLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card } from "../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t } from "../visit.ts";

export const savedRepliesPage: Page = {
  path: "/saved-replies",
  rights: ["read_cases"],
  show: async ({ within }) => (
    <Layout
      title={t("Saved replies", "常用回复")}
      lead={t(
        "The whole team shares these. Each is inserted in the customer's language, and can be edited before it is sent.",
        "全体员工共用。插入时使用客户的语言，发送前还可以修改。",
      )}
    >
      <div class="card folds">
        {(await within(listSavedReplies)).map((reply) => (
          <Saved reply={reply} />
        ))}
      </div>
      <Card title={t("Add a saved reply", "添加常用回复")}>
        <ReplyForm />
      </Card>
    </Layout>
  ),
  actions: {
    save: {
      async run({ within, actor }, { fields: { about, title = "", en, zh } }) {
        await within((tx) => saveReply(tx, actor, { title, en, zh }, about && uuidIn(about)));
        return done(`Saved the reply “${title}”.`, `已保存常用回复“${title}”。`);
      },
    },
    remove: {
      async run({ within, actor }, { fields }) {
        await within((tx) => removeSavedReply(tx, actor, uuidIn(fields.about)));
        return done("Removed the saved reply.", "已删除这条常用回复。");
      },
    },
  },
};

function Saved({ reply }: { reply: SavedReply }): Html {
  const { id, title } = reply;
  const missing = LANGUAGES.find((language) => !reply[language]);
  return (
    <details open={currentVisit().returned?.fields.about === id}>
      <summary class="clipped">
        <strong>{title}</strong>{" "}
        {missing && <Badge tone="waiting">{t(`No ${languageLabel(missing)}`, `缺少${languageLabel(missing)}`)}</Badge>}{" "}
        <small>{inLanguage(reply, siteLanguage())}</small>
      </summary>
      <div class="stack">
        <ReplyForm reply={reply} />
        <div class="ruled">
          <Form
            action="remove"
            about={id}
            submit={t("Remove", "删除")}
            tone="danger"
            confirm={t(`Remove the saved reply “${title}”?`, `删除常用回复“${title}”？`)}
          />
        </div>
      </div>
    </details>
  );
}

function ReplyForm({ reply }: { reply?: SavedReply }): Html {
  return (
    <Form action="save" about={reply?.id} submit={reply ? t("Save", "保存") : t("Add", "添加")} edits={Boolean(reply)}>
      <Field name="title" label={t("Title, for staff", "标题（仅员工可见）")} value={reply?.title} required />
      <div class="columns">
        {LANGUAGES.map((language) => (
          <TextArea name={language} lang={language} label={languageLabel(language)} value={reply?.[language]} />
        ))}
      </div>
      <p class="soft">
        {t(
          "{customer} becomes the customer's name and {staff} your own. Keep anyone's personal details out of these.",
          "{customer} 会换成客户的名称，{staff} 会换成您的姓名。请不要写入任何人的个人信息。",
        )}
      </p>
    </Form>
  );
}
