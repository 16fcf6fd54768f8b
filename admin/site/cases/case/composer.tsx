import { z } from "zod";
import { findCase } from "../../../../core/cases/cases.ts";
import { closeCase } from "../../../../core/cases/desk/hand-off.ts";
import { CaseMovedOn, lastSeenIn } from "../../../../core/cases/desk/last-seen.ts";
import { replyAsStaff } from "../../../../core/cases/desk/replies.ts";
import { citationOf } from "../../../../core/cases/outbox/notice.ts";
import { type FilledReply, savedRepliesFor } from "../../../../core/cases/queue/saved-replies.ts";
import type { Case } from "../../../../core/cases/tables.ts";
import { type Suggestion, suggestReply } from "../../../../core/evals/suggestion.ts";
import { attachToCase } from "../../../../core/files/from-staff.ts";
import type { Tx } from "../../../../core/platform/db/store.ts";
import { InputError, parseInput } from "../../../../core/values/input-error.ts";
import { DOCUMENT_KINDS, fileWords } from "../../../../core/wording/files.ts";
import { uploaded } from "../../files.tsx";
import { type Done, done, type FormHandler, found, uuidIn } from "../../routing.tsx";
import { Field, FilePicker, Form, Select, TextArea } from "../../ui/forms.tsx";
import { Icon } from "../../ui/icons.tsx";
import { languageLabel } from "../../ui/labels.tsx";
import { More } from "../../ui/parts.tsx";
import { currentVisit, type Fields, type Html, siteLanguage, t, type Visit, withQuery } from "../../visit.ts";
import { listAddress, listQuery, stepsIn } from "../list/addresses.ts";
import { casesAskedFor } from "../list/listing.ts";
import { Menu, withKey } from "../menu.tsx";

const SUGGESTION = "suggestion";

interface ComposerProps {
  shown: Case;
  /** The case's `lastSeenMark`. */
  seen: string;
  saved: FilledReply[];
}

export function Composer(props: ComposerProps): Html {
  const isNote = currentVisit().returned?.action === "note";
  return (
    <section class="composer" id="composer" aria-label={t("Write", "撰写")}>
      <div class="modes" role="radiogroup" aria-label={t("What to write", "撰写内容")}>
        <label>
          <input type="radio" name="mode" value="reply" checked={!isNote} /> {t("Reply", "回复")}
        </label>
        <label>
          <input type="radio" name="mode" value="note" checked={isNote} /> {t("Internal note", "内部备注")}
        </label>
      </div>
      <div class="for-reply" id="for-reply">
        {props.shown.channel ? (
          <ReplyForm {...props} />
        ) : (
          <p class="soft">
            {t(
              "This case did not come from Slack, so there is nowhere to send a reply.",
              "这个会话不是来自 Slack，回复无处可发。",
            )}
          </p>
        )}
      </div>
      <div class="for-note" id="for-note">
        <Form action="note" keepsQuery draft>
          <TextArea
            name="text"
            label={t("Internal note: the customer never sees it", "内部备注：客户不会看到")}
            isBare
            required
          />
          <div class="verbs">
            <button type="submit" class="primary">
              {t("Save the note", "保存备注")}
            </button>
          </div>
        </Form>
      </div>
    </section>
  );
}

function ReplyForm({ shown, seen, saved }: ComposerProps): Html {
  const { member, path, query, returned } = currentVisit();
  const language = languageLabel(shown.language);
  const drafting = { type: "submit", name: "insert", formaction: withQuery(`${path}/draft`, query) } as const;
  const suggest = t("Suggest a draft", "生成建议草稿");
  return (
    <Form action="reply" otherStep="draft" upload keepsQuery draft>
      <input type="hidden" name="read" value={returned?.fields.read ?? seen} data-kept />
      <span data-live="read" data-read={seen} hidden />
      <p class="alert spread" role="status" data-news hidden>
        {t("This case has moved on while you were writing: see above.", "您输入期间，这个会话有了新动态，请查看上方。")}
        <button type="button">{t("I have read it", "已查看")}</button>
      </p>
      <TextArea
        name="text"
        lang={shown.language}
        label={t(
          `Reply to the customer as ${member.name}, in ${language}`,
          `以 ${member.name} 的名义用${language}回复客户`,
        )}
        isBare
      />
      <div class="verbs">
        {/* Enter in a field presses a form's first button. */}
        <div class="sending">
          <button type="submit" class="primary">
            {t("Send", "发送")}
          </button>
          <Menu icon="down" label={t("Other ways to send", "其他发送方式")} isIconOnly>
            <button type="submit" name="after" value="wait">
              {t("Send and wait for them", "发送并等待客户")}
            </button>
            <button type="submit" name="after" value="close">
              {t("Send and close", "发送并关闭")}
            </button>
          </Menu>
        </div>
        <Menu icon="saved" label={t("Saved replies", "常用回复")} shortcut="i">
          {saved.map(({ id, title, words }) => (
            <button {...drafting} value={id} data-words={words}>
              {title} <small class="one-line">{words}</small>
            </button>
          ))}
          <a href="/admin/saved-replies">{t("Add or edit saved replies", "添加或修改常用回复")}</a>
        </Menu>
        <button {...drafting} value={SUGGESTION} class="ghost" title={withKey(suggest, "d")} data-key="d">
          <Icon name="spark" /> <span class="label">{suggest}</span>
        </button>
        <Attach />
      </div>
    </Form>
  );
}

function Attach(): Html {
  const { returned, submission } = currentVisit();
  // No page can put a file back into its form.
  const isLost = Boolean(returned && submission?.files.length);
  return (
    <details class="attach" open={isLost || Boolean(returned?.fields.order)}>
      <summary class="button ghost" title={t("Attach files", "添加附件")}>
        <Icon name="clip" /> <span class="unseen">{t("Attach files", "添加附件")}</span>
      </summary>
      {isLost && (
        <p class="alert" data-files-lost>
          {t("Choose the files again before you send.", "发送前请重新选择文件。")}
        </p>
      )}
      <div class="attachments">
        <FilePicker
          label={t("Files", "文件")}
          hint={t("Up to 10, and 20 MB in all.", "最多 10 个，合计不超过 20 MB。")}
          multiple
        />
        <Field name="order" label={t("Also save them to this order", "同时存入这个订单")} />
        <Select name="kind" label={t("As", "存为")} options={Object.entries(fileWords[siteLanguage()].kinds)} />
      </div>
    </details>
  );
}

export async function sendReply(
  tx: Tx,
  locked: Case,
  { member, actor, submission }: Visit,
  fields: Fields,
): Promise<Done> {
  const seen = lastSeenIn(fields.read);
  const alsoTo = fields.order
    ? { order: fields.order, kind: parseInput(z.enum(DOCUMENT_KINDS), fields.kind) }
    : undefined;
  const files = await attachToCase(tx, actor, locked, await uploaded(submission?.files ?? []), alsoTo);
  const answered = await replyAsStaff(tx, locked, member.slackId, fields.text ?? "", {
    files,
    seen,
    ...(fields.after === "wait" && { awaitsCustomer: true }),
  }).catch((error: unknown) => {
    // Being warned counts as having read what came in meanwhile. No other return of the form does.
    if (error instanceof CaseMovedOn) fields.read = undefined;
    throw error;
  });
  if (fields.after === "close") {
    await closeCase(tx, actor, answered);
    const { rows } = await casesAskedFor(tx, listQuery());
    return done("Reply sent, and the case closed.", "回复已发送，会话已关闭。", stepsIn(rows).next ?? listAddress());
  }
  return answered.awaitsCustomerSince
    ? done("Reply sent. It is now the customer's turn.", "回复已发送，现在等待客户回复。")
    : done("Reply sent. The case stays open.", "回复已发送，会话仍在处理中。");
}

/** Puts a saved reply or a suggestion into the form, after whatever was typed. Nothing is sent or kept. */
export const draftAction: FormHandler = {
  harmless: true,
  async run({ within, store, assistant, merchant, member, id }, { fields }) {
    const shown = found(await within((tx) => findCase(tx, uuidIn(id))));
    const adding = (words?: string): Fields => ({ text: [fields.text, words].filter(Boolean).join("\n\n") });
    if (fields.insert === SUGGESTION) {
      const suggestion = await suggestReply(store, assistant, merchant.id, id);
      return {
        filledIn: adding("text" in suggestion ? suggestion.text : undefined),
        result: <Basis of={suggestion} />,
      };
    }
    const saved = await within((tx) => savedRepliesFor(tx, shown, member.slackId));
    const reply = saved.find((each) => each.id === fields.insert);
    if (!reply) throw new InputError("This saved reply has been removed.", "这条常用回复已被删除。");
    return { filledIn: adding(reply.words), result: <p>{notSentYet()}</p> };
  },
};

const notSentYet = (): string =>
  t("Nothing has been sent. Check it, edit it, then send it.", "尚未发送。请核对、修改后再发送。");

function Basis({ of }: { of: Suggestion }): Html {
  const lacks = {
    question: t("No draft: the customer has not yet said what they need.", "没有草稿：客户还没有说明需要什么。"),
    answer: t("No draft: nothing in the policies or records answers this.", "没有草稿：政策和记录中找不到答案。"),
    budget: t("No draft: the budget for the model is spent.", "没有草稿：模型的用量已达上限。"),
    checks: t("No draft: what was written did not agree with its sources.", "没有草稿：生成的内容与依据不符。"),
  };
  return (
    <>
      <p>{"text" in of ? notSentYet() : lacks[of.lacking]}</p>
      {of.sources.length > 0 && (
        <h2>{"text" in of ? t("The draft's sources", "草稿的依据") : t("What was looked at", "查阅过的内容")}</h2>
      )}
      {of.sources.map((source) => (
        <More title={citationOf(source, siteLanguage())}>
          <p class="prose">{source.lines.join("\n")}</p>
        </More>
      ))}
    </>
  );
}
