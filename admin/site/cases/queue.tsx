import type { Page } from "../routing.tsx";
import { Filter } from "../ui/forms.tsx";
import { Icon } from "../ui/icons.tsx";
import { Layout } from "../ui/layout.tsx";
import { Alert, Pager } from "../ui/parts.tsx";
import { type Html, may, t, type Visit } from "../visit.ts";
import { CaseTable } from "./case-table.tsx";
import { Inbox } from "./inbox.tsx";
import { stepsIn } from "./list/addresses.ts";
import { FilterFields } from "./list/filters.tsx";
import { casesAskedFor, listingIn } from "./list/listing.ts";
import { changeTicked } from "./list/ticked.ts";

export const casesPage: Page = {
  path: "/cases",
  rights: ["read_cases", "read_traces"],
  show: (visit) => (may("read_cases") ? showList(visit) : showTraceable(visit)),
  actions: { change: changeTicked },
};

async function showList({ within }: Visit): Promise<Html> {
  const listing = await within(listingIn);
  const first = listing.rows.length > 0 && stepsIn(listing.rows).next;
  return (
    <Inbox title={t("Inbox", "收件箱")} listing={listing}>
      <div class="no-case" data-live="no-case">
        <Icon name="inbox" />
        <p>
          {first
            ? t("Choose a case to read it here.", "选择一个会话，在这里查看。")
            : t("Nothing to read here.", "这里没有要看的会话。")}
        </p>
        {first && (
          <a class="button" href={first} data-key="j">
            {t("Open the first", "打开第一个")} <kbd class="keys">J</kbd>
          </a>
        )}
      </div>
    </Inbox>
  );
}

/** Someone who may read only traces sees no words, and cannot search for any. */
async function showTraceable({ within, query: { phase, customer } }: Visit): Promise<Html> {
  const { rows, fault } = await within((tx) => casesAskedFor(tx, { phase, customer }));
  return (
    <Layout title={t("Cases", "会话")}>
      <Filter>
        <FilterFields names={["phase", "customer"]} staff={[]} companies={[]} />
      </Filter>
      {fault && <Alert>{fault}</Alert>}
      <div class="card">
        <CaseTable rows={rows} />
      </div>
      <Pager shown={rows.length} />
    </Layout>
  );
}
