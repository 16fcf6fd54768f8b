import { and, asc, eq, inArray, isNull } from "drizzle-orm";
import { type Actor, audit } from "../merchants/audit.ts";
import { slackUserIdSchema } from "../merchants/staff.ts";
import { changeRow, rowById, statement } from "../platform/db/statements.ts";
import { only, type Tx } from "../platform/db/store.ts";
import { InputError, parseInput } from "../values/input-error.ts";
import { lockSharing, refreshSharing } from "./companies/sharing.ts";
import { requireCustomer } from "./customers.ts";
import { unlinkedByErasure, wasErasedSince } from "./erasure-marks.ts";
import { changeLink } from "./links.ts";
import { people, slackOrganisations } from "./tables.ts";

export type Person = typeof people.$inferSelect;

/** Whom a command is about: a customer's people, one Slack user, or one Slack user of that customer. */
export interface Subject {
  customerId?: string;
  slackId?: string;
}

export const findPerson: (tx: Tx, id: string) => Promise<Person | undefined> = rowById(people);

const personBySlackId = statement((db, slackId) => db.select().from(people).where(eq(people.slackId, slackId)));

export async function findSlackUser(tx: Tx, slackId: string): Promise<Person | undefined> {
  return (await personBySlackId(tx, slackId))[0];
}

/** Keeps the name of someone who has just written up to date. */
export async function noteSlackName(tx: Tx, person: Person, slackName: string | null): Promise<Person> {
  if (slackName === null || slackName === person.slackName) return person;
  await changeRow(tx, people, person.id, { slackName });
  return { ...person, slackName };
}

/** The same by their Slack id. Someone who is not known stays so. */
export async function recogniseSlackUser(tx: Tx, slackId: string, name: string | null): Promise<Person | undefined> {
  const person = await findSlackUser(tx, slackId);
  return person && noteSlackName(tx, person, name);
}

export async function meetSlackUser(tx: Tx, slackId: string, slackName: string | null = null): Promise<Person> {
  const known = await findSlackUser(tx, slackId);
  if (known) return known;
  await tx
    .insert(people)
    .values({ slackId, slackName, createdAt: tx.now, unlinkedAt: unlinkedByErasure(tx, slackId) })
    .onConflictDoNothing();
  return only(await tx.select().from(people).where(eq(people.slackId, slackId)));
}

const peopleByCustomer = statement((db, customerId) =>
  db.select().from(people).where(eq(people.customerId, customerId)).orderBy(asc(people.position)),
);

export async function peopleOf(tx: Tx, { customerId, slackId }: Subject): Promise<Person[]> {
  if (customerId) await requireCustomer(tx, customerId);
  if (slackId) {
    const person = await findSlackUser(tx, slackId);
    if (customerId && person?.customerId !== customerId) {
      throw new InputError(`The Slack user ${slackId} is not linked to the customer "${customerId}"`);
    }
    return person ? [person] : [];
  }
  if (!customerId) throw new InputError("Name a customer or a Slack user");
  return peopleByCustomer(tx, customerId);
}

/** The person that a command speaks as: the customer's first, unless a Slack user is named. */
export async function speakerFor(tx: Tx, subject: Subject): Promise<Person> {
  const [first] = await peopleOf(tx, subject);
  if (first) return first;
  if (subject.slackId) return meetSlackUser(tx, parseInput(slackUserIdSchema, subject.slackId));
  return only(await tx.insert(people).values({ customerId: subject.customerId, createdAt: tx.now }).returning());
}

/** Keeps where Slack places someone who has no customer, which is all that a binding goes by. */
export async function noteSlackTeams(tx: Tx, person: Person, slackTeamIds: string[]): Promise<Person> {
  if (person.customerId || person.slackTeamIds.join() === slackTeamIds.join()) return person;
  lockSharing(tx, "person");
  await tx.update(people).set({ slackTeamIds }).where(eq(people.id, person.id));
  await refreshSharing(tx, person);
  return (await findPerson(tx, person.id)) ?? person;
}

/** Apart from a company's binding, the only way that a Slack user comes to see a customer's orders. */
export async function linkPerson(tx: Tx, actor: Actor, slackId: string, customerId: string): Promise<void> {
  await requireCustomer(tx, customerId);
  const person = await meetSlackUser(tx, parseInput(slackUserIdSchema, slackId));
  if (person.customerId === customerId || !(await changeLink(tx, person.id, customerId))) return;
  await audit(tx, actor, "person.linked", person.id, { customerId });
  await tx.enqueue("resume_person", person.id);
}

export async function unlinkPerson(tx: Tx, actor: Actor, person: Person): Promise<void> {
  if (!person.customerId) return exclude(tx, actor, person);
  const linked = await changeLink(tx, person.id, null);
  if (linked) await audit(tx, actor, "person.unlinked", person.id, { customerId: linked.customerId });
}

/** Someone with no customer has only a binding to lose, and loses it for good. */
async function exclude(tx: Tx, actor: Actor, person: Person): Promise<void> {
  lockSharing(tx, "person");
  const [bound] = await tx
    .select()
    .from(slackOrganisations)
    .where(inArray(slackOrganisations.teamId, person.slackTeamIds));
  if (!bound) return;
  const excluded = await tx
    .update(people)
    .set({ unlinkedAt: tx.now })
    .where(and(eq(people.id, person.id), isNull(people.customerId), isNull(people.unlinkedAt)));
  if (excluded.count === 0) return;
  await refreshSharing(tx, person);
  await audit(tx, actor, "person.unlinked", person.id, { companyId: bound.companyId });
}

/** Whether someone has decided otherwise about this Slack user, which a file of unknown age must not undo. */
export async function isLinkContested(tx: Tx, slackId: string, customerId: string): Promise<boolean> {
  const person = await findSlackUser(tx, slackId);
  if (person?.customerId) return person.customerId !== customerId;
  return Boolean(person?.unlinkedAt) || wasErasedSince(tx, slackId, new Date(0));
}
