import { getContext } from "hono/context-storage";
import { findCase, lockCase } from "../../../../core/cases/cases.ts";
import { claim, listAssignable } from "../../../../core/cases/desk/assignment.ts";
import { handBack } from "../../../../core/cases/desk/hand-back.ts";
import { closeCase } from "../../../../core/cases/desk/hand-off.ts";
import { lastSeenIn } from "../../../../core/cases/desk/last-seen.ts";
import { tagsOf } from "../../../../core/cases/desk/tags.ts";
import { writeNote } from "../../../../core/cases/desk/triage.ts";
import { conversationOf } from "../../../../core/cases/inbox/thread-mates.ts";
import { applyChange } from "../../../../core/cases/queue/changes.ts";
import { savedRepliesFor } from "../../../../core/cases/queue/saved-replies.ts";
import type { Case } from "../../../../core/cases/tables.ts";
import { audit } from "../../../../core/merchants/audit.ts";
import type { Tx } from "../../../../core/platform/db/store.ts";
import { gistOf } from "../../../../core/reports/queue/gists.ts";
import { surroundingsOf } from "../../../../core/reports/queue/surroundings.ts";
import { nextCaseFor } from "../../../../core/reports/queue/views.ts";
import { type FormHandler, found, type Page, uuidIn } from "../../routing.tsx";
import { fingerprint } from "../../stale.ts";
import { Form } from "../../ui/forms.tsx";
import { actorNames, topicLabel } from "../../ui/labels.tsx";
import { Layout } from "../../ui/layout.tsx";
import { Live } from "../../ui/live.tsx";
import { drawn } from "../../ui/parts.tsx";
import { addressOf, type Fields, type Html, may, t, type Visit } from "../../visit.ts";
import { Shortcuts } from "../shortcuts.tsx";
import { momentsOf, Timeline } from "../timeline.tsx";
import { changeIn, Verbs } from "../verbs.tsx";
import { Beside } from "./beside.tsx";
import { Composer, draftAction, sendReply } from "./composer.tsx";
import { WaitingFor } from "./waiting-for.tsx";

function onCase(verb: (tx: Tx, locked: Case, visit: Visit, fields: Fields) => Promise<unknown>): FormHandler {
  return {
    run: (visit, { fields }) =>
      visit.within(async (tx) => void (await verb(tx, found(await lockCase(tx, uuidIn(visit.id))), visit, fields))),
  };
}

export const casePage: Page = {
  path: "/cases/:id",
  rights: ["read_cases"],
  show: ({ within, id, actor, member }) =>
    within(async (tx) => {
      const shown = { ...found(await findCase(tx, uuidIn(id))), tags: await tagsOf(tx, id) };
      // Read ahead of the timeline, so that a message arriving in between counts as unread.
      const { seen, subject } = gistOf(shown, await conversationOf(tx, id));
      const [moments, around, staff, nameOf, saved, nextId] = await Promise.all([
        momentsOf(tx, id),
        surroundingsOf(tx, shown),
        listAssignable(tx),
        actorNames(tx),
        savedRepliesFor(tx, shown, member.slackId),
        nextCaseFor(tx, member.slackId, id),
      ]);
      const timeline = await drawn(<Timeline moments={moments} />);
      const edition = fingerprint(String(timeline));
      // A page that only keeps itself fresh is not sent the same words again, and so has read nothing new.
      const isNew = getContext().req.header("x-edition") !== edition;
      if (isNew) await audit(tx, actor, "case.opened_by_staff", id);
      const who = around.customer?.name ?? around.person.slackId;
      const topic = shown.procedure !== "human" && topicLabel(shown.procedure);
      return (
        <Layout
          title={[who, topic].filter(Boolean).join(" · ") || t("Case", "会话")}
          lead={subject && isNew && <span class="one-line">{subject}</span>}
          tools={<Tools id={id} />}
        >
          <Live />
          <section class="card stack standing" aria-label={t("Where it stands", "当前状态")}>
            <WaitingFor shown={shown} holder={shown.claimedBy && nameOf(shown.claimedBy)} actions={around.actions} />
            <Form action="change">
              <input type="hidden" name="seen" value={seen} data-live="seen" />
              <Verbs cases={[shown]} staff={staff} isOne />
            </Form>
          </section>
          <div class="case">
            <div class="stack">
              {isNew && (
                <div data-live="timeline" data-edition={edition}>
                  {timeline}
                </div>
              )}
              <Composer shown={shown} seen={seen} saved={saved} />
              <Onward nextId={nextId} />
            </div>
            {await Beside({ tx, shown, around })}
          </div>
        </Layout>
      );
    }),
  actions: {
    change: onCase((tx, locked, { member }, fields) =>
      applyChange(tx, member.slackId, locked, changeIn(fields), lastSeenIn(fields.seen)),
    ),
    reply: onCase(sendReply),
    draft: draftAction,
    note: onCase((tx, locked, { actor }, { text = "" }) => writeNote(tx, actor, locked, text)),
    // The page posts these three as a `change`, but their addresses were released.
    claim: onCase((tx, locked, { member }) => claim(tx, locked, member.slackId)),
    "hand-back": onCase((tx, locked, { actor }) => handBack(tx, actor, locked)),
    close: onCase((tx, locked, { actor }) => closeCase(tx, actor, locked)),
  },
};

function BackToQueue(): Html {
  return (
    <a href="/admin/cases?view=open" data-key="u" data-back>
      {t("Back to the queue", "返回队列")}
    </a>
  );
}

function Onward({ nextId }: { nextId: string | undefined }): Html {
  return (
    <div class="spread onward">
      <BackToQueue />
      <span data-live="next">
        {nextId && (
          <a class="button" href={addressOf("cases", nextId)} data-key="j">
            {t("Next case", "下一个会话")}
          </a>
        )}
      </span>
    </div>
  );
}

function Tools({ id }: { id: string }): Html {
  return (
    <>
      <BackToQueue />
      <a href={addressOf("cases", id, "/order")}>{t("New order", "新订单")}</a>
      {may("read_traces") && <a href={addressOf("cases", id, "/trace")}>{t("Trace", "追踪")}</a>}
      <Shortcuts
        own={[
          [["r"], t("Reply", "回复")],
          [["n"], t("Internal note", "内部备注")],
          [["i"], t("Insert a saved reply", "插入常用回复")],
          [["d"], t("Suggest a draft", "生成建议草稿")],
          [["Ctrl", "Enter"], t("Send, or save the note", "发送回复或保存备注")],
          [["j"], t("Next case that needs a reply", "下一个待回复的会话")],
          [["u"], t("Back to the queue", "返回队列")],
        ]}
      />
    </>
  );
}
