import type { App } from "@slack/bolt";
import type { ModalView } from "@slack/web-api";
import { z } from "zod";
import { lockCase } from "../../core/cases/cases.ts";
import { assign, claim, listAssignable } from "../../core/cases/desk/assignment.ts";
import { reopenCase } from "../../core/cases/desk/hand-off.ts";
import { CaseMovedOn, lastSeenIn } from "../../core/cases/desk/last-seen.ts";
import { replyAsStaff } from "../../core/cases/desk/replies.ts";
import { snooze, snoozeEnd, wake } from "../../core/cases/desk/snooze.ts";
import { tagsOf } from "../../core/cases/desk/tags.ts";
import { setPriority, setTags, splitTags, WRITING_CHARACTERS_MAX, writeNote } from "../../core/cases/desk/triage.ts";
import { conversationOf } from "../../core/cases/inbox/thread-mates.ts";
import { keepDigest } from "../../core/cases/loose-ends/digest.ts";
import { dismissLooseEnd, takeLooseEnd } from "../../core/cases/loose-ends/verbs.ts";
import { redrawCards } from "../../core/cases/outbox/outbox.ts";
import { applyChange, type DeskChange } from "../../core/cases/queue/changes.ts";
import { listSavedReplies, savedRepliesFor } from "../../core/cases/queue/saved-replies.ts";
import type { Case } from "../../core/cases/tables.ts";
import { findPerson, type Person } from "../../core/customers/people.ts";
import type { Actor } from "../../core/merchants/audit.ts";
import { currentMerchant, type Merchant } from "../../core/merchants/merchants.ts";
import { hasRight } from "../../core/merchants/staff.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import { InputError } from "../../core/values/input-error.ts";
import { PRIORITIES } from "../../core/values/priority.ts";
import { SNOOZES } from "../../core/wording/staff/desk.ts";
import { slackDeskWords } from "../../core/wording/staff/slack-desk.ts";
import { triageWords } from "../../core/wording/staff/triage.ts";
import {
  assignModal,
  NOBODY,
  noteModal,
  type Returned,
  replyModal,
  snoozeModal,
  triageModal,
} from "../views/desk/case-forms.ts";
import { type Act, type Aftermath, type Objection, onPick, onPress, onSubmit } from "./handlers.ts";

/** A member of staff with a case locked. */
interface AtWork extends Act {
  tx: Tx;
  locked: Case;
  actor: Actor;
  merchant: Merchant;
}

const PRESSES: Record<string, (work: AtWork) => Promise<Aftermath>> = {
  async case_claim({ tx, locked, slackId, merchant }) {
    if (locked.closedAt) return { tell: slackDeskWords[merchant.language].closedMeanwhile };
    return void (await claim(tx, locked, slackId));
  },
  case_reply: async (work) => ({ open: await replyForm(work) }),
  case_hand_back: (work) => setAside(work, { verb: "hand-back" }),
  case_close: (work) => setAside(work, { verb: "close", quietly: false }),
  case_reopen: async ({ tx, locked, slackId }) => void (await reopenCase(tx, locked, slackId)),
  async case_more(work) {
    const { tx, actor, locked, merchant } = work;
    const key = z.enum(["assign", "triage", "note", "snooze", "wake"]).parse(work.key);
    if (key === "wake") return void (await wake(tx, actor, locked));
    if (key === "assign") return { open: await assignForm(work) };
    if (key === "triage") return { open: triageModal(merchant, { ...locked, tags: await tagsOf(tx, locked.id) }) };
    return { open: { note: noteModal, snooze: snoozeModal }[key](merchant, locked) };
  },
};

/** One message lists several cases, so each button's id ends in its own. */
const LOOSE_END_PRESSES: [RegExp, (work: AtWork) => Promise<Case>][] = [
  [/^loose_take\//, ({ tx, locked, slackId }) => takeLooseEnd(tx, locked, slackId)],
  [/^loose_dismiss\//, ({ tx, actor, locked }) => dismissLooseEnd(tx, actor, locked)],
];

const SUBMISSIONS: Record<string, (work: AtWork, values: Record<string, string | undefined>) => Promise<Objection>> = {
  case_replying(work, { text = "", turn = "byWords" }) {
    const { tx, locked, slackId } = work;
    const [key, mark] = work.key.split("/");
    const seen = lastSeenIn(mark);
    const awaitsCustomer = turn === "byWords" ? undefined : turn === "customer";
    const sending = replyAsStaff(tx, locked, slackId, text, { key, seen, awaitsCustomer });
    return unlessMovedOn(work, sending, replyForm, text);
  },
  case_assigning(work, { staff = NOBODY }) {
    const { tx, actor, locked, key } = work;
    const assigning = assign(tx, actor, locked, staff === NOBODY ? null : staff, { from: key || null });
    return unlessMovedOn(work, assigning, assignForm, staff);
  },
  async case_triaging({ tx, actor, locked, key }, { priority, tags = "" }) {
    const [shownPriority, ...shownTags] = key.split("/");
    const chosen = z.enum(PRIORITIES).parse(priority);
    const prioritised = chosen === shownPriority ? locked : await setPriority(tx, actor, locked, chosen);
    if (tags !== shownTags.join("/")) await setTags(tx, actor, prioritised, splitTags(tags));
    return undefined;
  },
  case_noting: async ({ tx, actor, locked }, { text = "" }) => void (await writeNote(tx, actor, locked, text)),
  case_snoozing: async ({ tx, actor, locked, merchant }, { until }) =>
    void (await snooze(tx, actor, locked, snoozeEnd(merchant, tx.now, z.enum(SNOOZES).parse(until)))),
};

/** The controls on a case's card and in App Home, and the forms that they open. */
export function listenToDesk(app: App, store: Store): void {
  for (const [actionId, handle] of Object.entries(PRESSES))
    onPress(app, store, actionId, async (tx, act) => handle(await sitDown(tx, act)));
  for (const [actionId, handle] of LOOSE_END_PRESSES)
    onPress(app, store, actionId, async (tx, act) => {
      await handle(await sitDown(tx, act));
      return void (await keepDigest(tx));
    });
  for (const [callbackId, handle] of Object.entries(SUBMISSIONS))
    onSubmit(app, store, callbackId, async (tx, act, values) => handle(await sitDown(tx, act), values));
  onPick(app, store, "saved", async (tx, act, values) => withSavedReply(await sitDown(tx, act), values));
}

async function sitDown(tx: Tx, act: Act): Promise<AtWork> {
  if (!(await hasRight(tx, act.slackId, "read_cases")))
    throw new InputError(triageWords.en.notAllowed, triageWords.zh.notAllowed);
  const locked = await lockCase(tx, act.id);
  if (!locked) throw new InputError(slackDeskWords.en.gone, slackDeskWords.zh.gone);
  return { ...act, tx, locked, actor: `staff:${act.slackId}`, merchant: await currentMerchant(tx) };
}

/** A button that was drawn before the latest news gives that news, and is drawn again so that the next press goes through. */
async function setAside({ tx, locked, slackId, key, merchant }: AtWork, change: DeskChange): Promise<Aftermath> {
  try {
    return void (await applyChange(tx, slackId, locked, change, lastSeenIn(key)));
  } catch (error) {
    if (!(error instanceof CaseMovedOn)) throw error;
    await redrawCards(tx, locked.id);
    return { tell: error.in(merchant.language) };
  }
}

async function replyForm({ tx, merchant, locked }: AtWork, returned?: Returned): Promise<ModalView> {
  const person = (await findPerson(tx, locked.personId)) as Person;
  return replyModal(
    merchant,
    locked,
    person,
    await conversationOf(tx, locked.id),
    await listSavedReplies(tx),
    returned,
  );
}

/** It goes after whatever was typed, to be edited. The form keeps its key, since nothing more has been read. */
async function withSavedReply(work: AtWork, { saved, text }: Record<string, string | undefined>): Promise<ModalView> {
  const { tx, locked, slackId, key, merchant } = work;
  const reply = (await savedRepliesFor(tx, locked, slackId)).find(({ id }) => id === saved);
  const typed = [text, reply?.words].filter(Boolean).join("\n\n");
  const words = slackDeskWords[merchant.language].reply;
  if (typed.length > WRITING_CHARACTERS_MAX) return replyForm(work, { key, typed: text, news: words.noRoom });
  return replyForm(work, { key, typed, news: reply ? undefined : words.removed });
}

async function assignForm({ tx, merchant, locked }: AtWork, returned?: Returned): Promise<ModalView> {
  return assignModal(merchant, locked, await listAssignable(tx), returned);
}

/** The form comes back with the news and with the case as it now stands, so that sending it again goes through. */
async function unlessMovedOn(
  work: AtWork,
  doing: Promise<Case>,
  form: (work: AtWork, returned: Returned) => Promise<ModalView>,
  typed: string,
): Promise<Objection> {
  try {
    return void (await doing);
  } catch (error) {
    if (!(error instanceof CaseMovedOn)) throw error;
    return [await form(work, { news: error.in(work.merchant.language), typed })];
  }
}
