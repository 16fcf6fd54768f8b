import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { contextStorage } from "hono/context-storage";
import { csrf } from "hono/csrf";
import { languageDetector } from "hono/language";
import { secureHeaders } from "hono/secure-headers";
import { assistantOf } from "../../core/agent/choice.ts";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import { findStaff } from "../../core/merchants/staff.ts";
import { recordSiteAddress } from "../../core/platform/db/site-address.ts";
import { countWaiting } from "../../core/reports/counts.ts";
import { LANGUAGES } from "../../core/values/language.ts";
import { actionPage, refundPage } from "./actions/action.tsx";
import { actionsPage, refundsPage } from "./actions/list.tsx";
import { statementPage } from "./actions/statement.tsx";
import { assets, TURBO_STYLE } from "./assets.ts";
import { createAuth, identityOf } from "./auth/auth.ts";
import { signInRoutes } from "./auth/routes.tsx";
import { rememberWantedPage, takeWantedPage } from "./auth/way-back.ts";
import { casePage } from "./cases/case/page.tsx";
import { newOrderPage } from "./cases/new-order.tsx";
import { casesPage } from "./cases/queue.tsx";
import { savedRepliesPage } from "./cases/saved-replies.tsx";
import { tracePage } from "./cases/trace.tsx";
import { companyPage } from "./companies/company.tsx";
import { connectPage } from "./companies/connect.tsx";
import { companiesPage } from "./companies/list.tsx";
import { noticesPage } from "./companies/notices.tsx";
import { customerPage, slackUserPage } from "./customers/customer.tsx";
import { customersPage } from "./customers/list.tsx";
import { dataRequestsPage } from "./customers/requests.tsx";
import { filePage } from "./files.tsx";
import { auditPage } from "./governance/audit/page.tsx";
import { operationsPage } from "./governance/operations.tsx";
import { retentionPage } from "./governance/retention.tsx";
import { staffPage } from "./governance/staff.tsx";
import { cataloguePage, catalogueTemplatePage } from "./orders/catalogue.tsx";
import { importPage, templatePage } from "./orders/import.tsx";
import { ordersPage } from "./orders/list.tsx";
import { orderPage } from "./orders/order.tsx";
import { returnsPage } from "./orders/returns.tsx";
import { overviewPage } from "./overview/page.tsx";
import { draftPage } from "./policies/drafts/editor.tsx";
import { reviewPage } from "./policies/drafts/review.tsx";
import { policiesPage } from "./policies/list.tsx";
import { policyPage } from "./policies/policy.tsx";
import { revisionPage } from "./policies/reading.tsx";
import { lookUpPage } from "./policies/search.tsx";
import { proceduresPage } from "./procedures/list.tsx";
import { procedurePage } from "./procedures/procedure.tsx";
import { answersPage, scenariosPage } from "./reports/answers.tsx";
import { reportCasesPage } from "./reports/cases.tsx";
import { reportPage } from "./reports/page.tsx";
import { found, mount, type Page } from "./routing.tsx";
import { searchPage } from "./search/page.tsx";
import { apiKeysPage } from "./settings/api-keys.tsx";
import { channelsPage } from "./settings/channels.tsx";
import { settingsPage } from "./settings/general.tsx";
import { hoursPage } from "./settings/hours.tsx";
import { limitsPage } from "./settings/limits.tsx";
import { paymentsPage } from "./settings/payments.tsx";
import { routingPage } from "./settings/routes.tsx";
import { shopifyPage } from "./settings/shopify.tsx";
import { targetsPage } from "./settings/targets.tsx";
import { webhooksPage } from "./settings/webhooks.tsx";
import { SET_UP_PAGES } from "./setup/pages.tsx";
import { setUpLinkRoutes } from "./setup/start.tsx";
import { MARK, readSubmission } from "./submission.ts";
import { SignInAgain, showTrouble } from "./trouble.tsx";
import type { SiteEnv, SiteParts } from "./visit.ts";

export const PAGES: Page[] = [
  overviewPage,
  searchPage,
  reportPage,
  reportCasesPage,
  answersPage,
  scenariosPage,
  casesPage,
  casePage,
  tracePage,
  filePage,
  newOrderPage,
  savedRepliesPage,
  actionsPage,
  actionPage,
  refundsPage,
  refundPage,
  statementPage,
  ordersPage,
  orderPage,
  returnsPage,
  cataloguePage,
  catalogueTemplatePage,
  importPage,
  templatePage,
  customersPage,
  companiesPage,
  companyPage,
  connectPage,
  noticesPage,
  customerPage,
  slackUserPage,
  dataRequestsPage,
  policiesPage,
  lookUpPage,
  policyPage,
  revisionPage,
  draftPage,
  reviewPage,
  proceduresPage,
  procedurePage,
  retentionPage,
  staffPage,
  settingsPage,
  channelsPage,
  hoursPage,
  targetsPage,
  routingPage,
  limitsPage,
  paymentsPage,
  apiKeysPage,
  shopifyPage,
  webhooksPage,
  auditPage,
  operationsPage,
  ...SET_UP_PAGES,
];

/** Room for a 20 MB order file that comes back in base64 after its preview. */
const BODY_BYTES_MAX = 28 * 1024 * 1024;

/** Everything under /admin. Its scripts are a comfort: every page works without them. */
export async function adminSite(parts: SiteParts): Promise<Hono<SiteEnv>> {
  const { store, publicUrl, slack } = parts;
  const auth = createAuth(store, publicUrl, slack);
  await recordSiteAddress(store.db, publicUrl);
  const none = ["'none'"];
  const self = ["'self'"];

  const site = new Hono<SiteEnv>()
    .use(contextStorage())
    .use(
      secureHeaders({
        referrerPolicy: "same-origin",
        contentSecurityPolicy: {
          defaultSrc: none,
          scriptSrc: self,
          styleSrc: [...self, TURBO_STYLE],
          fontSrc: self,
          imgSrc: self,
          connectSrc: self,
          formAction: self,
          baseUri: none,
          frameAncestors: none,
        },
      }),
    )
    .route("/assets", assets)
    .use(
      languageDetector({
        supportedLanguages: [...LANGUAGES],
        fallbackLanguage: "en",
        cookieOptions: { sameSite: "Lax", secure: publicUrl.startsWith("https:") },
      }),
    )
    .use(csrf({ origin: publicUrl }))
    .use(bodyLimit({ maxSize: BODY_BYTES_MAX }))
    .route("/", signInRoutes(auth, slack !== undefined))
    .route("/", setUpLinkRoutes(store, auth, publicUrl))
    .use(async (c, next) => {
      const session = await auth.api.getSession({ headers: c.req.raw.headers });
      const identity = session && identityOf(session.user);
      // Rights are read afresh for every request, so a change holds at once.
      const [merchant, member, waiting, assistant] = identity
        ? await store.within(identity.merchantId, (tx) =>
            Promise.all([
              currentMerchant(tx),
              findStaff(tx, identity.slackId),
              countWaiting(tx),
              assistantOf(tx, parts.assistants),
            ]),
          )
        : [];
      c.header("cache-control", "no-store");
      if (!merchant || !member || !waiting || !assistant) {
        rememberWantedPage(c, publicUrl);
        const submission = await readSubmission(c);
        if (!submission.marks[MARK.once]) return c.redirect("/admin/sign-in", 303);
        return c.html(<SignInAgain to={new URL(c.req.url).pathname} submission={submission} />, 401);
      }
      const wanted = takeWantedPage(c);
      if (wanted) return c.redirect(wanted, 303);
      c.set("visit", {
        ...parts,
        merchant,
        member,
        waiting,
        assistant,
        actor: `staff:${member.slackId}`,
        path: "/admin",
        addressOfForm: (action) => `/admin/${action}`,
        id: "",
        query: {},
        within: (work) => store.within(merchant.id, work),
      });
      await next();
      c.header("cache-control", "no-store");
    });

  for (const page of PAGES) mount(site, page);
  site.all("*", () => found<Response>(null));
  return site.onError(showTrouble);
}
