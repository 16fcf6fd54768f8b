import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";

const COOKIE = "qinghe.wanted";
const KEPT_SECONDS = 15 * 60;

/** Someone who follows a link from Slack while signed out gets to that page, once they have signed in. */
export function rememberWantedPage(c: Context, publicUrl: string, path: string = new URL(c.req.url).pathname): void {
  if (c.req.method !== "GET" || path === "/admin") return;
  setCookie(c, COOKIE, path, {
    path: "/admin",
    maxAge: KEPT_SECONDS,
    httpOnly: true,
    sameSite: "Lax",
    secure: publicUrl.startsWith("https:"),
  });
}

/** Signing in leads to the overview, which passes the person on. */
export function takeWantedPage(c: Context): string | undefined {
  if (c.req.path !== "/admin" || !getCookie(c, COOKIE)) return undefined;
  return deleteCookie(c, COOKIE, { path: "/admin" })?.match(/^\/admin\/[!-~]+$/)?.[0];
}
