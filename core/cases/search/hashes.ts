import { createHmac } from "node:crypto";
import type { Tx } from "../../platform/db/store.ts";

export interface Hasher {
  keyId: string;
  /** Sorted, so that nothing shows of the words' order. */
  hash(terms: Iterable<string>): number[];
}

/** One for each case key, the current one first. No two merchants' hashes can be compared. */
export function hashersOf(tx: Tx): [Hasher, ...Hasher[]] {
  return tx.deriveKeys("case words").map(({ keyId, secret }) => {
    const known = new Map<string, number>();
    const hashOf = (term: string): number => {
      const hash = known.get(term) ?? createHmac("sha256", secret).update(term).digest().readInt32BE();
      known.set(term, hash);
      return hash;
    };
    return { keyId, hash: (terms) => [...terms].map(hashOf).sort((a, b) => a - b) } satisfies Hasher;
  }) as [Hasher, ...Hasher[]];
}
