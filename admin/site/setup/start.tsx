import { type Context, Hono } from "hono";
import { createMerchant } from "../../../core/merchants/merchants.ts";
import { addFirstAdmin, markStep } from "../../../core/merchants/set-up.ts";
import { FIRST_ADMIN } from "../../../core/merchants/staff.ts";
import type { Store } from "../../../core/platform/db/store.ts";
import { timeZoneSchema } from "../../../core/values/dates.ts";
import { type Auth, issueSignInLink, spendSignInLink } from "../auth/auth.ts";
import { isSetUpLinkGood, SET_UP_LINK_PATH, spendSetUpLinks } from "../auth/set-up-link.ts";
import { Bare } from "../ui/layout.tsx";
import { siteLanguage, t, withQuery } from "../visit.ts";

const FIRST_MERCHANT = "shop";

/** As with a sign-in link, opening it spends nothing. Its button makes the merchant and signs its first admin in. */
export function setUpLinkRoutes(store: Store, auth: Auth, publicUrl: string): Hono {
  return new Hono()
    .get("/setup/start", async (c) => {
      const token = c.req.query("token") ?? "";
      c.header("cache-control", "no-store");
      if (!(await isSetUpLinkGood(store, token))) return refuse(c);
      return c.html(
        <Bare title={t("Welcome", "欢迎使用")} here={{ path: SET_UP_LINK_PATH, query: { token } }}>
          <p>
            {t(
              "Qinghe answers your customers in Slack, from your own policies and orders. A few short steps set it up. You can skip any of them and come back.",
              "青禾依据您自己的政策和订单，在 Slack 中回答客户。几个简短的步骤就能设置好，每一步都可以先跳过，以后再来。",
            )}
          </p>
          <p class="soft">
            {t(
              "This link works once, and makes whoever uses it the first admin.",
              "此链接只能使用一次，使用它的人将成为首位管理员。",
            )}
          </p>
          <form method="post" action={withQuery(SET_UP_LINK_PATH, { token })}>
            <button type="submit" class="primary">
              {t("Start setting up", "开始设置")}
            </button>
          </form>
        </Bare>,
      );
    })
    .post("/setup/start", async (c) => {
      const isFirst = (await isSetUpLinkGood(store, c.req.query("token") ?? "")) && (await begin(store));
      if (!isFirst) return refuse(c);
      const link = await issueSignInLink(store, { merchantId: FIRST_MERCHANT, slackId: FIRST_ADMIN }, publicUrl);
      return spendSignInLink(auth, c.req.raw, new URL(link).searchParams.get("token"), "/admin/setup/business");
    });
}

/** The details are guesses, which the first step shows to be put right. */
function begin(store: Store): Promise<boolean> {
  const details = {
    name: t("My business", "我的企业"),
    currency: t("USD", "CNY"),
    timeZone: timeZoneSchema.catch("UTC").parse(new Intl.DateTimeFormat().resolvedOptions().timeZone),
    language: siteLanguage(),
  };
  return store.within(FIRST_MERCHANT, async (tx) => {
    if (!(await spendSetUpLinks(tx))) return false;
    await createMerchant(tx, `staff:${FIRST_ADMIN}`, details);
    await addFirstAdmin(tx, `staff:${FIRST_ADMIN}`);
    await markStep(tx, "start", "done");
    return true;
  });
}

function refuse(c: Context): Response | Promise<Response> {
  return c.html(
    <Bare title={t("This link no longer works", "此链接已失效")} here={{ path: SET_UP_LINK_PATH }}>
      <p>
        {t(
          "It has been used, or was not copied whole. If you used it in this browser, carry on where you left off.",
          "它已经用过，或者没有复制完整。如果您是在这个浏览器里使用的，可以接着设置。",
        )}
      </p>
      <p>
        <a class="button primary" href="/admin/setup">
          {t("Carry on setting up", "继续设置")}
        </a>
      </p>
    </Bare>,
    403,
  );
}
