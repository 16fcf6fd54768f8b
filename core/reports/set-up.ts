import { slackOrganisations } from "../customers/tables.ts";
import { type Channel, listChannels } from "../merchants/channels.ts";
import { activeInstallation, type Installation } from "../merchants/installations.ts";
import { readSlackAppSecret } from "../merchants/set-up.ts";
import { listStaff, type StaffMember } from "../merchants/staff.ts";
import type { Tx } from "../platform/db/store.ts";
import { revisionsInForce } from "../policies/revisions/in-force.ts";
import { countLinkedPeople, countOrders } from "./counts.ts";

/** What a merchant has set up so far, by whatever means. It holds no secret. */
export interface SetUpSoFar {
  workspace: Pick<Installation, "teamId" | "teamName"> | null;
  hasAppSecret: boolean;
  staff: StaffMember[];
  channels: Channel[];
  policies: number;
  hasRefundRules: boolean;
  orders: number;
  organisations: number;
  linkedPeople: number;
}

export async function setUpSoFar(tx: Tx): Promise<SetUpSoFar> {
  const [installation, appSecret, staff, channels, policies, orders, organisations, linkedPeople] = await Promise.all([
    activeInstallation(tx),
    readSlackAppSecret(tx),
    listStaff(tx),
    listChannels(tx),
    revisionsInForce(tx),
    countOrders(tx),
    tx.$count(slackOrganisations),
    countLinkedPeople(tx),
  ]);
  return {
    workspace: installation && { teamId: installation.teamId, teamName: installation.teamName },
    hasAppSecret: appSecret !== null,
    policies: policies.length,
    hasRefundRules: policies.some(({ hasRules }) => hasRules),
    ...{ staff, channels, orders, organisations, linkedPeople },
  };
}
