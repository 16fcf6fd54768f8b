import { RIGHTS } from "../../../core/merchants/tables.ts";
import { revisionsForStaff } from "../../../core/policies/revisions/in-force.ts";
import { type Hit, searchPolicies } from "../../../core/policies/search/search.ts";
import type { Page } from "../routing.tsx";
import { Field, Filter } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { LinkTo } from "../ui/parts.tsx";
import { type Html, may, siteLanguage, t } from "../visit.ts";
import { revisionLabel } from "./names.ts";
import { StaffOnlyBadge } from "./reading.tsx";

const HITS_SHOWN = 8;

export const lookUpPage: Page = {
  path: "/look-up",
  rights: RIGHTS,
  async show({ within, store, merchant: { timeZone }, query: { find: text } }) {
    const query = { limit: HITS_SHOWN, timeZone, language: siteLanguage() };
    const hits = text ? await searchPolicies(await within(revisionsForStaff), { ...query, text }, store) : undefined;
    return (
      <Layout
        title={t("Look up policy", "查政策")}
        lead={t(
          "Everything in force today, with what is for staff only.",
          "检索今天生效的全部政策，包括仅限员工的内容。",
        )}
      >
        <div class="card stack">
          <Filter>
            <Field name="find" label={t("A question, or a few words", "问题或关键词")} />
          </Filter>
          {hits?.length === 0 && <p class="empty">{t("Nothing found. Try other words.", "没有找到，请换个说法。")}</p>}
          {hits?.map((hit) => (
            <Found hit={hit} />
          ))}
        </div>
      </Layout>
    );
  },
};

function Found({ hit: { policy, revision, title, heading, text, language, staffOnly } }: { hit: Hit }): Html {
  return (
    <article class="ruled stack tight">
      <h2>
        <span lang={language}>{heading || title}</span> {staffOnly && <StaffOnlyBadge />}
      </h2>
      <p class="prose" lang={language}>
        {text}
      </p>
      <p class="soft">
        {may("edit_policy") ? (
          <LinkTo section="policies" id={policy}>
            {title}
          </LinkTo>
        ) : (
          title
        )}{" "}
        · {revisionLabel({ number: revision })}
      </p>
    </article>
  );
}
