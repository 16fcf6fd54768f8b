import type { App } from "@slack/bolt";
import { findCase, lockCase } from "../../core/cases/cases.ts";
import { claim } from "../../core/cases/desk/assignment.ts";
import { closeCase, handBack } from "../../core/cases/desk/hand-off.ts";
import { releaseDraft } from "../../core/cases/outbox/dispatch.ts";
import type { Case } from "../../core/cases/tables.ts";
import { findPerson, linkPerson } from "../../core/customers/people.ts";
import { identifyCustomer } from "../../core/customers/search.ts";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import { hasRight } from "../../core/merchants/staff.ts";
import type { Right } from "../../core/merchants/tables.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import { triageWords } from "../../core/wording/staff/triage.ts";
import { linkModal } from "../views/triage-cards.ts";
import { onPress, onSubmit, type PressHandler } from "./handlers.ts";

export function listenToStaff(app: App, store: Store): void {
  const onCase = (actionId: string, act: (tx: Tx, locked: Case, slackId: string) => Promise<Case>): void =>
    onPress(
      app,
      store,
      actionId,
      needing("read_cases", async (tx, { id, slackId }) => {
        const locked = await lockCase(tx, id);
        if (locked) await act(tx, locked, slackId);
        return undefined;
      }),
    );

  onCase("case_claim", claim);
  onCase("case_hand_back", (tx, locked, slackId) => handBack(tx, `staff:${slackId}`, locked));
  onCase("case_close", (tx, locked, slackId) => closeCase(tx, `staff:${slackId}`, locked));

  onPress(
    app,
    store,
    "draft_send",
    needing("read_cases", async (tx, { id }) => void (await releaseDraft(tx, id))),
  );

  onPress(
    app,
    store,
    "person_link",
    needing("administer", async (tx, { id }) => ({ open: linkModal(await currentMerchant(tx), id) })),
  );

  onSubmit(app, store, "person_linking", async (tx, { id, slackId }, { customer = "" }) => {
    const words = triageWords[(await currentMerchant(tx)).language];
    if (!(await hasRight(tx, slackId, "administer"))) return { customer: words.notAllowed };
    const found = await findCase(tx, id);
    const person = found?.awaitingLink ? await findPerson(tx, found.personId) : undefined;
    if (!person?.slackId) return { customer: words.link.done };
    await linkPerson(tx, `staff:${slackId}`, person.slackId, (await identifyCustomer(tx, customer)).id);
    return undefined;
  });
}

function needing(right: Right, handle: PressHandler): PressHandler {
  return async (tx, act) =>
    (await hasRight(tx, act.slackId, right))
      ? handle(tx, act)
      : { tell: triageWords[(await currentMerchant(tx)).language].notAllowed };
}
