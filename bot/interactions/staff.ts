import type { App } from "@slack/bolt";
import { findCase } from "../../core/cases/cases.ts";
import { sendDraft } from "../../core/cases/desk/drafts.ts";
import { findPerson, linkPerson } from "../../core/customers/people.ts";
import { identifyCustomer } from "../../core/customers/search.ts";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import { hasRight } from "../../core/merchants/staff.ts";
import type { Right } from "../../core/merchants/tables.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { triageWords } from "../../core/wording/staff/triage.ts";
import { linkModal } from "../views/desk/triage-cards.ts";
import { onPress, onSubmit, type PressHandler } from "./handlers.ts";

export function listenToStaff(app: App, store: Store): void {
  onPress(
    app,
    store,
    "draft_send",
    needing("read_cases", async (tx, { id }) => void (await sendDraft(tx, id))),
  );

  onPress(
    app,
    store,
    "person_link",
    needing("administer", async (tx, { id }) => {
      const merchant = await currentMerchant(tx);
      const isWaiting = (await findCase(tx, id))?.awaitingLink;
      return isWaiting ? { open: linkModal(merchant, id) } : { tell: triageWords[merchant.language].link.done };
    }),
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

export function needing(right: Right, handle: PressHandler): PressHandler {
  return async (tx, act) =>
    (await hasRight(tx, act.slackId, right))
      ? handle(tx, act)
      : { tell: triageWords[(await currentMerchant(tx)).language].notAllowed };
}
