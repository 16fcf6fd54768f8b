/** PostgreSQL holds neither a NUL nor half of a surrogate pair, which is what a text cut within an emoji ends in. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

/** Where in a value the first text stands that cannot be stored. */
export function unstorableIn(value: unknown): string[] | undefined {
  const waiting: [path: string[], value: unknown][] = [[[], value]];
  for (const [path, each] of waiting) {
    if (typeof each === "string" && UNSTORABLE.test(each)) return path;
    if (typeof each !== "object" || each === null || ArrayBuffer.isView(each)) continue;
    for (const [key, inner] of Object.entries(each)) waiting.push([[...path.slice(0, 8), key], inner]);
  }
  return undefined;
}
