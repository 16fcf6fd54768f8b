import { isDeepStrictEqual } from "node:util";
import type { PolicyDocument, Section } from "./document.ts";

export type Part = "title" | "audience" | "rules" | Section;

interface Carried {
  merged: PolicyDocument;
  undone: Part[];
  contested: Part[];
}

type Note = (outcome: "undone" | "contested") => void;

/** Makes in `target` the change that leads from `base` to `changed`. Where both changed a thing, `target` stands. */
export function carryChange(
  base: PolicyDocument | undefined,
  changed: PolicyDocument,
  target: PolicyDocument,
): Carried {
  const parts = { undone: new Set<Part>(), contested: new Set<Part>() };
  const noting =
    (part: Part): Note =>
    (outcome) =>
      parts[outcome].add(part);
  const [before, after, theirs] = [base, changed, target].map(
    (document) => new Map(document?.sections.map((section) => [section.id, section])),
  );
  const sections = orderOf(changed, target).flatMap((id) => {
    const versions = [before?.get(id), after?.get(id), theirs?.get(id)] as const;
    return merge(...versions, noting((versions[1] ?? versions[2]) as Section)) ?? [];
  });
  const merged = {
    ...target,
    title: merge(base?.title, changed.title, target.title, noting("title")),
    staffOnly: merge(base?.staffOnly, changed.staffOnly, target.staffOnly, noting("audience")),
    rules: merge(base?.rules, changed.rules, target.rules, noting("rules")),
    sections,
  };
  return { merged, undone: [...parts.undone], contested: [...parts.contested] };
}

/** The target's order, with each section that it lacks after the one that it follows in the change. */
function orderOf(changed: PolicyDocument, target: PolicyDocument): string[] {
  const order = target.sections.map(({ id }) => id);
  const known = new Set(order);
  for (const [at, { id }] of changed.sections.entries())
    if (!known.has(id)) order.splice(order.indexOf(changed.sections[at - 1]?.id ?? "") + 1, 0, id);
  return order;
}

function merge<T>(base: T | undefined, changed: T, target: T, note: Note): T {
  if (isDeepStrictEqual(base, changed) || isDeepStrictEqual(changed, target)) return target;
  if (isDeepStrictEqual(base, target)) {
    note("undone");
    return changed;
  }
  if (isRecord(changed) && isRecord(target)) {
    const was: Record<string, unknown> = isRecord(base) ? base : {};
    const names = Object.keys({ ...changed, ...target });
    return Object.fromEntries(names.map((name) => [name, merge(was[name], changed[name], target[name], note)])) as T;
  }
  note("contested");
  return target;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
