import { like } from "drizzle-orm";
import { companies, people, slackOrganisations } from "../customers/tables.ts";
import type { Actor } from "../merchants/audit.ts";
import { listChannels, unbindChannel } from "../merchants/channels.ts";
import { isSimulated, SIMULATED } from "../merchants/installations.ts";
import { changeSettings, currentMerchant } from "../merchants/merchants.ts";
import { addFirstAdmin } from "../merchants/set-up.ts";
import { listStaff, removeStaff } from "../merchants/staff.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { erasePerson } from "./erasure.ts";

/** Their cases could never be answered in a real workspace. */
export async function eraseSimulatedBuyers(store: Store, actor: Actor, merchantId: string): Promise<void> {
  const buyers = await store.within(merchantId, (tx) =>
    tx
      .select({ slackId: people.slackId })
      .from(people)
      .where(like(people.slackId, `U${SIMULATED}%`)),
  );
  for (const { slackId } of buyers) if (slackId) await erasePerson(store, actor, merchantId, { slackId });
}

/** Policies, orders and companies stay. With the simulated staff gone, the first admin stands in again. */
export async function forgetSimulatedWorkspace(tx: Tx, actor: Actor): Promise<void> {
  await addFirstAdmin(tx, actor);
  for (const { slackId } of await listStaff(tx)) if (isSimulated(slackId)) await removeStaff(tx, actor, slackId);
  for (const { id } of await listChannels(tx)) if (isSimulated(id)) await unbindChannel(tx, actor, id);
  await tx.delete(slackOrganisations).where(like(slackOrganisations.teamId, `T${SIMULATED}%`));
  await tx
    .update(companies)
    .set({ ownerId: null })
    .where(like(companies.ownerId, `U${SIMULATED}%`));
  const { approvalsChannel, triageChannel, routes, escalateTo } = (await currentMerchant(tx)).settings;
  const real = (id: string | null): string | null => (isSimulated(id) ? null : id);
  await changeSettings(tx, actor, {
    approvalsChannel: real(approvalsChannel),
    triageChannel: real(triageChannel),
    routes: routes.map((route) => ({ ...route, staffId: real(route.staffId), channel: real(route.channel) })),
    escalateTo: escalateTo.filter(real),
  });
}
