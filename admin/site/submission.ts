import type { Context } from "hono";
import type { Fields } from "./visit.ts";

/** What a form says about itself, beside what was typed. A program that posts to the site may leave it all out. */
export const MARK = {
  /** Differs each time that the form is drawn. */
  once: "_once",
  /** Asks for the form back as it was typed, with nothing done. */
  show: "_show",
  /** These three are followed by a field's name. */
  label: "_label.",
  seen: "_seen.",
  secret: "_secret.",
} as const;

export interface Submission {
  fields: Fields;
  files: File[];
  marks: Fields;
}

export const withoutNul = (text: string): string => text.replaceAll("\0", "");

export const asSubmitted = (text: string): string => withoutNul(text).replaceAll("\r\n", "\n").trim();

/** An empty field counts as absent. */
export async function readSubmission(c: Context): Promise<Submission> {
  const entries = [...(await c.req.formData().catch(() => new FormData()))];
  const texts = entries.flatMap(([name, value]) =>
    typeof value === "string" ? [[name, asSubmitted(value) || undefined] as const] : [],
  );
  return {
    fields: Object.fromEntries(texts.filter(([name]) => !name.startsWith("_"))),
    marks: Object.fromEntries(texts.filter(([name]) => name.startsWith("_"))),
    files: entries.flatMap(([, value]) => (typeof value !== "string" && value.name ? [value] : [])),
  };
}
