import { findCase, lockCase } from "../../../core/cases/cases.ts";
import { claim } from "../../../core/cases/desk/assignment.ts";
import { closeCase, handBack } from "../../../core/cases/desk/hand-off.ts";
import type { Case } from "../../../core/cases/tables.ts";
import { findCustomer } from "../../../core/customers/customers.ts";
import { customerOfCase } from "../../../core/customers/links.ts";
import { findPerson } from "../../../core/customers/people.ts";
import { audit } from "../../../core/merchants/audit.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { readTraces } from "../../../core/platform/telemetry/traces.ts";
import { triageWords } from "../../../core/wording/staff/triage.ts";
import { type Action, found, type Page, uuidIn } from "../routing.tsx";
import { Form } from "../ui/forms.tsx";
import { PhaseBadge, topicLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { LinkTo, Table, Time } from "../ui/parts.tsx";
import { addressOf, type Html, may, siteLanguage, t, type Visit } from "../visit.ts";
import { momentsOf, Timeline } from "./timeline.tsx";

function onCase(verb: (tx: Tx, locked: Case, visit: Visit) => Promise<Case>): Action {
  return {
    run: (visit) =>
      visit.within(async (tx) => void (await verb(tx, found(await lockCase(tx, uuidIn(visit.id))), visit))),
  };
}

export const casePage: Page = {
  path: "/cases/:id",
  rights: ["read_cases"],
  show: ({ within, id, actor }) =>
    within(async (tx) => {
      const shown = found(await findCase(tx, uuidIn(id)));
      const person = found(await findPerson(tx, shown.personId));
      const customerId = await customerOfCase(tx, shown, person);
      const customer = customerId ? await findCustomer(tx, customerId) : undefined;
      const moments = await momentsOf(tx, id);
      await audit(tx, actor, "case.opened_by_staff", id);
      const who = customer ? (
        <LinkTo section="customers" id={customer.id}>
          {customer.name}
        </LinkTo>
      ) : (
        <LinkTo section="people" id={person.slackId} />
      );
      return (
        <Layout
          title={`${t("Case", "会话")} · ${topicLabel(shown.procedure)}`}
          lead={
            <>
              {who} <PhaseBadge phase={shown.phase} />
            </>
          }
          tools={<Tools shown={shown} />}
        >
          <Timeline moments={moments} />
        </Layout>
      );
    }),
  actions: {
    claim: onCase((tx, locked, { member }) => claim(tx, locked, member.slackId)),
    "hand-back": onCase((tx, locked, { actor }) => handBack(tx, actor, locked)),
    close: onCase((tx, locked, { actor }) => closeCase(tx, actor, locked)),
  },
};

function Tools({ shown }: { shown: Case }): Html {
  const words = triageWords[siteLanguage()].buttons;
  return (
    <>
      {may("read_traces") && (
        <a class="button" href={addressOf("cases", shown.id, "/trace")}>
          {t("Trace", "追踪")}
        </a>
      )}
      {!shown.claimedBy && !shown.closedAt && <Form action="claim" submit={words.claim} tone="plain" />}
      {shown.handOffReason && <Form action="hand-back" submit={words.handBack} tone="plain" />}
      {!shown.closedAt && <Form action="close" submit={words.close} tone="plain" />}
    </>
  );
}

export const tracePage: Page = {
  path: "/cases/:id/trace",
  rights: ["read_traces"],
  async show({ within, store, merchant, id, actor }) {
    await within(async (tx) => audit(tx, actor, "case.trace_opened", found(await findCase(tx, uuidIn(id))).id));
    const steps = await readTraces(store, merchant.id, [id]);
    return (
      <Layout
        title={t("Trace", "追踪")}
        lead={t("Codes, ids and timings. A trace holds no message text.", "只有代码、编号和耗时，不含消息内容。")}
        tools={
          may("read_cases") && (
            <a class="button" href={addressOf("cases", id)}>
              {t("Back to the case", "返回会话")}
            </a>
          )
        }
      >
        <div class="card">
          <Table
            rows={steps}
            empty={t("This case's trace has passed its retention period.", "这个会话的追踪已超过保存期限。")}
            columns={[
              [t("Time", "时间"), ({ at }) => <Time at={at} />],
              [t("Step", "步骤"), ({ step, tool }) => <code>{tool ?? step}</code>],
              [t("Outcome", "结果"), ({ outcome }) => <code>{outcome}</code>],
              [t("Sources", "来源"), ({ sourceIds }) => sourceIds.join(", ")],
              ["Tokens", ({ tokens }) => tokens],
              [t("Milliseconds", "毫秒"), ({ durationMs }) => durationMs],
            ]}
          />
        </div>
      </Layout>
    );
  },
};
