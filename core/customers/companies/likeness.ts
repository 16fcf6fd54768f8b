import { and, isNull, sql } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { isHan, pairsOf, runsOf } from "../../values/tokenizer.ts";
import { customers } from "../tables.ts";
import { namesOfCompanies } from "./lookups.ts";

const [OFFERED, CUSTOMERS_MAX] = [3, 5000];

/** They say what form a business has or what a channel is for, and not whose it is. */
const EMPTY = /^(?:the|and|ltd|limited|inc|llc|llp|plc|co|corp|company|gmbh|pty|ext|external|shared|support|orders?)$/;
const LEGAL_FORM = /(?:股份|有限责任|有限)?公司$/;

/** A company, or a customer in none, whom a company can be made around. */
export interface Candidate {
  kind: "company" | "customer";
  id: string;
  name: string;
}

export interface Likeness {
  candidates: Candidate[];
  /** The first, if no other is as good. */
  best?: Candidate;
}

function wordsOf(name: string): string[] {
  const runs = runsOf(name).map((run) => run.replace(LEGAL_FORM, ""));
  return [...new Set(runs.flatMap((run) => (isHan(run) ? pairsOf(run) : EMPTY.test(run) ? [] : run)))];
}

/** For each name, the accounts whose name holds all of its words or is held in it. "Cedar Hotels Ltd" finds "Cedar Hotels 雪松酒店". */
export async function accountsLike(tx: Tx, names: string[]): Promise<Likeness[]> {
  const asked = names.map(wordsOf);
  const firsts = [...new Set(asked.flatMap(([first]) => first ?? []))];
  const [companies, loners] = await Promise.all([
    namesOfCompanies(tx),
    tx
      .select({ id: customers.id, name: customers.name })
      .from(customers)
      // A word is only letters or digits, so it is safe in a pattern.
      .where(
        and(
          isNull(customers.companyId),
          firsts.length > 0 ? sql`lower(${customers.name}) ~ ${firsts.join("|")}` : sql`false`,
        ),
      )
      .limit(CUSTOMERS_MAX),
  ]);
  const known = [
    ...companies.map((each): Candidate => ({ kind: "company", ...each })),
    ...loners.map((each): Candidate => ({ kind: "customer", ...each })),
  ].map((candidate) => ({ candidate, words: wordsOf(candidate.name) }));
  return asked.map((words) => {
    const ranked = known
      .flatMap(({ candidate, words: own }) => {
        const shared = own.filter((word) => words.includes(word)).length;
        if (shared === 0 || shared < Math.min(own.length, words.length)) return [];
        const isSame = own.length === words.length;
        return { candidate, score: 4 * shared + (isSame ? 2 : 0) + (candidate.kind === "company" ? 1 : 0) };
      })
      .sort((a, b) => b.score - a.score);
    const [first, second] = ranked;
    return {
      candidates: ranked.slice(0, OFFERED).map(({ candidate }) => candidate),
      best: first?.score === second?.score ? undefined : first?.candidate,
    };
  });
}
