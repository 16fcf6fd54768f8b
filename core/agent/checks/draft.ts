import { findMentions, type Mention, numberKey } from "../../shop/order-numbers.ts";
import { distinct } from "../../values/groups.ts";
import { anyOf } from "../../values/patterns.ts";
import type { Words } from "../draft.ts";
import { detailsOf, type Fact } from "../tools/facts.ts";
import { unrecordedClaims } from "./claims.ts";
import { quotesSteps } from "./confidential.ts";
import { unsourcedDiscounts } from "./discounts.ts";
import { equationsIn } from "./equations.ts";
import { type Given, sourcesOf } from "./sources.ts";
import { recordsMeant, statementsIn } from "./statements.ts";
import { unsourcedFigures } from "./unsourced-figures.ts";

export interface Fault {
  code: "empty" | "too_long" | "citation" | "amount" | "period" | "date" | "number" | "link" | "claim" | "confidential";
  /** For the model's one repair. */
  advice: string;
}

const REPLY_CHARACTERS_MAX = 8000;
const LINK = anyOf(
  "gi",
  /\b(?:[a-z][a-z0-9+]{0,30}:\/\/|mailto:|www\.)[^\s<>|()[\]"'，。；、]+/,
  /(?<![a-z0-9])[a-z0-9][a-z0-9-]{0,62}(?:\.[a-z0-9-]{1,63}){0,8}\.(?:com|net|org|cn|io|co|cc|me|app|xyz|top|example)\b(?:\/[^\s<>|()[\]"'，。；、]*)?/,
);

function linksIn(text: string): string[] {
  return (text.match(LINK) ?? []).map((link) => link.replace(/(?<![.,;:!?])[.,;:!?]+$/, ""));
}

/** Holds a draft against what its writer was given. No faults means that it may be sent. */
export function checkDraft({ text: said = "", citedIds = [], buttons = [] }: Words, given: Given): Fault[] {
  const written = [said, ...buttons.flatMap(({ kind, label }) => (kind === "answer" ? label : []))].join("\n");
  const text = written.normalize("NFKC");
  if (text.length > REPLY_CHARACTERS_MAX) return [{ code: "too_long", advice: "The reply was far too long" }];
  const { facts, isPricing, ownProcedures = [] } = given;
  const stated = facts.flatMap((fact) => [fact.title, ...fact.lines, ...detailsOf(fact)]).join("\n");
  const statements = statementsIn(written, facts);
  const records = recordsMeant(statements, citedIds, facts);
  const sources = sourcesOf(given, citedIds, records);
  const equations = statements.flatMap((statement) => equationsIn(statement, sources));
  const wrongSums = equations.flatMap(({ isRight, written }) => (isRight ? [] : written));
  const figures = unsourcedFigures(statements, sources, equations);
  const unsupplied = citedIds.filter((id) => !facts.some((fact) => fact.id === id));
  const claims = unrecordedClaims(statements, facts, records);
  const steps = ownProcedures.map((each) => each.steps);
  const fault = (code: Fault["code"], isFound: boolean, advice: string): Fault[] => (isFound ? [{ code, advice }] : []);
  const listing = (code: Fault["code"], found: string[], advice: string): Fault[] =>
    fault(code, found.length > 0, `${advice}: ${found.join(", ").slice(0, 300)}`);
  return [
    ...fault("empty", !text.trim(), "The reply was empty"),
    ...listing("citation", unsupplied, "These sources were not supplied"),
    ...(["amount", "period", "date"] as const).flatMap((kind) => {
      const found = distinct(figures.filter((figure) => figure.kind === kind).map((figure) => figure.written));
      const advice = `No source that you cite gives these ${kind}s for the order or the matter that they are said of`;
      return listing(kind, found, `${advice}, and no working that you show leads to them`);
    }),
    ...listing("amount", wrongSums, "This working is wrong"),
    // Only beside prices: elsewhere a policy's "九折" may rightly be put as "10% off".
    ...listing("amount", isPricing ? unsourcedDiscounts(text, stated) : [], "No source gives these discounts"),
    ...listing("number", unknownNumbers(text, stated, given), "These order or tracking numbers stand in no source"),
    ...listing("link", unknownLinks(text, facts), "These links come from neither policy nor a shipment"),
    ...listing("claim", claims, "The record does not show what these sentences claim"),
    ...fault(
      "confidential",
      quotesSteps(text, steps, facts),
      "The reply repeated the merchant's steps; use your own words",
    ),
  ];
}

function unknownNumbers(text: string, sources: string, { text: request, quoted, history }: Given): string[] {
  const numbers = findMentions(text.replace(LINK, " ")).filter(({ looksLikeOrder }) => looksLikeOrder);
  const asked = [request, ...[...quoted, ...history].map((message) => message.text)].join("\n");
  // The sources are long, so they are read only for a number that the customer did not give.
  return [asked, sources].reduce(notNamedIn, numbers).map(({ written }) => written);
}

function notNamedIn(numbers: Mention[], text: string): Mention[] {
  const known = new Set(numbers.length > 0 ? findMentions(text).map(({ key }) => key) : []);
  return numbers.filter(
    ({ key, written }) => !known.has(key) && !known.has(numberKey(written.split(" ").at(-1) ?? "")),
  );
}

function unknownLinks(text: string, facts: Fact[]): string[] {
  const isIn = (link: string, { kind, lines }: Fact): boolean =>
    (kind === "passage" || kind === "shipment") &&
    linksIn(lines.join("\n").normalize("NFKC")).some(
      (each) => each === link || each.replace(/^https?:\/\//, "") === link,
    );
  return linksIn(text).filter((link) => !facts.some((fact) => isIn(link, fact)));
}
