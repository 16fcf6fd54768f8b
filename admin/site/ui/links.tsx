import type { Parties } from "../../../core/approvals/card/parties.ts";
import type { Named } from "../../../core/customers/names.ts";
import { type Html, may } from "../visit.ts";
import { LinkTo } from "./parts.tsx";

// A name is a link only for someone who may open its page.

export function CustomerLink({ of: { customerId, customerName } }: { of: Named<{ customerId: string | null }> }): Html {
  return may("read_cases", "administer") ? (
    <LinkTo section="customers" id={customerId}>
      {customerName}
    </LinkTo>
  ) : (
    <span>{customerName ?? "–"}</span>
  );
}

export function Asker({ slackId, slackName, customerId, name }: NonNullable<Parties["asker"]>): Html {
  if (customerId) return <CustomerLink of={{ customerId, customerName: name }} />;
  return may("read_cases", "administer") ? (
    <LinkTo section="people" id={slackId}>
      {slackName}
    </LinkTo>
  ) : (
    <span>{slackName ?? slackId}</span>
  );
}

export function OrderLink({ id }: { id: string | null }): Html {
  if (!id) return <span>–</span>;
  return may("read_cases") ? <LinkTo section="orders" id={id} /> : <span>{id}</span>;
}
