import { consentHistory, forget, remember, savedLanguage } from "../../../core/customers/consent.ts";
import { type Person, peopleOf, type Subject, unlinkPerson } from "../../../core/customers/people.ts";
import type { Actor } from "../../../core/merchants/audit.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import type { Share } from "../../../core/privacy/shares.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { LANGUAGES } from "../../../core/values/language.ts";
import { done, type FormHandler, found } from "../routing.tsx";
import { Field, Form, Select } from "../ui/forms.tsx";
import { actorNames, languageLabel } from "../ui/labels.tsx";
import { Card, LinkTo, More, Table, Time } from "../ui/parts.tsx";
import { addressOf, currentVisit, type Fields, type Html, may, t } from "../visit.ts";

export type SubjectFinder = (tx: Tx, id: string) => Promise<Subject>;

export function consentActions(subjectIn: SubjectFinder): Record<string, FormHandler> {
  const onPerson = (
    english: string,
    chinese: string,
    verb: (tx: Tx, actor: Actor, person: Person, fields: Fields) => Promise<unknown>,
  ): FormHandler => ({
    right: "administer",
    run: ({ within, actor, id }, { fields }) =>
      within(async (tx) => {
        const person = found((await peopleOf(tx, await subjectIn(tx, id))).find((each) => each.id === fields.about));
        await verb(tx, actor, person, fields);
        return done(english, chinese);
      }),
  });
  return {
    withdraw: onPerson("Withdrew the saved preference.", "已撤回保存的偏好。", (tx, actor, { id }) =>
      forget(tx, actor, id, { via: "site", wording: t("Withdrawn by staff", "由员工撤回") }),
    ),
    consent: onPerson("Recorded their consent.", "已登记同意。", (tx, actor, { id }, { language, evidence }) => {
      if (!evidence) throw new InputError("Say how and when they agreed", "请写明对方同意的方式和时间").on("evidence");
      return remember(
        tx,
        actor,
        id,
        { language },
        { via: "site", wording: t("Given elsewhere, and recorded by staff", "在别处给出，由员工登记"), evidence },
      );
    }),
    unlink: onPerson("Unlinked them.", "已解除关联。", unlinkPerson),
  };
}

export async function PersonCard({ tx, share: { person, covers } }: { tx: Tx; share: Share }): Promise<Html> {
  const [saved, everyConsent, nameOf] = await Promise.all([
    savedLanguage(tx, person.id),
    consentHistory(tx, person.id),
    actorNames(tx),
  ]);
  const history = everyConsent.filter(({ at }) => covers(at));
  const who = person.slackName ?? person.slackId ?? t("this customer", "该客户");
  const isAmongOthers =
    person.slackId && person.customerId && currentVisit().path !== addressOf("people", person.slackId);
  const routes: Record<string, string> = {
    slack: "Slack",
    cli: t("the command line", "命令行"),
    site: t("this site", "管理后台"),
  };
  const preference = saved
    ? t(`Saved preference: replies in ${languageLabel(saved)}.`, `已保存的偏好：用${languageLabel(saved)}回复。`)
    : t("No preference is saved.", "没有保存任何偏好。");
  return (
    <Card
      title={
        person.slackId
          ? `${person.slackName ?? t("Slack user", "Slack 用户")} · ${person.slackId}`
          : t("Outside Slack", "Slack 之外")
      }
      note={preference}
    >
      {history.length > 0 && (
        <Table
          rows={history}
          empty=""
          columns={[
            [t("When", "时间"), ({ at }) => <Time at={at} />],
            [
              t("What", "事项"),
              ({ language }) =>
                language ? t("Granted: ", "同意：") + languageLabel(language) : t("Withdrawn", "撤回"),
            ],
            [t("Who and how", "操作人与途径"), ({ actor, via }) => `${nameOf(actor)} · ${routes[via]}`],
            [
              t("Wording and evidence", "措辞与凭据"),
              ({ wording, evidence }) => [wording, evidence].filter(Boolean).join(" — "),
            ],
          ]}
        />
      )}
      {may("administer") && (
        <>
          <div class="row middle">
            {saved && (
              <Form
                action="withdraw"
                about={person.id}
                submit={t("Withdraw the consent", "撤回同意")}
                tone="danger"
                confirm={t(
                  `Withdraw the consent of ${who}, and delete their saved language?`,
                  `撤回 ${who} 的同意，并删除已保存的语言偏好？`,
                )}
              />
            )}
            {isAmongOthers && (
              <Form
                action="unlink"
                about={person.id}
                submit={t("Unlink", "解除关联")}
                tone="plain"
                confirm={t(
                  `Unlink ${who}? They will no longer see this customer's orders.`,
                  `解除 ${who} 的关联？此人将无法再查看该客户的订单。`,
                )}
              />
            )}
            {isAmongOthers && (
              <LinkTo section="people" id={person.slackId}>
                {t("Export or erase only this person", "只导出或删除此人")}
              </LinkTo>
            )}
          </div>
          <More title={t("Record consent given elsewhere", "登记在别处给出的同意")} actions={["consent"]}>
            <Form action="consent" about={person.id} submit={t("Record", "登记")}>
              <Select
                name="language"
                label={t("Reply language", "回复语言")}
                options={LANGUAGES.map((language) => [language, languageLabel(language)] as const)}
              />
              <Field
                name="evidence"
                label={t("Evidence", "凭据")}
                hint={t("How and when they agreed.", "对方同意的方式和时间。")}
                required
              />
            </Form>
          </More>
        </>
      )}
    </Card>
  );
}
