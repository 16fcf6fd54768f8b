import type { Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { Child } from "hono/jsx";
import { z } from "zod";
import type { Right } from "../../core/merchants/tables.ts";
import { InputError } from "../../core/values/input-error.ts";
import { type Fields, may, type SiteEnv, siteLanguage, type Visit } from "./visit.ts";

export interface Submission {
  fields: Fields;
  files: File[];
}

/** Nothing returns to the page, `to` goes elsewhere, and `result` shows the page again with something beside the form. */
// biome-ignore lint/suspicious/noConfusingVoidType: an action is often just a verb, which returns void
type Outcome = void | { to: string } | { result: Child } | Response;

export interface Action {
  /** Needed as well as the page's own right. */
  right?: Right;
  run(visit: Visit, submission: Submission): Promise<Outcome>;
}

export interface Page {
  path: string;
  /** Any one of these opens it. */
  rights: readonly Right[];
  show(visit: Visit): Promise<Child | Response>;
  /** Each is posted to beneath the page's address. */
  actions?: Record<string, Action>;
}

export function found<T>(value: T | null | undefined | false): T {
  if (!value) throw new HTTPException(404);
  return value;
}

export function uuidIn(written: string | undefined): string {
  return found(z.uuid().safeParse(written).data);
}

export function mount(site: Hono<SiteEnv>, page: Page): void {
  const enter = (c: Context<SiteEnv>, right?: Right): Visit => {
    if (!may(...page.rights) || (right && !may(right))) throw new HTTPException(403);
    const id = withoutNul(c.req.param("id") ?? "");
    const query = Object.fromEntries(
      Object.entries(c.req.query()).map(([name, value]) => [name, withoutNul(value).trim() || undefined]),
    );
    return Object.assign(c.var.visit, {
      id,
      query,
      path: `/admin${page.path.replace(":id", () => encodeURIComponent(id))}`.replace(/\/$/, ""),
    });
  };
  const show = async (c: Context<SiteEnv>, visit: Visit): Promise<Response> => {
    const shown = await page.show(visit);
    return shown instanceof Response
      ? shown
      : c.html(String(await (shown as object).toString()), visit.returned?.error ? 422 : 200);
  };

  site.get(page.path, (c) => show(c, enter(c)));
  for (const [action, { right, run }] of Object.entries(page.actions ?? {})) {
    site.post(`${page.path}/${action}`, async (c) => {
      const visit = enter(c, right);
      const submission = await readSubmission(c);
      const outcome = await (async () => run(visit, submission))().catch((error: unknown) => {
        if (error instanceof InputError) return { error: error.in(siteLanguage()) };
        throw error;
      });
      if (outcome instanceof Response) return outcome;
      if (!outcome || "to" in outcome) return c.redirect(`${outcome?.to ?? visit.path}?done=1`, 303);
      visit.returned = { action, fields: submission.fields, ...outcome };
      return show(c, visit);
    });
  }
}

const withoutNul = (text: string): string => text.replaceAll("\0", "");

/** An empty field counts as absent. */
async function readSubmission(c: Context): Promise<Submission> {
  const entries = [...(await c.req.formData().catch(() => new FormData()))];
  return {
    fields: Object.fromEntries(
      entries.flatMap(([name, value]) =>
        typeof value === "string" ? [[name, withoutNul(value).replaceAll("\r\n", "\n").trim() || undefined]] : [],
      ),
    ),
    files: entries.flatMap(([, value]) => (typeof value !== "string" && value.name ? [value] : [])),
  };
}

export function download(name: string, type: string, content: string): Response {
  return new Response(content, {
    headers: {
      "content-type": `${type}; charset=utf-8`,
      "content-disposition": `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"`,
    },
  });
}
