import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { getCookie } from "hono/cookie";
import type { Workspace } from "./workspace.ts";

/** Says who is "signed in to Slack" in this browser. */
export const VISITOR_COOKIE = "simulated_slack_user";

/** Sign in with Slack, for one registered client. */
export function openId(workspace: Workspace, client: { id: string; secret: string; redirectUri: string }): Hono {
  const codes = new Map<string, string>();
  const tokens = new Map<string, string>();
  return new Hono()
    .get("/openid/connect/authorize", (c) => {
      const { client_id, redirect_uri, response_type, scope, state = "" } = c.req.query();
      const user = getCookie(c, VISITOR_COOKIE);
      const isValid =
        client_id === client.id &&
        redirect_uri === client.redirectUri &&
        response_type === "code" &&
        scope?.split(" ").includes("openid");
      if (!isValid) return c.text("The client, redirect address or scope is wrong.", 400);
      if (!user)
        return c.text(
          "Nobody is signed in to the simulated Slack. Open /demo, pick a member of staff and press “Admin site”.",
          401,
        );
      const code = randomUUID();
      codes.set(code, user);
      return c.redirect(`${redirect_uri}?${new URLSearchParams({ code, state })}`);
    })
    .post("/api/openid.connect.token", async (c) => {
      const { client_id, client_secret, redirect_uri, code } = await c.req.parseBody();
      const user = codes.get(String(code));
      codes.delete(String(code));
      if (client_id !== client.id || client_secret !== client.secret)
        return c.json({ ok: false, error: "bad_client_secret" });
      if (!user || redirect_uri !== client.redirectUri) return c.json({ ok: false, error: "invalid_code" });
      const access_token = `xoxp-${randomUUID()}`;
      tokens.set(access_token, user);
      return c.json({ ok: true, access_token, token_type: "Bearer" });
    })
    .all("/api/openid.connect.userInfo", (c) => {
      const id = tokens.get(c.req.header("authorization")?.replace(/^Bearer /, "") ?? "");
      if (!id) return c.json({ ok: false, error: "invalid_auth" });
      const { name, team_id } = workspace.user(id);
      return c.json({ ok: true, sub: id, name, "https://slack.com/user_id": id, "https://slack.com/team_id": team_id });
    });
}
