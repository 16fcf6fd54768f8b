import { z } from "zod";

const part = z.string().trim().min(1).max(200);

/** Whole enough to send a parcel to. Some countries have no regions or postcodes, so those may be empty. */
export const addressSchema = z.object({
  name: part,
  line1: part,
  line2: z.string().trim().max(200).optional(),
  city: part,
  region: z.string().trim().max(200),
  postcode: z.string().trim().max(200),
  country: part,
  phone: z.string().trim().max(200).optional(),
});

export type Address = z.infer<typeof addressSchema>;

const stated = z.string().trim().max(200);

/** A shop's record is taken as it is, gaps and all: a poor address is no reason to lose its order. */
export const statedAddressSchema = addressSchema.extend({
  name: stated.default(""),
  line1: stated.default(""),
  city: stated.default(""),
  region: stated.default(""),
  postcode: stated.default(""),
  country: stated.default(""),
});

export function addressLine({ name, line1, line2, city, region, postcode, country, phone }: Address): string {
  const area = [region, postcode].filter(Boolean).join(" ");
  return [name, line1, line2, city, area, country, phone].filter(Boolean).join(", ").replace(/\s+/g, " ");
}

/** Whatever the spacing, capitals and punctuation. */
export function isSameAddress(one: Address, other: Address): boolean {
  const keyOf = (address: Address): string =>
    addressLine(address)
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, " ");
  return keyOf(one) === keyOf(other);
}
