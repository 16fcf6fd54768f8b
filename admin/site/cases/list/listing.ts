import type { ListedCase } from "../../../../core/cases/cases.ts";
import { listAssignable } from "../../../../core/cases/desk/assignment.ts";
import { type Tagged, withTags } from "../../../../core/cases/desk/tags.ts";
import { PHASES } from "../../../../core/cases/phase.ts";
import { namesOfCompanies } from "../../../../core/customers/companies/lookups.ts";
import { identifyCustomer } from "../../../../core/customers/search.ts";
import type { StaffMember } from "../../../../core/merchants/staff.ts";
import type { Tx } from "../../../../core/platform/db/store.ts";
import { type Gist, gistOf, passedOverGistOf, withGists } from "../../../../core/reports/queue/gists.ts";
import { type FoundCases, searchQueue } from "../../../../core/reports/queue/search.ts";
import { countViews, listQueue, type QueueFilter, VIEWS, type View } from "../../../../core/reports/queue/views.ts";
import { InputError } from "../../../../core/values/input-error.ts";
import { PRIORITIES } from "../../../../core/values/priority.ts";
import { actorNames } from "../../ui/labels.tsx";
import { paging } from "../../ui/parts.tsx";
import { currentVisit, type Fields, siteLanguage } from "../../visit.ts";
import { isNarrowed, viewShown } from "./addresses.ts";

type Found = Pick<FoundCases, "total" | "leftOut">;
type Match = Partial<Pick<FoundCases["rows"][number], "match">>;

export type ListedRow = Tagged<ListedCase> & Gist & Match;

/** All that the list shows. */
export interface Listing {
  rows: ListedRow[];
  /** Only a search has this. */
  found?: Found;
  /** Why a filter could not be used. */
  fault?: string;
  counts: Partial<Record<View, number>>;
  staff: StaffMember[];
  companies: { id: string; name: string }[];
  nameOf(actor: string): string;
}

export async function listingIn(tx: Tx): Promise<Listing> {
  const { member, query } = currentVisit();
  const view = viewShown();
  const [listed, counts, staff, companies, nameOf] = await Promise.all([
    casesAskedFor(tx, { ...query, view }).then(async ({ rows, ...rest }) => ({
      ...rest,
      rows: await withTags(tx, await withGists(tx, rows, view === "passed" ? passedOverGistOf : gistOf)),
    })),
    // They count whole views, and so would mislead over a part of one.
    isNarrowed() ? {} : countViews(tx, member.slackId),
    listAssignable(tx),
    namesOfCompanies(tx),
    actorNames(tx),
  ]);
  return { ...listed, counts, staff, companies, nameOf };
}

export async function casesAskedFor(
  tx: Tx,
  query: Fields,
): Promise<{ rows: (ListedCase & Match)[]; found?: Found; fault?: string }> {
  try {
    const filter = await filterIn(tx, query);
    if (!filter.find) return { rows: await listQueue(tx, filter) };
    const { rows, ...found } = await searchQueue(tx, filter);
    return { rows, found };
  } catch (error) {
    if (error instanceof InputError) return { rows: [], fault: error.in(siteLanguage()) };
    throw error;
  }
}

async function filterIn(tx: Tx, query: Fields): Promise<QueueFilter> {
  return {
    view: VIEWS.find((view) => view === query.view) ?? "all",
    staffId: currentVisit().member.slackId,
    find: query.find,
    companyId: query.company,
    customerId: query.customer && (await identifyCustomer(tx, query.customer)).id,
    phase: PHASES.find((phase) => phase === query.phase),
    assignee: query.assignee,
    priority: PRIORITIES.find((priority) => priority === query.priority),
    tag: query.tag?.normalize("NFKC").toLowerCase(),
    ...paging(),
  };
}
