import { getContext } from "hono/context-storage";
import { HTTPException } from "hono/http-exception";
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Assistant } from "../../core/agent/assistant.ts";
import type { AssistantChoice } from "../../core/agent/choice.ts";
import type { ConnectListing } from "../../core/cases/news/connecting.ts";
import type { Providers } from "../../core/connectors/provider.ts";
import type { Actor } from "../../core/merchants/audit.ts";
import type { Merchant } from "../../core/merchants/merchants.ts";
import type { ChannelFacts } from "../../core/merchants/new-channel.ts";
import type { StaffMember } from "../../core/merchants/staff.ts";
import type { Right } from "../../core/merchants/tables.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import type { Waiting } from "../../core/reports/counts.ts";
import type { InputProblem } from "../../core/values/faults.ts";
import type { Language } from "../../core/values/language.ts";
import type { SlackSignIn } from "./auth/auth.ts";
import type { SlackAccess } from "./setup/slack-access.ts";
import type { Submission } from "./submission.ts";

export interface SiteParts {
  store: Store;
  assistants: AssistantChoice;
  slackAccess: SlackAccess;
  providers: Providers;
  publicUrl: string;
  slack?: SlackSignIn;
  webhookNetworks?: string[];
  /** A stand-in for Shopify. */
  shopifyUrl?: string;
  listConnectChannels(merchantId: string, skip: Set<string>): Promise<ConnectListing>;
  lookUpChannel(merchantId: string, id: string): Promise<ChannelFacts | null>;
}

export type Fields = Record<string, string | undefined>;

/** A form that came back: what was typed, with its fault, its result or, after a language switch, neither. */
export interface Returned {
  action: string;
  fields: Fields;
  error?: string;
  result?: Child;
  /** The action wrote into the fields, and that is as unsaved as typing. */
  isFilledIn?: boolean;
  /** The parts of the error that are still to be shown. Each field takes its own as it is drawn. */
  faults: InputProblem[];
  /** Whether the page still has this form. */
  isDrawn?: boolean;
}

export interface SavedField {
  name: string;
  value: string;
  /** The value as a person reads it. */
  words: string;
}

/** One request by a member of staff. */
export interface Visit extends SiteParts {
  merchant: Merchant;
  /** The one that answers for this merchant. */
  assistant: Assistant;
  member: StaffMember;
  actor: Actor;
  /** What the sidebar counts. */
  waiting: Waiting;
  /** The page's own address. */
  path: string;
  addressOfForm(action: string): string;
  /** The `:id` in that address. */
  id: string;
  query: Fields;
  submission?: Submission;
  returned?: Returned;
  /** While this is set, the page is drawn only to learn what one of its forms has saved. */
  survey?: { action: string; about: string | undefined; saved: SavedField[] };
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

/** A label that something follows. Chinese has its own colon, and no space after it. */
export function withColon(label: string): string {
  return t(`${label}: `, `${label}：`);
}

export function may(...anyOf: Right[]): boolean {
  return anyOf.some((right) => currentVisit().member.rights.includes(right));
}

export class MissingRight extends HTTPException {
  readonly rights: readonly Right[];

  constructor(rights: readonly Right[]) {
    super(403);
    this.rights = rights;
  }
}

/** Without one of these, the person is told which right they lack and who can grant it. */
export function requireRight(...anyOf: Right[]): void {
  if (!may(...anyOf)) throw new MissingRight(anyOf);
}

export function addressOf(section: string, id: string, rest: string = ""): string {
  return `/admin/${section}/${encodeURIComponent(id)}${rest}`;
}

export type Html = JSX.Element;

export function withQuery(path: string, query: Fields): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}
