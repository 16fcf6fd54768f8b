import { getContext } from "hono/context-storage";
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Assistant } from "../../core/agent/assistant.ts";
import type { Providers } from "../../core/connectors/provider.ts";
import type { Actor } from "../../core/merchants/audit.ts";
import type { Merchant } from "../../core/merchants/merchants.ts";
import type { StaffMember } from "../../core/merchants/staff.ts";
import type { Right } from "../../core/merchants/tables.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import type { Language } from "../../core/values/language.ts";
import type { SlackSignIn } from "./auth/auth.ts";

export interface SiteParts {
  store: Store;
  assistant: Assistant;
  providers: Providers;
  publicUrl: string;
  slack?: SlackSignIn;
}

export type Fields = Record<string, string | undefined>;

/** One request by a member of staff. */
export interface Visit extends SiteParts {
  merchant: Merchant;
  member: StaffMember;
  actor: Actor;
  /** The page's own address, which its forms post beneath. */
  path: string;
  /** The `:id` in that address. */
  id: string;
  query: Fields;
  /** A form that came back: what was typed, and its fault or its result. */
  returned?: { action: string; fields: Fields; error?: string; result?: Child };
  within<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
}

export interface SiteEnv {
  Variables: { language: Language; visit: Visit };
}

export function currentVisit(): Visit {
  return getContext<SiteEnv>().var.visit;
}

export function siteLanguage(): Language {
  return getContext<SiteEnv>().var.language;
}

/** The site's words stand where they are used, in both languages. */
export function t(english: string, chinese: string): string {
  return siteLanguage() === "zh" ? chinese : english;
}

export function may(...anyOf: Right[]): boolean {
  return anyOf.some((right) => currentVisit().member.rights.includes(right));
}

export function addressOf(section: string, id: string, rest: string = ""): string {
  return `/admin/${section}/${encodeURIComponent(id)}${rest}`;
}

export type Html = JSX.Element;

export function withQuery(path: string, query: Fields): string {
  return `${path}?${new URLSearchParams(Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined))}`;
}
