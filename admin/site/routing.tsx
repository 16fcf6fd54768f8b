import type { Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { Child } from "hono/jsx";
import { z } from "zod";
import type { Right } from "../../core/merchants/tables.ts";
import { InputError } from "../../core/values/input-error.ts";
import { onceOnly, REPEATED } from "./once.ts";
import { leaveWord } from "./said.ts";
import { conflictIn, editsSavedValues } from "./stale.ts";
import { MARK, readSubmission, type Submission, withoutNul } from "./submission.ts";
import {
  type Fields,
  requireRight,
  type SavedField,
  type SiteEnv,
  siteLanguage,
  t,
  type Visit,
  withQuery,
} from "./visit.ts";

export interface Done {
  /** What the change did, in the visitor's language. */
  said: string;
  to?: string;
}

/** How a change ends: it says what it did, back on its page or at the address `to`. */
export function done(english: string, chinese: string, to?: string): Done {
  return { said: t(english, chinese), to };
}

/**
 * An action cannot return nothing, so no change passes in silence. `result` shows the page again with something beside
 * the form, and with any fields that the action has `filledIn`.
 */
type Outcome = Done | { result: Child; filledIn?: Fields } | Response;

export interface FormHandler {
  /** Needed as well as the page's own right. Of several, any one will do. */
  right?: Right | Right[];
  /** A preview or a download, which may be asked for again. Any other form is acted on once. */
  harmless?: boolean;
  /** The page that it is posted beneath, if not its own. */
  under?: string;
  run(visit: Visit, submission: Submission): Promise<Outcome>;
}

export interface Page {
  path: string;
  /** Any one of these opens it. */
  rights: readonly Right[];
  show(visit: Visit): Promise<Child | Response>;
  /** Each is posted to beneath the page's address. */
  actions?: Record<string, FormHandler>;
}

/** For a page that was split from another, so that its forms keep their addresses. */
export function postedUnder(under: string, actions: Record<string, FormHandler>): Record<string, FormHandler> {
  return Object.fromEntries(Object.entries(actions).map(([name, action]) => [name, { ...action, under }]));
}

export function found<T>(value: T | null | undefined | false): T {
  if (!value) throw new HTTPException(404);
  return value;
}

export function uuidIn(written: string | undefined): string {
  return found(z.uuid().safeParse(written).data);
}

export function mount(site: Hono<SiteEnv>, page: Page): void {
  site.get(page.path, (c) => {
    const visit = enter(c, page);
    requireRight(...page.rights);
    return show(c, page, visit);
  });
  for (const [name, action] of Object.entries(page.actions ?? {}))
    site.post(`${action.under ?? page.path}/${name}`, handlerOf(page, name, action));
}

function enter(c: Context<SiteEnv>, page: Page): Visit {
  const id = withoutNul(c.req.param("id") ?? "");
  const query = Object.fromEntries(
    Object.entries(c.req.query()).map(([name, value]) => [name, withoutNul(value).trim() || undefined]),
  );
  const path = `/admin${page.path.replace(":id", () => encodeURIComponent(id))}`.replace(/\/$/, "");
  const addressOfForm = (name: string): string => {
    const under = page.actions?.[name]?.under;
    return `${under ? `/admin${under}` : path}/${name}`;
  };
  return Object.assign(c.var.visit, { id, query, path, addressOfForm });
}

async function draw(page: Page, visit: Visit): Promise<string | Response> {
  const shown = await page.show(visit);
  return shown instanceof Response ? shown : String(await (shown as object).toString());
}

async function show(c: Context<SiteEnv>, page: Page, visit: Visit): Promise<Response> {
  const drawn = await draw(page, visit);
  // Turbo draws a form's answer in place only when it is not a 200.
  const isSentBack = visit.returned && (visit.returned.error || c.req.header("x-turbo-request-id"));
  return drawn instanceof Response ? drawn : c.html(drawn, isSentBack ? 422 : 200);
}

async function savedIn(page: Page, visit: Visit, action: string, { about }: Fields): Promise<SavedField[]> {
  const saved: SavedField[] = [];
  visit.survey = { action, about, saved };
  await draw(page, visit);
  visit.survey = undefined;
  return saved;
}

function handlerOf(page: Page, name: string, action: FormHandler): (c: Context<SiteEnv>) => Promise<Response> {
  const once = onceOnly<Outcome>();
  return async (c) => {
    const visit = enter(c, page);
    const submission = await readSubmission(c);
    visit.submission = submission;
    requireRight(...page.rights);
    if (action.right) requireRight(...[action.right].flat());

    let { fields } = submission;
    const sendBack = (back: { error?: InputError; result?: Child; filledIn?: Fields }): Promise<Response> => {
      const { error, result, filledIn } = back;
      visit.returned = {
        action: name,
        fields: { ...fields, ...filledIn },
        isFilledIn: filledIn !== undefined,
        result,
        error: error?.in(siteLanguage()),
        faults: [...(error?.parts ?? [])],
      };
      return show(c, page, visit);
    };
    const act = async (): Promise<Outcome> => {
      const conflict = editsSavedValues(submission) && conflictIn(submission, await savedIn(page, visit, name, fields));
      if (!conflict) return action.run(visit, submission);
      fields = conflict.fields;
      throw conflict.error;
    };
    if (submission.marks[MARK.show]) return sendBack({});

    const outcome = await (action.harmless ? act() : once(visit, submission, act)).catch((error: unknown) => {
      if (error instanceof InputError) return { error };
      throw error;
    });
    const finish = ({ said, to }: Done): Response => {
      leaveWord(c, said);
      return c.redirect(to ?? withQuery(visit.path, visit.query), 303);
    };
    if (outcome === REPEATED)
      return finish(done("That was already sent, so nothing was done again.", "这个表单已经提交过，没有重复执行。"));
    if (outcome instanceof Response) return outcome.clone();
    if ("said" in outcome) return finish(outcome);
    return sendBack(outcome);
  };
}

export function seeOther(location: string): Response {
  return new Response(null, { status: 303, headers: { location } });
}

export function download(name: string, type: string, content: string): Response {
  return new Response(content, {
    headers: {
      "content-type": `${type}; charset=utf-8`,
      "content-disposition": `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"`,
    },
  });
}
