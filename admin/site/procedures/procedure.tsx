import type { Tx } from "../../../core/platform/db/store.ts";
import {
  changedMeanwhile,
  discardDraft,
  historyOf,
  saveDraft,
  startDraft,
} from "../../../core/policies/revisions/drafts.ts";
import { publish, retire } from "../../../core/policies/revisions/publication.ts";
import type { Revision } from "../../../core/policies/tables.ts";
import { listProcedures, procedureIn, seriesIdOf } from "../../../core/procedures/own.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { ReplyDetail } from "../cases/reply-detail.tsx";
import { revisionLabel } from "../policies/names.ts";
import { StandingBadge } from "../policies/policy.tsx";
import { TryCard, tryOut } from "../policies/try-it.tsx";
import { done, found, type Page } from "../routing.tsx";
import { Form, WaitsFor } from "../ui/forms.tsx";
import { actorNames } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, Facts, More, Time } from "../ui/parts.tsx";
import { type Fields, type Html, t } from "../visit.ts";
import { documentIn, ProcedureFields } from "./fields.tsx";
import { WhatNeedsClaude } from "./list.tsx";
import { whatItDoes } from "./names.ts";

interface Series {
  history: Revision[];
  latest: Revision;
  current?: Revision;
  draft?: Revision;
}

async function seriesOf(tx: Tx, name: string): Promise<Series> {
  const id = seriesIdOf(name);
  const { latest, current } = found((await listProcedures(tx)).find(({ latest }) => latest.policyId === id));
  return { history: await historyOf(tx, id), latest, current, draft: latest.status === "draft" ? latest : undefined };
}

const saveLabel = (): string => t("Save as a draft", "保存为草稿");
const markOf = ({ id, edition }: Revision): string => `${id}/${edition}`;

/** Nobody publishes or discards a text that they have not seen. */
function draftAsSeen({ draft }: Series, { about }: Fields): Revision {
  if (!draft || markOf(draft) !== about) throw changedMeanwhile();
  return draft;
}

export const procedurePage: Page = {
  path: "/procedures/:id",
  rights: ["edit_policy"],
  show: ({ within, id }) =>
    within(async (tx) => {
      const series = await seriesOf(tx, id);
      const { latest, current, draft } = series;
      const saved = procedureIn(latest);
      return (
        <Layout title={saved.title} lead={<StandingBadge revision={latest} inForce={latest.id === current?.id} />}>
          <Card title={draft ? t("The draft", "草稿") : t("Change it", "修改")} note={<WhatNeedsClaude />}>
            <Form action="save" submit={saveLabel()} edits>
              <ProcedureFields saved={saved} />
            </Form>
          </Card>
          <TryCard
            note={t(
              "Asks the agent as if the saved draft were in force. Nothing is kept or sent.",
              "假设已保存的草稿已经生效，向助手提问。不会保存或发送任何内容。",
            )}
          />
          {draft && <PublishCard draft={draft} />}
          <Revisions {...series} nameOf={await actorNames(tx)} />
        </Layout>
      );
    }),
  actions: {
    save: {
      run: ({ within, actor, id }, { fields }) =>
        within(async (tx) => {
          const { draft } = await seriesOf(tx, id);
          const document = documentIn(fields);
          await (draft ? saveDraft(tx, actor, draft, document) : startDraft(tx, actor, seriesIdOf(id), document));
          return done("The draft is saved. It is not published yet.", "草稿已保存，尚未发布。");
        }),
    },
    try: {
      harmless: true,
      async run({ within, id }, { fields }) {
        if (!fields.message) throw new InputError("Write a message to try", "请输入要试的消息").on("message");
        const { reply } = found(await tryOut((await within((tx) => seriesOf(tx, id))).draft, fields));
        const verdict = reply.answer?.following?.includes(seriesIdOf(id))
          ? t("This procedure applied.", "用到了这个流程。")
          : t(
              "This procedure did not apply. If it should, add an example.",
              "没有用到这个流程。如果应该用到，请补充示例。",
            );
        return {
          result: (
            <>
              <strong>{verdict}</strong>
              <ReplyDetail reply={reply} />
            </>
          ),
        };
      },
    },
    publish: {
      run: ({ within, actor, id }, { fields }) =>
        within(async (tx) => {
          await publish(tx, actor, draftAsSeen(await seriesOf(tx, id), fields));
          return done("Published. The agent now follows it.", "已发布，助手会按此处理。");
        }),
    },
    discard: {
      run: ({ within, id }, { fields }) =>
        within(async (tx) => {
          const series = await seriesOf(tx, id);
          await discardDraft(tx, draftAsSeen(series, fields));
          return done(
            "Discarded the draft.",
            "已放弃草稿。",
            series.history.length > 1 ? undefined : "/admin/procedures",
          );
        }),
    },
    restore: {
      run: ({ within, actor, id }, { fields }) =>
        within(async (tx) => {
          const { document } = found((await seriesOf(tx, id)).history.find((each) => each.id === fields.about));
          await startDraft(tx, actor, seriesIdOf(id), document);
          return done("That revision is now the draft.", "已把该版本恢复为草稿。");
        }),
    },
    retire: {
      async run({ within, actor, id }) {
        await within((tx) => retire(tx, actor, seriesIdOf(id)));
        return done("The agent no longer follows this procedure.", "助手不再按这个流程处理。");
      },
    },
  },
};

function PublishCard({ draft }: { draft: Revision }): Html {
  const { title } = procedureIn(draft);
  return (
    <Card
      title={t("Publish", "发布")}
      note={t("The saved draft applies from the next message on.", "已保存的草稿将从下一条消息起生效。")}
    >
      <div class="row">
        <div class="stack">
          <WaitsFor action="save" submit={saveLabel()} />
          <Form action="publish" about={markOf(draft)} submit={t("Publish", "发布")} />
        </div>
        <Form
          action="discard"
          about={markOf(draft)}
          submit={t("Discard the draft", "放弃草稿")}
          tone="plain"
          confirm={t(`Discard the draft of “${title}”?`, `放弃“${title}”的草稿？`)}
        />
      </div>
    </Card>
  );
}

function Revisions({ history, current, draft, nameOf }: Series & { nameOf: (actor: string) => string }): Html {
  const published = history.filter(({ status }) => status === "published").reverse();
  if (published.length === 0) return <span hidden />;
  const title = current && procedureIn(current).title;
  return (
    <Card title={t("Revisions", "历史版本")}>
      {published.map((revision) => {
        const procedure = procedureIn(revision);
        return (
          <More title={`${revisionLabel(revision)} · ${procedure.title}`}>
            <Facts
              rows={[
                [t("Standing", "状态"), <StandingBadge revision={revision} inForce={revision.id === current?.id} />],
                [t("Published", "发布时间"), <Time at={revision.effectiveAt} />],
                [t("By", "操作人"), nameOf(revision.savedBy)],
                [t("Example requests", "示例请求"), procedure.examples.join(" · ")],
                [t("Effect", "作用"), whatItDoes(procedure)],
                [t("Steps", "处理步骤"), <span class="prose">{procedure.steps}</span>],
              ]}
            />
            {!draft && revision.id !== current?.id && (
              <Form action="restore" about={revision.id} submit={t("Restore as a draft", "恢复为草稿")} tone="plain" />
            )}
          </More>
        );
      })}
      {current && (
        <Form
          action="retire"
          submit={t("Retire this procedure", "停用这个流程")}
          tone="danger"
          confirm={t(`Stop following “${title}”? Its revisions are kept.`, `停用“${title}”？历史版本会保留。`)}
        />
      )}
    </Card>
  );
}
