import type { Address } from "../shop/addresses/address.ts";
import type { ConfirmableRequest } from "../shop/order-request.ts";
import type { Language } from "../values/language.ts";
import { formWords } from "../wording/changes/forms.ts";

export interface Field {
  id: string;
  label: string;
  hint?: string;
  optional?: boolean;
  initial?: string;
  /** With these it is a list to pick from. */
  options?: { value: string; label: string }[];
  /** It takes a whole number between these two. */
  range?: [least: number, most: number];
}

export type Answers = Record<string, string | undefined>;

/** Asks for the details of one request, starting from those that it already has. */
export interface Form {
  title: string;
  submit: string;
  intro: string;
  fields: Field[];
  /** The request that the answers make, or what must first be put right in them, by field. */
  review(
    answers: Answers,
    caseId: string,
  ): Promise<{ request: ConfirmableRequest } | { errors: Record<string, string> }>;
}

export const ADDRESS_FIELDS: Record<Language, (keyof Address)[]> = {
  en: ["name", "line1", "line2", "city", "region", "postcode", "country", "phone"],
  zh: ["name", "phone", "country", "region", "city", "line1", "line2", "postcode"],
};

const FIELD_OF: Partial<Record<string, string>> = {
  same_address: "line1",
  overlong_address: "line1",
  bad_tax_number: "tax",
  bad_purchase_order: "purchase_order",
};

/** What a list in a modal has room for. */
export const OPTIONS_MAX = 99;

export function numberIn(answer: string | undefined): number | undefined {
  const written = answer?.normalize("NFKC").trim();
  return written ? (/^\d+$/.test(written) ? Number(written) : Number.NaN) : undefined;
}

/** Numbers that will not do come first, so that a form's own review never sees one. */
export async function reviewOf(
  { fields, review }: Form,
  answers: Answers,
  caseId: string,
  language: Language,
): ReturnType<Form["review"]> {
  const bad = fields.flatMap(({ id, range }) => {
    const number = numberIn(answers[id]);
    const fits = !range || number === undefined || (number >= range[0] && number <= range[1]);
    return fits ? [] : [[id, formWords[language].numberBetween(...range)]];
  });
  return bad.length > 0 ? { errors: Object.fromEntries(bad) } : review(answers, caseId);
}

/** A refusal beside the field that can put it right. */
export function errorsOf(
  refusal: { code: string; missing?: readonly string[] },
  why: string,
  otherwise: string,
  language: Language,
): Record<string, string> {
  if (refusal.missing) return Object.fromEntries(refusal.missing.map((part) => [part, formWords[language].needed]));
  return { [FIELD_OF[refusal.code] ?? otherwise]: why };
}
