import { isSameMatter } from "../actions/requests.ts";
import { addParcel, awaitedBy, type Parcel, type ParcelFault } from "../actions/returns/parcels.ts";
import { withdraw } from "../actions/verbs.ts";
import { humanButton } from "../approvals/buttons.ts";
import { findAction, lockProposalsOfCase } from "../approvals/records.ts";
import { changeCase, findCase, lockCase } from "../cases/cases.ts";
import { receive } from "../cases/inbox/messages.ts";
import { followPress } from "../cases/inbox/threads.ts";
import { afterRating } from "../cases/loose-ends/last-word.ts";
import { type Button, plainReply, type Reply } from "../cases/outbox/notice.ts";
import {
  changeReply,
  findNotice,
  type Notice,
  removeButtons,
  repliesOf,
  tellCustomer,
} from "../cases/outbox/outbox.ts";
import type { Case } from "../cases/tables.ts";
import { mayRead } from "../customers/companies/sharing.ts";
import { forget, remember } from "../customers/consent.ts";
import { isFromFormerLink } from "../customers/links.ts";
import { findPerson, type Person } from "../customers/people.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Tx } from "../platform/db/store.ts";
import { lockOrder } from "../shop/lookups.ts";
import type { Language } from "../values/language.ts";
import type { PressRefusal } from "../wording/buttons.ts";
import { consentWords } from "../wording/consent.ts";

export interface Pressed {
  outcome: "done" | PressRefusal;
  language: Language;
}

interface Owned {
  notice: Notice<Reply>;
  case: Case;
  person: Person;
}

/** Tells a reply's buttons apart. What a press does is read from the stored reply, never from Slack's payload. */
export function buttonKey(button: Button): string {
  const {
    label: _label,
    wording: _wording,
    items: _items,
    request: _request,
    ...identity
  } = button as Button & { wording?: string; items?: unknown; request?: unknown };
  return Object.values(identity).join("/");
}

export function pressButton(tx: Tx, slackId: string, noticeId: string, key: string): Promise<Pressed> {
  return asOwner(tx, slackId, noticeId, async ({ notice, person, case: found }) => {
    const button = notice.body.buttons.find((each) => buttonKey(each) === key);
    if (!button) return "gone";
    if (button.kind === "enter_code") return "done";
    if (button.kind === "form") return "gone";
    if (button.kind === "return_tracking") return (await awaitedBy(tx, person, button)) ? "done" : "gone";
    if (button.kind === "withdraw") {
      const action = await findAction(tx, button.proposalId);
      if (!action || !(await mayRead(tx, person, action))) return "gone";
      // An order is locked before its case.
      await (action.orderId ? lockOrder(tx, action.orderId) : lockProposalsOfCase(tx, found.id));
      await lockWherePressed(tx, found, notice);
      return (await withdraw(tx, `person:${person.id}`, button.proposalId)) ? "done" : "too_late";
    }

    const locked = await lockWherePressed(tx, found, notice);
    // Read again under the lock, so that a double click counts once.
    const current = (await findNotice(tx, noticeId)) as Notice<Reply> | undefined;
    if (!locked || !current?.body.buttons.some((each) => buttonKey(each) === key)) return "gone";
    if (button.kind !== "remember" && button.kind !== "forget") {
      if (isFromFormerLink(locked, person)) return "gone";
      if (locked.claimedBy) {
        // Staff see the press. The button stays, for when they hand the case back.
        const { label, ...choice } = button;
        const order = "orderId" in choice && choice.orderId && !label.includes(choice.orderId) ? choice.orderId : "";
        await receive(tx, locked, person, { text: `${label} ${order}`.trim(), choice });
        return "with_staff";
      }
    }
    const isOneOfSeveral = button.kind === "clarify" || button.kind === "answer";
    const isSpent = (each: Button): boolean => {
      if ("request" in button) return "request" in each && isSameMatter(button.request, each.request);
      return isOneOfSeveral ? each.kind === button.kind : buttonKey(each) === key;
    };
    await removeButtons(tx, locked.id, (each, id) => id === noticeId && isSpent(each));

    const { language, follows } = notice.body;
    if (button.kind === "remember") {
      await remember(
        tx,
        `person:${person.id}`,
        person.id,
        { language: button.language },
        { via: "slack", wording: button.wording },
      );
      await tellCustomer(tx, locked, plainReply(language, { text: consentWords[language].remembered }));
    } else if (button.kind === "forget") {
      await forget(tx, `person:${person.id}`, person.id, { via: "slack", wording: button.wording });
      await tellCustomer(tx, locked, plainReply(language, { text: consentWords[language].forgotten }));
    } else {
      const { label, ...choice } = button;
      await receive(tx, locked, person, { text: label, choice, follows });
    }
    return "done";
  });
}

export async function lockWherePressed(tx: Tx, { id }: Case, notice: Notice): Promise<Case | undefined> {
  const locked = await lockCase(tx, id);
  return locked && followPress(tx, locked, notice);
}

/** What the tracking button's modal held. */
export async function submitParcel(
  tx: Tx,
  slackId: string,
  noticeId: string,
  key: string,
  parcel: Parcel,
): Promise<Pressed & { fault?: ParcelFault }> {
  let fault: ParcelFault | undefined;
  const pressed = await asOwner(tx, slackId, noticeId, async ({ notice, person, case: found }) => {
    const button = notice.body.buttons.find((each) => buttonKey(each) === key);
    const action = button?.kind === "return_tracking" && (await awaitedBy(tx, person, button));
    if (!action) return "gone";
    await lockOrder(tx, action.orderId);
    await lockWherePressed(tx, found, notice);
    fault = await addParcel(tx, { ...action, caseId: found.id }, parcel);
    return "done";
  });
  return { ...pressed, fault };
}

export function rateReply(tx: Tx, slackId: string, noticeId: string, helpful: boolean): Promise<Pressed> {
  return asOwner(tx, slackId, noticeId, async ({ notice, case: found }) => {
    const { language, asksSatisfaction } = notice.body;
    const locked = await lockCase(tx, found.id);
    if (!locked) return "gone";
    const isLastWord = (await repliesOf(tx, found.id)).at(-1)?.id === notice.id;
    const changes = asksSatisfaction
      ? { satisfied: helpful }
      : isLastWord && afterRating(await currentMerchant(tx), locked, helpful, tx.now);
    // A rating is not work on the case, so its retention stays as it was.
    if (changes) await changeCase(tx, locked, { ...changes, activeAt: locked.activeAt });
    const offeringPerson = ({ buttons }: Reply): Partial<Reply> =>
      helpful || buttons.some(({ kind }) => kind === "human") ? {} : { buttons: [...buttons, humanButton(language)] };
    await changeReply(tx, notice.id, offeringPerson, { helpful });
    return "done";
  });
}

/** A customer's buttons obey only the case's owner. */
export async function asOwner(
  tx: Tx,
  slackId: string,
  noticeId: string,
  act: (owned: Owned) => Promise<Pressed["outcome"]>,
): Promise<Pressed> {
  const notice = await findNotice(tx, noticeId);
  const found = notice?.caseId ? await findCase(tx, notice.caseId) : undefined;
  const person = found && (await findPerson(tx, found.personId));
  if (notice?.body.type !== "reply" || !found || !person)
    return { outcome: "gone", language: (await currentMerchant(tx)).language };
  const outcome =
    person.slackId === slackId ? await act({ notice: notice as Notice<Reply>, case: found, person }) : "not_yours";
  return { outcome, language: notice.body.language };
}
