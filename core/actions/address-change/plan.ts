import { type Address, statedAddressSchema } from "../../shop/addresses/address.ts";
import { unstorableIn } from "../../values/storable.ts";
import { ADDRESS_PARTS } from "../../wording/changes/refusals.ts";
import { unlessUndispatched } from "../changes/planning/conditions.ts";
import { NO_GOODS, type Planner, refuse } from "../changes/planning/plan.ts";
import type { RequestOf } from "../changes/request.ts";

const WITHOUT_POSTCODES =
  /^(?:hk|mo|ae|uae|qa|hong ?kong|maca[ou]|qatar|united arab emirates|(?:中国)?(?:香港|澳门))$/i;
const WITH_REGIONS = /^(?:usa?|united states.*|cn|china|ca|canada|au|australia|中国|美国|加拿大|澳大利亚)$/i;

export const planAddressChange: Planner<RequestOf<"address_change">> = (request, { order, isAlreadySo }) => {
  const refused = unlessUndispatched(order);
  if (refused) return refused;
  const address = addressIn(request);
  if (!address) return refuse({ code: "overlong_address" });
  const isNeeded = {
    postcode: !WITHOUT_POSTCODES.test(address.country) && !WITHOUT_POSTCODES.test(address.region),
    region: WITH_REGIONS.test(address.country),
  };
  const missing = ADDRESS_PARTS.filter(
    (part) =>
      !/[\p{L}\p{N}]/u.test(address[part]) && (part === "postcode" || part === "region" ? isNeeded[part] : true),
  );
  if (missing.length > 0) return refuse({ code: "incomplete_address", missing });
  return isAlreadySo ? refuse({ code: "same_address" }) : NO_GOODS;
};

/** Tidied, with whatever is missing left empty. Nothing if it could not be stored. */
export function addressIn({ address }: RequestOf<"address_change">): Address | undefined {
  return unstorableIn(address) ? undefined : statedAddressSchema.safeParse(address).data;
}
