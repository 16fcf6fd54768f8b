import type { Tx } from "../../../core/platform/db/store.ts";
import { historyOf } from "../../../core/policies/revisions/drafts.ts";
import { revisionsForStaff } from "../../../core/policies/revisions/in-force.ts";
import { cancelScheduled, retire } from "../../../core/policies/revisions/publication.ts";
import { restoreDraft } from "../../../core/policies/revisions/restoring.ts";
import { findUndoing, remedyUndoing } from "../../../core/policies/revisions/scheduled.ts";
import type { Revision } from "../../../core/policies/tables.ts";
import { done, found, type Page } from "../routing.tsx";
import { Filter, Form, Select } from "../ui/forms.tsx";
import { actorNames } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, LinkTo, Table, Time } from "../ui/parts.tsx";
import { addressOf, currentVisit, type Html, t } from "../visit.ts";
import { revisionLabel, titleOf } from "./names.ts";
import { Difference, PolicyText } from "./reading.tsx";
import { remedyLabels, UndoingWarning } from "./scheduled.tsx";

export function StandingBadge({ revision, inForce }: { revision: Revision; inForce: boolean }): Html {
  if (inForce) return <Badge tone="good">{t("In force", "生效中")}</Badge>;
  if (revision.status === "draft") return <Badge tone="waiting">{t("Draft", "草稿")}</Badge>;
  if (revision.status === "cancelled") return <Badge>{t("Cancelled", "已取消")}</Badge>;
  if (isScheduled(revision))
    return (
      <Badge tone="waiting">
        {t("Scheduled", "已排期")} <Time at={revision.effectiveAt} dayOnly />
      </Badge>
    );
  return <Badge>{revision.retiredAt ? t("Retired", "已停用") : t("Superseded", "已被取代")}</Badge>;
}

function isScheduled({ status, effectiveAt }: Revision): boolean {
  return status === "published" && Number(effectiveAt) > Number(currentVisit().store.clock());
}

async function revisionOf(tx: Tx, policyId: string, id: string | undefined): Promise<Revision> {
  return found((await historyOf(tx, policyId)).find((revision) => revision.id === id));
}

export const policyPage: Page = {
  path: "/policies/:id",
  rights: ["edit_policy"],
  show: ({ within, id, query }) =>
    within(async (tx) => {
      const history = await historyOf(tx, id);
      const current = (await revisionsForStaff(tx)).find(({ policyId }) => policyId === id);
      const latest = current ?? found(history.at(-1));
      const draft = history.find(({ status }) => status === "draft");
      const [from, to] = [query.from, query.to].map((number) =>
        history.find((revision) => String(revision.number) === number),
      );
      const options = history.map((revision) => [String(revision.number), revisionLabel(revision)] as const);
      const undoing = current ? await findUndoing(tx, current) : [];
      const edit = draft ? (
        <a class="button primary" href={addressOf("drafts", draft.id)}>
          {t("Continue the draft", "继续编辑草稿")}
        </a>
      ) : (
        <Form action="draft" about={latest.id} submit={t("Edit", "编辑")} />
      );
      return (
        <Layout
          title={titleOf(latest)}
          lead={
            <>
              {t("Its id, for files and commands: ", "文件和命令中使用的编号：")}
              <code>{id}</code>
            </>
          }
          tools={edit}
        >
          {current && undoing.length > 0 && (
            <Card title={t("A scheduled revision will undo the latest change", "已排期的版本会撤销最近的改动")}>
              {undoing.map((each) => (
                <UndoingWarning undoing={each} />
              ))}
              <Form action="carry" about={current.id} submit={remedyLabels().carry} />
            </Card>
          )}
          {current && (
            <Card title={t("In force today", "今天生效的内容")}>
              <PolicyText document={current.document} />
            </Card>
          )}
          <Card title={t("What was in force when", "各版本的生效时间")}>
            <History history={history} currentId={current?.id} nameOf={await actorNames(tx)} />
          </Card>
          {history.length > 1 && (
            <Card title={t("Compare revisions", "比较版本")}>
              <Filter submit={t("Compare", "比较")}>
                <Select name="from" label={t("From", "从")} options={options} />
                <Select name="to" label={t("To", "到")} options={options.toReversed()} />
              </Filter>
              {from && to && <Difference before={from.document} after={to.document} />}
            </Card>
          )}
          {current && (
            <Card title={t("Retire", "停用")}>
              <p class="soft">
                {t(
                  "The agent stops answering from it, and what is scheduled is cancelled. Orders placed under it keep it.",
                  "助手不再依据它回答，已排期的版本也会取消。此前的订单仍适用它。",
                )}
              </p>
              <Form
                action="retire"
                submit={t("Retire this policy", "停用这项政策")}
                tone="danger"
                confirm={t(`Retire “${titleOf(latest)}”?`, `停用“${titleOf(latest)}”？`)}
              />
            </Card>
          )}
        </Layout>
      );
    }),
  actions: {
    draft: {
      run: ({ within, actor, id }, { fields }) =>
        within(async (tx) => {
          const draft = await restoreDraft(tx, actor, id, (await revisionOf(tx, id, fields.about)).document);
          return done(
            "Opened as a draft. Nothing changes until it is published.",
            "已作为草稿打开，发布之前不会有任何变化。",
            addressOf("drafts", draft.id),
          );
        }),
    },
    cancel: {
      async run({ within, actor, id }, { fields }) {
        await within(async (tx) => cancelScheduled(tx, actor, (await revisionOf(tx, id, fields.about)).id));
        return done("Cancelled the scheduled revision.", "已取消待生效的版本。");
      },
    },
    carry: {
      async run({ within, actor, id }, { fields }) {
        await within(async (tx) => remedyUndoing(tx, actor, await revisionOf(tx, id, fields.about), "carry"));
        return done("The scheduled revision now carries the change too.", "已排期的版本现在也包含这次改动。");
      },
    },
    retire: {
      async run({ within, actor, id }) {
        await within((tx) => retire(tx, actor, id));
        return done("The policy is retired, and is no longer cited.", "政策已停用，不再被引用。");
      },
    },
  },
};

function History({
  history,
  currentId,
  nameOf,
}: {
  history: Revision[];
  currentId?: string;
  nameOf: (actor: string) => string;
}): Html {
  const published = history
    .filter(({ status }) => status === "published")
    .sort((a, b) => Number(a.effectiveAt) - Number(b.effectiveAt));
  const endOf = (revision: Revision): Date | null | undefined =>
    [revision.retiredAt, published[published.indexOf(revision) + 1]?.effectiveAt]
      .filter(Boolean)
      .sort((a, b) => Number(a) - Number(b))[0];
  const canRestore = !history.some(({ status }) => status === "draft");
  return (
    <Table
      rows={history.toReversed()}
      empty=""
      columns={[
        [
          t("Revision", "版本"),
          (revision) => (
            <LinkTo section={revision.status === "draft" ? "drafts" : "revisions"} id={revision.id}>
              {revisionLabel(revision)}
            </LinkTo>
          ),
        ],
        [
          t("Standing", "状态"),
          (revision) => (
            <>
              <StandingBadge revision={revision} inForce={revision.id === currentId} />{" "}
              {revision.forEarlierOrders && <Badge>{t("Also for earlier orders", "也适用于此前的订单")}</Badge>}
            </>
          ),
        ],
        [t("From", "起"), (revision) => <Time at={revision.status === "published" ? revision.effectiveAt : null} />],
        [t("Until", "止"), (revision) => <Time at={revision.status === "published" ? endOf(revision) : null} />],
        [t("By", "操作人"), ({ savedBy }) => nameOf(savedBy)],
        [
          t("Change", "操作"),
          (revision) =>
            isScheduled(revision) ? (
              <Form
                action="cancel"
                about={revision.id}
                submit={t("Cancel", "取消排期")}
                tone="plain"
                confirm={t(
                  `Cancel revision ${revision.number}? It will never come into force.`,
                  `取消第 ${revision.number} 版？它将不会生效。`,
                )}
              />
            ) : (
              canRestore &&
              revision.id !== currentId && (
                <Form action="draft" about={revision.id} submit={t("Restore as a draft", "恢复为草稿")} tone="plain" />
              )
            ),
        ],
      ]}
    />
  );
}
