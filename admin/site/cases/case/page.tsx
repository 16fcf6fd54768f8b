import { getContext } from "hono/context-storage";
import { findCase, lockCase } from "../../../../core/cases/cases.ts";
import { sendDraft, waitingDraftOf } from "../../../../core/cases/desk/drafts.ts";
import { lastSeenIn, lastSeenMark } from "../../../../core/cases/desk/last-seen.ts";
import { tagsOf } from "../../../../core/cases/desk/tags.ts";
import { writeNote } from "../../../../core/cases/desk/triage.ts";
import { conversationOf } from "../../../../core/cases/inbox/thread-mates.ts";
import { applyChange } from "../../../../core/cases/queue/changes.ts";
import { savedRepliesFor } from "../../../../core/cases/queue/saved-replies.ts";
import type { Case } from "../../../../core/cases/tables.ts";
import { accountOfWriter, nameOfWriter } from "../../../../core/customers/writers.ts";
import { audit } from "../../../../core/merchants/audit.ts";
import type { Tx } from "../../../../core/platform/db/store.ts";
import { surroundingsOf } from "../../../../core/reports/queue/surroundings.ts";
import { type Done, done, type FormHandler, found, type Page, uuidIn } from "../../routing.tsx";
import { fingerprint } from "../../stale.ts";
import { Form } from "../../ui/forms.tsx";
import { actorNames } from "../../ui/labels.tsx";
import { drawn } from "../../ui/parts.tsx";
import { type Fields, t, type Visit } from "../../visit.ts";
import { changeIn, whatItDid } from "../changes.ts";
import { Inbox } from "../inbox.tsx";
import { listingIn } from "../list/listing.ts";
import { changeTicked } from "../list/ticked.ts";
import { momentsOf, Timeline } from "../timeline.tsx";
import { Verbs } from "../verbs.tsx";
import { CaseBar } from "./bar.tsx";
import { besidePane } from "./beside.tsx";
import { Composer, draftAction, sendReply } from "./composer.tsx";
import { WaitingFor } from "./waiting-for.tsx";

function onCase(verb: (tx: Tx, locked: Case, visit: Visit, fields: Fields) => Promise<Done>): FormHandler {
  return {
    run: (visit, { fields }) =>
      visit.within(async (tx) => verb(tx, found(await lockCase(tx, uuidIn(visit.id))), visit, fields)),
  };
}

const changing = (pressed?: string): FormHandler =>
  onCase(async (tx, locked, { member }, fields) => {
    const change = changeIn(pressed ? { do: pressed } : fields);
    await applyChange(tx, member.slackId, locked, change, lastSeenIn(fields.seen));
    return whatItDid(change, 1, await actorNames(tx));
  });

export const casePage: Page = {
  path: "/cases/:id",
  rights: ["read_cases"],
  show: ({ within, id, actor, member }) =>
    within(async (tx) => {
      // Read ahead of the timeline, so that a message arriving in between counts as unread.
      const [row, tags, said] = await Promise.all([findCase(tx, uuidIn(id)), tagsOf(tx, id), conversationOf(tx, id)]);
      const shown = { ...found(row), tags };
      const seen = lastSeenMark(shown, said);
      const [listing, moments, [around, beside], saved, draftId] = await Promise.all([
        listingIn(tx),
        momentsOf(tx, id),
        surroundingsOf(tx, shown).then(async (each) => [each, await besidePane(tx, shown, each)] as const),
        savedRepliesFor(tx, shown, member.slackId),
        waitingDraftOf(tx, shown),
      ]);
      const timeline = await drawn(<Timeline moments={moments} />);
      const edition = fingerprint(String(timeline));
      // A page that only keeps itself fresh is not sent the same words again, and so has read nothing new.
      const isNew = getContext().req.header("x-edition") !== edition;
      if (isNew) await audit(tx, actor, "case.opened_by_staff", id);
      const { writer } = around;
      const holder = shown.claimedBy && listing.nameOf(shown.claimedBy);
      return (
        <Inbox title={[nameOfWriter(writer), accountOfWriter(writer)].filter(Boolean).join(" · ")} listing={listing}>
          <section class="case" aria-labelledby="case-title">
            <CaseBar writer={writer} rows={listing.rows} />
            <div class="standing">
              <Form action="change" keepsQuery>
                <input type="hidden" name="seen" value={seen} data-live="seen" />
                <Verbs action="change" cases={[shown]} staff={listing.staff} isOne />
              </Form>
              <WaitingFor shown={shown} holder={holder} actions={around.actions} />
            </div>
            <section class="story" id="story" tabindex={0} aria-label={t("The conversation", "会话经过")}>
              {isNew && (
                <div data-live="timeline" data-edition={edition}>
                  {timeline}
                </div>
              )}
            </section>
            <div data-live="held">
              {draftId && (
                <div class="held bubble spread middle">
                  {t("The agent's draft has not been sent.", "助手的草稿尚未发送。")}
                  <Form action="send-draft" about={draftId} submit={t("Send the draft", "发送草稿")} keepsQuery />
                </div>
              )}
            </div>
            <Composer shown={shown} seen={seen} saved={saved} />
          </section>
          {beside}
        </Inbox>
      );
    }),
  actions: {
    change: changing(),
    "change-ticked": changeTicked,
    reply: onCase(sendReply),
    draft: draftAction,
    "send-draft": onCase(async (tx, _locked, _visit, { about = "" }) => {
      await sendDraft(tx, uuidIn(about));
      return done("The draft is on its way.", "草稿已发送。");
    }),
    note: onCase(async (tx, locked, { actor }, { text = "" }) => {
      await writeNote(tx, actor, locked, text);
      return done("Note saved. Only staff see it.", "备注已保存，仅员工可见。");
    }),
    // The page posts these three as a `change`, but their addresses were released.
    claim: changing("claim"),
    "hand-back": changing("hand-back"),
    close: changing("close"),
  },
};
