import { looseEndWords } from "../../../../core/wording/staff/loose-ends.ts";
import { SearchTotal } from "../../search/parts.tsx";
import { Form } from "../../ui/forms.tsx";
import { Icon } from "../../ui/icons.tsx";
import { Alert, Pager } from "../../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t } from "../../visit.ts";
import { IconLink, withKey } from "../menu.tsx";
import { Verbs } from "../verbs.tsx";
import { isNarrowed, listAddress, rowAddress, viewShown } from "./addresses.ts";
import { Filters, FiltersInUse, Search } from "./filters.tsx";
import type { Listing } from "./listing.ts";
import { Row } from "./row.tsx";
import { Views, wordsOf } from "./views.tsx";

export function CaseList(listing: Listing): Html {
  const { rows, found, fault, counts, staff, nameOf } = listing;
  const view = viewShown();
  const isBesideCase = Boolean(currentVisit().id);
  const Heading = isBesideCase ? "h2" : "h1";
  // Beside a case, `change` is that case's own.
  const action = isBesideCase ? "change-ticked" : "change";
  const keys = t("Keyboard shortcuts", "键盘快捷键");
  return (
    <section class="case-list" aria-label={t("List of cases", "会话列表")} data-list={listAddress()}>
      <header class="pane-bar">
        <Heading class="one-line">{wordsOf(view).name}</Heading>
        <button type="button" class="ghost keys" popovertarget="shortcuts" title={withKey(keys, "?")} data-key="?">
          <Icon name="keyboard" /> <span class="unseen">{keys}</span>
        </button>
        <IconLink icon="saved" label={t("Saved replies", "常用回复")} href="/admin/saved-replies" />
        <Filters {...listing} />
      </header>
      <div class="list-tools">
        <Search />
        <Views counts={counts} />
        <FiltersInUse {...listing} />
        {found && <SearchTotal of={found} />}
        {fault && <Alert>{fault}</Alert>}
        {view === "loose" && <small>{looseEndWords[siteLanguage()].about}</small>}
      </div>
      <Form action={action} keepsQuery>
        <div class="ticked">
          <label class="check">
            <input type="checkbox" data-all data-passing />
            <span data-ticked={t("# selected", "已选 # 个")}>{t("Select all", "全选")}</span>
          </label>
          <Verbs action={action} cases={rows} staff={staff} />
        </div>
        <div class="rows" data-live="cases">
          <ul class="cases">
            {rows.map((row, place) => (
              <Row row={row} href={rowAddress(rows, place)} holder={row.claimedBy && nameOf(row.claimedBy)} />
            ))}
          </ul>
          {rows.length === 0 && (
            <p class="empty">{isNarrowed() ? t("No case matches.", "没有符合条件的会话。") : wordsOf(view).empty}</p>
          )}
          <Pager shown={rows.length} to={(page) => listAddress({ page })} />
        </div>
      </Form>
    </section>
  );
}
