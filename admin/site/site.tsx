import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { contextStorage } from "hono/context-storage";
import { csrf } from "hono/csrf";
import { HTTPException } from "hono/http-exception";
import { languageDetector } from "hono/language";
import { secureHeaders } from "hono/secure-headers";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import { findStaff } from "../../core/merchants/staff.ts";
import { packageFile } from "../../core/platform/package-files.ts";
import { errorCode, log } from "../../core/platform/telemetry/log.ts";
import { LANGUAGES } from "../../core/values/language.ts";
import { createAuth, identityOf, recordSiteAddress } from "./auth/auth.ts";
import { signInRoutes } from "./auth/routes.tsx";
import { casePage, tracePage } from "./cases/case.tsx";
import { casesPage } from "./cases/list.tsx";
import { customerPage, slackUserPage } from "./customers/customer.tsx";
import { customersPage } from "./customers/list.tsx";
import { auditPage } from "./governance/audit.tsx";
import { operationsPage } from "./governance/operations.tsx";
import { retentionPage } from "./governance/retention.tsx";
import { staffPage } from "./governance/staff.tsx";
import { importPage, templatePage } from "./orders/import.tsx";
import { ordersPage } from "./orders/list.tsx";
import { orderPage } from "./orders/order.tsx";
import { overviewPage } from "./overview/page.tsx";
import { draftPage } from "./policies/editor.tsx";
import { policiesPage } from "./policies/list.tsx";
import { policyPage } from "./policies/policy.tsx";
import { revisionPage } from "./policies/reading.tsx";
import { reviewPage } from "./policies/review.tsx";
import { refundsPage } from "./refunds/list.tsx";
import { refundPage } from "./refunds/refund.tsx";
import { statementPage } from "./refunds/statement.ts";
import { found, mount, type Page } from "./routing.tsx";
import { settingsPage } from "./settings/page.tsx";
import { Bare } from "./ui/layout.tsx";
import { type Html, type SiteEnv, type SiteParts, t } from "./visit.ts";

export const PAGES: Page[] = [
  overviewPage,
  casesPage,
  casePage,
  tracePage,
  refundsPage,
  refundPage,
  statementPage,
  ordersPage,
  orderPage,
  importPage,
  templatePage,
  customersPage,
  customerPage,
  slackUserPage,
  policiesPage,
  policyPage,
  revisionPage,
  draftPage,
  reviewPage,
  retentionPage,
  staffPage,
  settingsPage,
  auditPage,
  operationsPage,
];

/** Room for a 20 MB order file that comes back in base64 after its preview. */
const BODY_BYTES_MAX = 28 * 1024 * 1024;

/** Everything under /admin. The site runs no script at all. */
export async function adminSite(parts: SiteParts): Promise<Hono<SiteEnv>> {
  const { store, publicUrl, slack } = parts;
  const auth = createAuth(store, publicUrl, slack);
  await recordSiteAddress(store, publicUrl);
  const none = ["'none'"];
  const self = ["'self'"];

  const site = new Hono<SiteEnv>()
    .use(contextStorage())
    .use(
      secureHeaders({
        referrerPolicy: "same-origin",
        contentSecurityPolicy: {
          defaultSrc: none,
          styleSrc: self,
          imgSrc: self,
          formAction: self,
          baseUri: none,
          frameAncestors: none,
        },
      }),
    )
    .get(
      "/assets/*",
      serveStatic({
        root: packageFile("admin/site/assets"),
        rewriteRequestPath: (path) => path.replace("/admin/assets", ""),
      }),
    )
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
    .use(async (c, next) => {
      const session = await auth.api.getSession({ headers: c.req.raw.headers });
      const identity = session && identityOf(session.user);
      // Rights are read afresh for every request, so a change holds at once.
      const [merchant, member] = identity
        ? await store.within(
            identity.merchantId,
            async (tx) => [await currentMerchant(tx), await findStaff(tx, identity.slackId)] as const,
          )
        : [];
      if (!merchant || !member) return c.redirect("/admin/sign-in", 303);
      c.set("visit", {
        ...parts,
        merchant,
        member,
        actor: `staff:${member.slackId}`,
        path: "/admin",
        id: "",
        query: {},
        within: (work) => store.within(merchant.id, work),
      });
      await next();
      c.header("cache-control", "no-store");
    });

  for (const page of PAGES) mount(site, page);
  site.all("*", () => found<Response>(null));
  return site.onError((error, c) => {
    const status = error instanceof HTTPException ? error.status : 500;
    if (status === 500) log.error({ route: c.req.routePath, code: errorCode(error) }, "page failed");
    return c.html(<Trouble status={status} />, status);
  });
}

function Trouble({ status }: { status: number }): Html {
  const causes: Record<number, string> = {
    403: t("You don't have the right to do that. An admin can grant it.", "您没有这项权限，可请管理员授予。"),
    404: t(
      "There is nothing here. It may have been erased, or have passed its retention period.",
      "这里没有内容。它可能已被删除，或已超过保存期限。",
    ),
    413: t(
      "That upload is too large. The limit is 5 MB for a policy and 20 MB for orders.",
      "上传的文件过大。政策文件上限为 5 MB，订单文件上限为 20 MB。",
    ),
  };
  return (
    <Bare title={t("That did not work", "操作没有成功")}>
      <p>{causes[status] ?? t("Something went wrong on our side. Please try again.", "我们这边出了问题，请重试。")}</p>
      <p>
        <a href="/admin">{t("Back to the overview", "返回概览")}</a>
      </p>
    </Bare>
  );
}
