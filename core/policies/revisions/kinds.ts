/** No policy's id can hold a colon, so the two kinds never meet. */
export const PROCEDURE_PREFIX = "procedure:";

/** The merchant's procedures are kept as series of revisions too, but are never searched or cited. */
export type SeriesKind = "policy" | "procedure";

export function kindOf(seriesId: string): SeriesKind {
  return seriesId.startsWith(PROCEDURE_PREFIX) ? "procedure" : "policy";
}
