import { Hono } from "hono";
import { Bare } from "../ui/layout.tsx";
import { Alert } from "../ui/parts.tsx";
import { type Html, t, withQuery } from "../visit.ts";
import { AFTER_SIGN_IN, type Auth, SIGN_IN_LINK_PATH, spendSignInLink } from "./auth.ts";

/** Previews and mail scanners open a link before its owner does, so opening it spends nothing. */
function ConfirmSignIn({ token }: { token: string | undefined }): Html {
  return (
    <Bare title={t("Sign in", "登录")} here={{ path: SIGN_IN_LINK_PATH, query: { token } }}>
      <p>
        {t(
          "This link signs you in once. Go on only if you asked for it.",
          "此链接只能登录一次。请确认这是您本人申请的链接。",
        )}
      </p>
      <form method="post" action={withQuery(SIGN_IN_LINK_PATH, { token })}>
        <button type="submit" class="primary">
          {t("Sign in", "登录")}
        </button>
      </form>
    </Bare>
  );
}

export function signInRoutes(auth: Auth, hasSlack: boolean): Hono {
  return (
    new Hono()
      .get("/sign-in", (c) =>
        c.html(
          <Bare title={t("Sign in", "登录")}>
            {c.req.query("error") && (
              <Alert>
                {t(
                  "That did not sign you in. A link works once, for 15 minutes, and only people on the staff list can sign in.",
                  "登录没有成功。链接只能在 15 分钟内使用一次，且只有员工名单中的人可以登录。",
                )}
              </Alert>
            )}
            {hasSlack && (
              <p>
                <a class="button primary" href="/admin/sign-in/slack">
                  {t("Sign in with Slack", "使用 Slack 登录")}
                </a>
              </p>
            )}
            <p>
              {t(
                "In Slack, open the Qinghe app, go to its Home tab and press “Sign in to the site”.",
                "请在 Slack 中打开青禾应用，进入“主页”，点“登录管理后台”。",
              )}
            </p>
            <p class="soft">
              {t(
                "Not set up yet? Start Qinghe again, and open the link that it prints. Whoever runs it can also print a link for you:",
                "还没有完成设置？请重新启动青禾，打开它显示的链接。运行青禾的同事也可以为您生成登录链接：",
              )}
            </p>
            <code>qinghe login --merchant ID --user SLACK_ID</code>
          </Bare>,
        ),
      )
      .get("/sign-in/slack", async (c) => {
        if (!hasSlack) return c.redirect("/admin/sign-in");
        const { headers, response } = await auth.api.signInSocial({
          body: { provider: "slack", ...AFTER_SIGN_IN },
          headers: c.req.raw.headers,
          returnHeaders: true,
        });
        for (const cookie of headers.getSetCookie()) c.header("set-cookie", cookie, { append: true });
        return c.redirect(response.url ?? "/admin/sign-in");
      })
      // Only these two of better-auth's many endpoints can be reached.
      .get("/auth/callback/slack", (c) => auth.handler(c.req.raw))
      .post("/auth/magic-link/verify", (c) => spendSignInLink(auth, c.req.raw, c.req.query("token")))
      .get("/auth/magic-link/verify", (c) =>
        c.html(<ConfirmSignIn token={c.req.query("token")} />, 200, { "cache-control": "no-store" }),
      )
      .post("/sign-out", async (c) => {
        await auth.api.signOut({ headers: c.req.raw.headers });
        return c.redirect("/admin/sign-in", 303);
      })
  );
}
