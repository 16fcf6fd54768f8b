import { z } from "zod";
import { type Refund, refundsOfCase } from "../actions/refund/records.ts";
import { findCase, lockCase, openCase } from "../cases/cases.ts";
import { receive } from "../cases/inbox/messages.ts";
import type { Reply } from "../cases/outbox/notice.ts";
import { repliesOf } from "../cases/outbox/outbox.ts";
import type { Case } from "../cases/tables.ts";
import { isFromFormerLink } from "../customers/links.ts";
import { type Subject, speakerFor } from "../customers/people.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Store } from "../platform/db/store.ts";
import { later, MINUTE_MS } from "../values/dates.ts";
import { InputError } from "../values/input-error.ts";
import { advance } from "./advance.ts";
import type { AssistantChoice } from "./choice.ts";

export interface Question extends Subject {
  merchantId: string;
  caseId?: string;
  text: string;
}

export interface Answer {
  case: Case;
  reply: Reply;
  refunds: Refund[];
}

/** One request from outside Slack, answered here and now. If this process dies, a worker finishes it. */
export async function ask(
  store: Store,
  assistant: AssistantChoice,
  { merchantId, caseId, text, ...subject }: Question,
): Promise<Answer> {
  if (!text.trim()) throw new InputError("The message is empty");
  const { id } = await store.within(merchantId, async (tx) => {
    await currentMerchant(tx);
    const person = await speakerFor(tx, subject);
    const locked = caseId
      ? z.uuid().safeParse(caseId).success && (await lockCase(tx, caseId))
      : await openCase(tx, person.id);
    if (!locked || locked.personId !== person.id) throw new InputError(`This person has no case "${caseId}"`);
    const current = isFromFormerLink(locked, person) ? await openCase(tx, person.id) : locked;
    if (current.claimedBy)
      throw new InputError("A member of staff has taken this case over, so the agent will not answer in it");
    return receive(tx, current, person, { text }, { advanceAfter: later(tx.now, 3 * MINUTE_MS) });
  });
  await advance(store, assistant, merchantId, id);
  return store.within(merchantId, async (tx) => {
    const [found, replies, refunds] = await Promise.all([findCase(tx, id), repliesOf(tx, id), refundsOfCase(tx, id)]);
    const reply = replies.findLast(({ body }) => body.answer)?.body;
    if (!found || !reply) throw new InputError("The case was erased or taken over before it was answered");
    return { case: found, reply, refunds };
  });
}
