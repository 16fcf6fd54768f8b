import type { Context } from "hono";
import { getContext } from "hono/context-storage";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { SiteEnv } from "./visit.ts";

// What a change did travels to the next page in a cookie, since a link could put any words in an address.
const COOKIE = "qinghe.said";
const KEPT_SECONDS = 30;
/** Even in Chinese, this many fit a cookie. */
const LETTERS_MAX = 300;

export function leaveWord(c: Context<SiteEnv>, said: string): void {
  setCookie(c, COOKIE, [...said].slice(0, LETTERS_MAX).join(""), {
    path: "/admin",
    maxAge: KEPT_SECONDS,
    httpOnly: true,
    sameSite: "Strict",
    secure: c.var.visit.publicUrl.startsWith("https:"),
  });
}

/** It is said once. A page that is only keeping itself fresh leaves it for the page that was asked for. */
export function takeWord(): string | undefined {
  const c = getContext<SiteEnv>();
  if (c.req.method !== "GET" || c.req.header("x-edition") !== undefined || !getCookie(c, COOKIE)) return undefined;
  return deleteCookie(c, COOKIE, { path: "/admin" });
}
