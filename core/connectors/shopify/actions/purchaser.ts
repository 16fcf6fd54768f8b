import { and, desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Tx } from "../../../platform/db/store.ts";
import type { Address } from "../../../shop/addresses/address.ts";
import type { InShop } from "../../../shop/order.ts";
import { type Order, orders } from "../../../shop/tables.ts";
import type { Shop } from "../shop.ts";

const PURCHASER = `query Purchaser($id: ID!) { customer(id: $id) { companyContactProfiles {
  id company { id }
  roleAssignments(first: 50) { nodes { companyLocation {
    id shippingAddress { address1 } buyerExperienceConfiguration { paymentTermsTemplate { id paymentTermsType } }
  } } }
} } }`;
const withId = z.object({ id: z.string() });
const locationSchema = withId.extend({
  shippingAddress: z.object({ address1: z.string() }).nullable(),
  buyerExperienceConfiguration: z
    .object({ paymentTermsTemplate: withId.extend({ paymentTermsType: z.string() }).nullable() })
    .nullable(),
});
const contactSchema = withId.extend({
  company: withId,
  roleAssignments: z.object({ nodes: z.array(z.object({ companyLocation: locationSchema })) }),
});
const purchaserSchema = z.object({ customer: z.object({ companyContactProfiles: z.array(contactSchema) }).nullable() });

/** Only an order tells us who a customer is in the shop. */
export async function lastOrderInShop(tx: Tx, customerId: string): Promise<Order | undefined> {
  const theirs = and(eq(orders.customerId, customerId), sql`${orders.shop}->>'buyerId' is not null`);
  return (await tx.select().from(orders).where(theirs).orderBy(desc(orders.placedAt)).limit(1))[0];
}

/** The part of a draft that says who buys, and on what terms. Null if it could be for several of their locations. */
export async function purchaserFor(
  shop: Shop,
  { buyerId: customerId }: InShop,
  address: Address | undefined,
  issuedAt: Date,
): Promise<object | null> {
  const found = shop.connection.grants.readsCompanies
    ? await shop.request(PURCHASER, { id: customerId }, purchaserSchema)
    : null;
  const roles = (found?.customer?.companyContactProfiles ?? []).flatMap((contact) =>
    contact.roleAssignments.nodes.map(({ companyLocation: location }) => ({ contact, location })),
  );
  if (roles.length === 0) return { purchasingEntity: { customerId } };
  const isThere = (street?: string): boolean => street?.trim().toLowerCase() === (address?.line1.toLowerCase() ?? null);
  const [role, another] = roles.filter(
    ({ location }) => roles.length === 1 || isThere(location.shippingAddress?.address1),
  );
  if (!role || another) return null;
  const { contact, location } = role;
  const purchasingCompany = {
    companyId: contact.company.id,
    companyContactId: contact.id,
    companyLocationId: location.id,
  };
  const terms = location.buyerExperienceConfiguration?.paymentTermsTemplate;
  const schedules = terms?.paymentTermsType === "NET" && {
    paymentSchedules: [{ issuedAt: issuedAt.toISOString() }],
  };
  return {
    purchasingEntity: { purchasingCompany },
    ...(terms && { paymentTerms: { paymentTermsTemplateId: terms.id, ...schedules } }),
  };
}
