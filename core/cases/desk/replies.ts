import { findPerson, type Person } from "../../customers/people.ts";
import type { Actor } from "../../merchants/audit.ts";
import { findChannel } from "../../merchants/channels.ts";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import { customerIn } from "../access.ts";
import { maskSecrets } from "../inbox/masking.ts";
import { type Place, recordStaffMessage } from "../inbox/messages.ts";
import { type Attachment, plainReply } from "../outbox/notice.ts";
import { holdsQuestion } from "../outbox/open-question.ts";
import { repliesOf, tellCustomer } from "../outbox/outbox.ts";
import type { Case } from "../tables.ts";
import { claim, requireDeskMember } from "./assignment.ts";
import type { LastSeen } from "./last-seen.ts";
import { refuseIfMovedOn } from "./meanwhile.ts";
import { changeDesk } from "./state.ts";
import { checkWriting } from "./triage.ts";

interface Sending {
  /** How the case stood when the writer looked. Without it, nobody is warned of what they have missed. */
  seen?: LastSeen;
  /** Names this sending, so that a repeat of it adds nothing. */
  key?: string;
  /** For the audit log, when a program replies in someone's name. */
  actor?: Actor;
  files?: Attachment[];
  /** Whether it is now the customer's turn. Unless the writer says, it is when they ask a question. */
  awaitsCustomer?: boolean;
}

/** Writes to the customer of a locked case under a staff member's name, and claims it for them if nobody has it. */
export async function replyAsStaff(
  tx: Tx,
  locked: Case,
  staffId: string,
  typed: string,
  { seen, key, files, actor = `staff:${staffId}`, awaitsCustomer = holdsQuestion(typed) }: Sending = {},
): Promise<Case> {
  const written = checkWriting(typed);
  const { name } = await requireDeskMember(tx, staffId);
  if (!locked.channel)
    throw new InputError(
      "This case did not come from Slack, so there is nowhere to send a reply.",
      "这个会话不是来自 Slack，回复无处可发。",
    );
  if (locked.channel !== locked.directChannel && !(await findChannel(tx, locked.channel)))
    throw new InputError(
      "This case's channel is no longer bound, so a reply cannot be sent. An admin can bind it again in Settings.",
      "这个会话所在的频道已解除绑定，无法发送回复。可请管理员在设置中重新绑定。",
    );
  const customerId = customerIn(locked, (await findPerson(tx, locked.personId)) as Person);
  const text = await maskSecrets(tx, written, customerId);
  if (key && (await wasSent(tx, locked, { staffId, key, text }))) return locked;
  if (seen) await refuseIfMovedOn(tx, locked, staffId, seen, "reply");

  const answered = await countReply(tx, locked, staffId, actor, awaitsCustomer);
  // Staff may write anything, so their words take the private route wherever a customer's records would.
  const privacy = { personal: true, shows: { customerId, orderIds: [] } };
  const staff = { slackId: staffId, name, key };
  await tellCustomer(tx, answered, plainReply(locked.language, { text, staff, files, ...privacy }));
  return answered;
}

/** A colleague wrote to the customer in Slack itself. */
export async function hearStaff(tx: Tx, locked: Case, staffId: string, text: string, place: Place): Promise<void> {
  if (await recordStaffMessage(tx, locked.id, staffId, text, place))
    await countReply(tx, locked, staffId, `staff:${staffId}`, holdsQuestion(text));
}

/** "Checking now" is a reply, but the customer owes nothing after it, and must not be nudged or closed on. */
async function countReply(tx: Tx, locked: Case, staffId: string, actor: Actor, awaitsCustomer: boolean): Promise<Case> {
  const held = locked.claimedBy ? locked : await claim(tx, locked, staffId);
  return changeDesk(
    tx,
    held,
    { kind: "replied", actor, about: staffId },
    {
      awaitsStaffSince: null,
      awaitsCustomerSince: awaitsCustomer ? tx.now : null,
      answeredAt: tx.now,
      firstStaffReplyAt: held.firstStaffReplyAt ?? tx.now,
      staffReplies: held.staffReplies + 1,
    },
  );
}

async function wasSent(
  tx: Tx,
  { id }: Case,
  sending: { staffId: string; key: string; text: string },
): Promise<boolean> {
  const earlier = (await repliesOf(tx, id)).find(({ body }) => body.staff?.key === sending.key)?.body;
  if (!earlier) return false;
  if (earlier.text === sending.text && earlier.staff?.slackId === sending.staffId) return true;
  throw new InputError("Another reply was already sent with this key.", "这个键已用于另一条回复。");
}
