import { listAssignable, nameOfStaff } from "../../../core/cases/desk/assignment.ts";
import { setOwner } from "../../../core/cases/desk/routes.ts";
import { type Company, findCompany } from "../../../core/customers/companies/lookups.ts";
import { addCompanyNote, notesOnCompanies, removeCompanyNote } from "../../../core/customers/companies/notes.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { done, type FormHandler, found, uuidIn } from "../routing.tsx";
import { Form, Select, TextArea } from "../ui/forms.tsx";
import { actorNames } from "../ui/labels.tsx";
import { Alert, Card, Time } from "../ui/parts.tsx";
import { type Html, may, t } from "../visit.ts";

export const ownerAction: FormHandler = {
  right: "administer",
  run: ({ within, actor, id }, { fields: { staff } }) =>
    within(async (tx) => {
      await setOwner(tx, actor, found(await findCompany(tx, id)).id, staff ?? null);
      if (!staff) return done("The account has no owner now.", "已取消客户经理。");
      const name = await nameOfStaff(tx, staff);
      return done(`${name} gets this account's hand-offs now.`, `这家公司的转人工会话现由 ${name} 负责。`);
    }),
};

export async function ownerCard(tx: Tx, { ownerId }: Company): Promise<Html> {
  const staff = await listAssignable(tx);
  const owner = staff.find(({ slackId }) => slackId === ownerId);
  const nobody = t("Nobody", "未指定");
  return (
    <Card title={t("Owner", "客户经理")}>
      {ownerId && !owner && (
        <Alert>
          {t(
            "Its owner has left, or may no longer read cases. Its hand-offs wait for anyone until it has another.",
            "原客户经理已离开或无权查看会话。在指定新的客户经理之前，转人工会话由任何员工认领。",
          )}
        </Alert>
      )}
      {may("administer") ? (
        <Form action="owner" submit={t("Save", "保存")} tone="plain" inline edits>
          <Select
            name="staff"
            label={t("Gets its hand-offs", "负责其转人工会话")}
            value={owner?.slackId ?? ""}
            options={[["", nobody], ...staff.map(({ slackId, name }) => [slackId, name] as const)]}
          />
        </Form>
      ) : (
        <p>{owner?.name ?? nobody}</p>
      )}
    </Card>
  );
}

export const noteActions: Record<string, FormHandler> = {
  note: {
    right: "read_cases",
    async run({ within, actor, id }, { fields: { text = "" } }) {
      await within(async (tx) => addCompanyNote(tx, actor, found(await findCompany(tx, id)).id, text));
      return done("Saved the note.", "已保存备注。");
    },
  },
  unnote: {
    right: "read_cases",
    async run({ within, actor, id }, { fields: { about } }) {
      await within(async (tx) => removeCompanyNote(tx, actor, found(await findCompany(tx, id)).id, uuidIn(about)));
      return done("Removed the note.", "已删除备注。");
    },
  },
};

export async function notesCard(tx: Tx, { id }: Company): Promise<Html> {
  const [notes, nameOf] = await Promise.all([notesOnCompanies(tx, [id]), actorNames(tx)]);
  return (
    <section class="card stack" id="notes">
      <h2>{t("Notes", "备注")}</h2>
      {notes.map((note) => (
        <div>
          <p class="account-note">{note.text}</p>
          <div class="spread account-row">
            <small>
              {nameOf(note.actor)} · <Time at={note.at} dayOnly />
            </small>
            <Form
              action="unnote"
              about={note.id}
              submit={t("Remove", "删除")}
              tone="plain"
              confirm={t("Remove this note?", "删除这条备注？")}
            />
          </div>
        </div>
      ))}
      <Form action="note" submit={t("Add the note", "添加备注")} tone="plain">
        <TextArea
          name="text"
          label={t("Only staff see these, beside each of its cases", "仅员工可见，显示在该公司每个会话旁")}
          required
        />
      </Form>
    </section>
  );
}
