import { type Answers, type Form, reviewOf } from "../actions/form.ts";
import { requestsLike } from "../actions/requests.ts";
import { lockCase } from "../cases/cases.ts";
import { receive } from "../cases/inbox/messages.ts";
import type { Reply } from "../cases/outbox/notice.ts";
import type { Notice } from "../cases/outbox/outbox.ts";
import type { Case } from "../cases/tables.ts";
import { isFromFormerLink } from "../customers/links.ts";
import type { Person } from "../customers/people.ts";
import type { Tx } from "../platform/db/store.ts";
import { present } from "../values/language.ts";
import { formWords } from "../wording/changes/forms.ts";
import { asOwner, buttonKey, lockWherePressed, type Pressed } from "./presses.ts";

interface Opened {
  form: Form;
  found: Case;
  notice: Notice<Reply>;
  person: Person;
}

/** Who pressed which button of which reply. */
interface Press {
  slackId: string;
  id: string;
  key: string;
}

export async function openForm(tx: Tx, { slackId, id, key }: Press): Promise<Pressed & { opened?: Opened }> {
  let opened: Opened | undefined;
  const pressed = await asOwner(tx, slackId, id, async ({ notice, person, case: found }) => {
    const button = notice.body.buttons.find((each) => buttonKey(each) === key);
    if (button?.kind !== "form" || isFromFormerLink(found, person)) return "gone";
    const { label, ...choice } = button;
    const { request } = choice;
    const form = await requestsLike(request).form(tx, person, request, notice.body.language);
    if (!form) return "gone";
    const locked = found.claimedBy ? await lockCase(tx, found.id) : undefined;
    if (locked?.claimedBy) {
      await receive(tx, locked, person, { text: present([label, request.orderId]).join(" "), choice });
      return "with_staff";
    }
    opened = { form, found, notice, person };
    return opened.form.fields.length > 0 ? "done" : "gone";
  });
  return pressed.outcome === "done" ? { ...pressed, opened } : pressed;
}

/** Requests nothing: what was filled in joins the case like a message, and is read back for confirming. */
export async function submitForm(
  tx: Tx,
  press: Press,
  answers: Answers,
): Promise<Pressed & { errors?: Record<string, string> }> {
  const { opened, ...pressed } = await openForm(tx, press);
  if (!opened) return pressed;
  const { form, found, notice, person } = opened;
  const reviewed = await reviewOf(form, answers, found.id, pressed.language);
  if ("errors" in reviewed) return { ...pressed, ...reviewed };
  const { request } = reviewed;
  const locked = await lockWherePressed(tx, found, notice);
  if (!locked) return { ...pressed, outcome: "gone" };
  const text = formWords[pressed.language].sent(form.title);
  await receive(tx, locked, person, { text, choice: { kind: "form", request }, follows: notice.body.follows });
  return pressed;
}
