import { z } from "zod";

const HAN = /\p{Script=Han}/u;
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

/** As its own script has it: one written in Chinese runs from the country down to the door. */
export function addressLine(address: Address): string {
  const { name, line1, line2, city, region, postcode, country, phone } = address;
  if (!HAN.test(line1)) return addressKey(address);
  // 上海 is its own province, and a street may have been typed with its city. 南京路 is only a street.
  const isInStreet = (area: string): boolean =>
    ["省", "市"].some((unit) => line1.includes(area.replace(/[省市]$/, "") + unit));
  const areas = [country, region, city].filter((area, at, all) => !all[at + 1]?.startsWith(area) && !isInStreet(area));
  const place = [...areas, line1, line2]
    .filter(Boolean)
    .join(" ")
    .replace(/(?<=\p{Script=Han}) (?=\p{Script=Han})/gu, "");
  return [place, postcode, name, phone].filter(Boolean).join("，").replace(/\s+/g, " ");
}

/** Enough to tell one of a customer's addresses from another. */
export function streetOf({ line1, city }: Address): string {
  return addressLine({ name: "", line1, city, region: "", postcode: "", country: "" });
}

/** Every part in one order. The tokens of buttons that wait in Slack are made from it. */
export function addressKey({ name, line1, line2, city, region, postcode, country, phone }: Address): string {
  const area = [region, postcode].filter(Boolean).join(" ");
  return [name, line1, line2, city, area, country, phone].filter(Boolean).join(", ").replace(/\s+/g, " ");
}

/** Whatever the spacing, capitals and punctuation. */
export function isSameAddress(one: Address, other: Address): boolean {
  const keyOf = (address: Address): string =>
    addressKey(address)
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, " ");
  return keyOf(one) === keyOf(other);
}
