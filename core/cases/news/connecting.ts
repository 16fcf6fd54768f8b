import { accountsLike, type Candidate, type Likeness } from "../../customers/companies/likeness.ts";
import { type Company, listCompanies } from "../../customers/companies/lookups.ts";
import { type CompanyInput, saveCompanies } from "../../customers/companies/save.ts";
import { lockSharing } from "../../customers/companies/sharing.ts";
import { requireCustomer } from "../../customers/customers.ts";
import { slackOrganisations } from "../../customers/tables.ts";
import type { Actor } from "../../merchants/audit.ts";
import { listChannels } from "../../merchants/channels.ts";
import { addChannel } from "../../merchants/new-channel.ts";
import type { ChannelMode } from "../../merchants/tables.ts";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import { setCompanyChannel } from "./channels.ts";
import { companyChannels } from "./tables.ts";

/** Its own people chose its name, so only the id says who it is. */
export interface Organisation {
  teamId: string;
  name: string | null;
  domain: string | null;
}

export interface ConnectChannel {
  id: string;
  name: string;
  /** Those outside the merchant. */
  organisations: Organisation[];
}

export interface ConnectListing {
  channels: ConnectChannel[];
  /** How many more there are, which Slack has not been asked about yet. */
  waiting: number;
  fault?: string;
}

export interface Offer extends ConnectChannel, Likeness {
  /** Set where there is exactly one. */
  organisation?: Organisation;
  /** The company that the organisation is bound to already. */
  boundTo?: Company;
  /** The company that is suggested. */
  company?: Company;
  /** Another organisation has, or is offered, the same account. One of them may be an impostor. */
  isContested: boolean;
  isAnswered: boolean;
}

/** The channels of companies that have an organisation, about which nothing is left to ask. */
export async function settledChannels(tx: Tx): Promise<Set<string>> {
  const [own, bound] = await Promise.all([tx.select().from(companyChannels), tx.select().from(slackOrganisations)]);
  const boundIds = new Set(bound.map(({ companyId }) => companyId));
  return new Set(own.flatMap(({ companyId, channelId }) => (boundIds.has(companyId) ? channelId : [])));
}

/** What could be done for each channel. Those with nothing left to do are left out. */
export async function offersFor(tx: Tx, listed: ConnectChannel[]): Promise<Offer[]> {
  if (listed.length === 0) return [];
  const lone = listed.map(({ organisations }) => (organisations.length === 1 ? organisations[0] : undefined));
  const [companies, answered, own, likenesses] = await Promise.all([
    listCompanies(tx),
    listChannels(tx),
    tx.select().from(companyChannels),
    accountsLike(
      tx,
      listed.map(({ name }, at) => (lone[at] ? (lone[at].name ?? name) : "")),
    ),
  ]);
  const offers = listed.map((channel, at) => {
    const organisation = lone[at];
    const boundTo = organisation && companies.find(({ slackTeamIds }) => slackTeamIds.includes(organisation.teamId));
    const likeness = (!boundTo && likenesses[at]) || { candidates: [] };
    const company = boundTo ?? companies.find(({ id }) => likeness.best?.kind === "company" && id === likeness.best.id);
    return {
      ...channel,
      ...likeness,
      organisation,
      boundTo,
      company,
      isAnswered: answered.some(({ id }) => id === channel.id),
    };
  });
  return offers
    .map((offer) => ({
      ...offer,
      isContested:
        offer.best !== undefined &&
        (Boolean(offer.company?.slackTeamIds.length) ||
          offers.some(
            ({ best, organisation }) => best === offer.best && organisation?.teamId !== offer.organisation?.teamId,
          )),
    }))
    .filter(
      ({ isAnswered, organisation, boundTo }) =>
        !isAnswered || (organisation && !own.some(({ companyId }) => companyId === boundTo?.id)),
    );
}

export interface Connecting {
  channel: { id: string; name: string };
  /** Without one, Qinghe only answers in the channel. */
  account?: { teamId: string; chosen: Pick<Candidate, "kind" | "id"> | { kind: "new"; name: string }; shares: boolean };
}

/**
 * Answers in each channel, binds its organisation to its account, and gives the account that channel if it has none.
 * Nothing that is already set is changed, and sharing only ever goes on. Returns how many accounts that concerned.
 */
export async function connectAccounts(tx: Tx, actor: Actor, wanted: Connecting[], mode: ChannelMode): Promise<number> {
  lockSharing(tx, "company");
  const [stored, answered, own] = await Promise.all([
    listCompanies(tx),
    listChannels(tx),
    tx.select().from(companyChannels),
  ]);
  const planned = new Map<string, Required<CompanyInput>>();
  const channelFor = new Map<string, string>();
  for (const { channel, account } of wanted) {
    try {
      if (!answered.some(({ id }) => id === channel.id))
        await addChannel(tx, actor, { ...channel, mode, alwaysPrivate: false });
      if (!account) continue;
      const known = [...planned.values(), ...stored];
      const company = await companyChosen(tx, account, known);
      planned.set(company.id, joined(company, account, known));
      if (!own.some(({ companyId }) => companyId === company.id))
        channelFor.set(company.id, channelFor.get(company.id) ?? channel.id);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `Nothing was bound. #${channel.name}: ${error.in("en")}`,
        `未绑定任何频道。#${channel.name}：${error.in("zh")}`,
      );
    }
  }
  await saveCompanies(tx, actor, [...planned.values()]);
  for (const [companyId, channelId] of channelFor)
    await setCompanyChannel(tx, actor, companyId, { channelId, getsNews: false });
  return planned.size;
}

type Account = NonNullable<Connecting["account"]>;
type Known = Required<CompanyInput>;

async function companyChosen(tx: Tx, { chosen, teamId }: Account, known: Known[]): Promise<Known> {
  // The name may be an outsider's, so it must never lead to a company that exists.
  const fresh = (name: string, customerIds: string[]): Known => ({
    id: known.some(({ id }) => id === name) ? `${name} ${teamId}` : name,
    ...{ name, customerIds, sharesOrders: false, slackTeamIds: [] },
  });
  if (chosen.kind === "new")
    return known.find(({ slackTeamIds }) => slackTeamIds.includes(teamId)) ?? fresh(chosen.name, []);
  if (chosen.kind === "customer") {
    const { id, name } = await requireCustomer(tx, chosen.id);
    return known.find(({ customerIds }) => customerIds.includes(id)) ?? fresh(name, [id]);
  }
  const company = known.find(({ id }) => id === chosen.id);
  if (!company) throw new InputError(`There is no company "${chosen.id}"`, `没有编号为“${chosen.id}”的公司`);
  return company;
}

function joined(company: Known, { teamId, shares }: Account, known: Known[]): Known {
  const { id, name, customerIds, slackTeamIds, sharesOrders } = company;
  const holder = known.find((each) => each.slackTeamIds.includes(teamId));
  if (holder && holder.id !== id)
    throw new InputError(
      `Its organisation goes with ${holder.name}, and can have only one company.`,
      `该组织已对应${holder.name}，一个组织只能属于一家公司。`,
    );
  if (!holder && sharesOrders && !shares)
    throw new InputError(
      `${name} shares its orders, so everyone in this organisation would see them. Tick “Share orders” if you mean that.`,
      `${name}已开启订单共享，该组织的所有成员都将看到其订单。确认无误请勾选“共享订单”。`,
    );
  return {
    id,
    name,
    customerIds,
    slackTeamIds: [...new Set([...slackTeamIds, teamId])],
    sharesOrders: sharesOrders || shares,
  };
}
