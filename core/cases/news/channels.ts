import { eq } from "drizzle-orm";
import { z } from "zod";
import { findCompany } from "../../customers/companies/lookups.ts";
import { type Actor, audit } from "../../merchants/audit.ts";
import { findChannel } from "../../merchants/channels.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import { channels } from "../../merchants/tables.ts";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import { LANGUAGES } from "../../values/language.ts";
import { forgetUnfollowed } from "./orders.ts";
import { companyChannels } from "./tables.ts";

export type CompanyChannel = typeof companyChannels.$inferSelect;

export const companyChannelSchema = z.object({
  /** Null takes the company's channel away. */
  channelId: z.string().min(1).max(200).nullable(),
  language: z.enum(LANGUAGES).optional(),
  getsNews: z.boolean().default(false),
});

export async function channelOfCompany(tx: Tx, companyId: string): Promise<CompanyChannel | undefined> {
  return (await tx.select().from(companyChannels).where(eq(companyChannels.companyId, companyId)))[0];
}

export async function setCompanyChannel(
  tx: Tx,
  actor: Actor,
  companyId: string,
  { channelId, language, getsNews }: z.output<typeof companyChannelSchema>,
): Promise<void> {
  if (!(await findCompany(tx, companyId)))
    throw new InputError(`There is no company "${companyId}"`, `没有编号为“${companyId}”的公司`);
  if (channelId ? !(await findChannel(tx, channelId)) : getsNews)
    throw new InputError("Choose a channel that Qinghe has been added to", "请选择已添加青禾的频道").on("channelId");
  await tx.delete(companyChannels).where(eq(companyChannels.companyId, companyId));
  language ??= (await currentMerchant(tx)).language;
  // First, so that what happened while news was off is not told when it comes back on.
  if (!getsNews) await forgetUnfollowed(tx);
  if (channelId) await tx.insert(companyChannels).values({ companyId, channelId, language, getsNews });
  await audit(tx, actor, "company.channel_set", companyId, { channelId, getsNews });
  await tx.enqueue("order_news", "all");
}

/** By company, as Slack writes them. */
export async function namesOfCompanyChannels(tx: Tx): Promise<Map<string, string>> {
  const rows = await tx
    .select({ companyId: companyChannels.companyId, name: channels.name })
    .from(companyChannels)
    .innerJoin(channels, eq(channels.id, companyChannels.channelId));
  return new Map(rows.map(({ companyId, name }) => [companyId, `#${name}`]));
}
