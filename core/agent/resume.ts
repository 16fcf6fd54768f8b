import { casesOf, changeCase, lockCase } from "../cases/cases.ts";
import { reopenMessages } from "../cases/inbox/messages.ts";
import { redrawCards, removeButtons } from "../cases/outbox/outbox.ts";
import { readsAny } from "../customers/companies/sharing.ts";
import { isFromFormerLink } from "../customers/links.ts";
import { findPerson } from "../customers/people.ts";
import type { Tx } from "../platform/db/store.ts";
import { savedStateOf } from "./memory.ts";

/** Now that the person is linked to a customer or let in by their company, answers what they asked before. */
export async function resumeAfterLink(tx: Tx, personId: string): Promise<void> {
  const person = await findPerson(tx, personId);
  if (!person || !readsAny(person)) return;
  for (const { id } of (await casesOf(tx, personId)).filter(({ awaitingLink }) => awaitingLink)) {
    const locked = await lockCase(tx, id);
    if (!locked?.awaitingLink) continue;
    const linked = await changeCase(tx, locked, { awaitingLink: false });
    if (!linked.claimedBy && !isFromFormerLink(linked, person))
      await reopenMessages(tx, linked, savedStateOf(tx, linked).memory.awaitingLink ?? []);
    await removeButtons(tx, id, ({ kind }) => kind === "enter_code");
    await redrawCards(tx, id);
  }
}
