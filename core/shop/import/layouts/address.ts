import type { Address } from "../../addresses/address.ts";
import type { Cells } from "../table/cells.ts";

/** Where an order goes. Rows with no street give none. */
export function addressIn(cells: Cells): Address | undefined {
  const line1 = cells.text("address_line1");
  if (!line1) return undefined;
  return {
    name: cells.text("address_name") ?? cells.text("customer_name") ?? "",
    line1,
    line2: cells.text("address_line2"),
    city: cells.text("address_city") ?? "",
    region: cells.text("address_region") ?? "",
    postcode: cells.text("address_postcode") ?? "",
    country: cells.text("address_country") ?? "",
    phone: cells.text("address_phone"),
  };
}
