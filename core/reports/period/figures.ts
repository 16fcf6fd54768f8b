import { type SQL, sql } from "drizzle-orm";

/** How one figure is worked out from the facts of cases, and which cases stand behind it. */
interface Definition {
  value: SQL;
  cases: SQL;
  /** Its list starts with the highest of these. */
  worst?: SQL;
}

function counting(condition: string): Definition {
  return { value: sql.raw(`count(*) filter (where ${condition})`), cases: sql.raw(condition) };
}

function summing(column: string): Definition {
  return { value: sql.raw(`coalesce(sum(${column}), 0)`), cases: sql.raw(`${column} > 0`), worst: sql.raw(column) };
}

function percentile(share: number, column: string): Definition {
  return {
    value: sql.raw(`round(percentile_cont(${share}) within group (order by ${column}))`),
    cases: sql.raw(`${column} is not null`),
    worst: sql.raw(column),
  };
}

/** Between 0 and 1, or null when there is nothing to divide by. */
function share(part: Definition, rest: Definition): Definition {
  return {
    value: sql`round(${part.value}::numeric / nullif(${part.value} + ${rest.value}, 0), 4)`,
    cases: sql`(${part.cases} or ${rest.cases})`,
    worst: sql`(${rest.cases})`,
  };
}

const [satisfied, dissatisfied] = [counting("satisfied"), counting("not satisfied")];
const [targetsMet, targetsMissed] = [summing("targets_met"), summing("targets_missed")];

const COUNTS = {
  cases: counting("true"),
  resolvedByAgent: counting("outcome in ('confirmed', 'assumed')"),
  confirmedResolved: counting("outcome = 'confirmed'"),
  assumedResolved: counting("outcome = 'assumed'"),
  handedOff: counting("outcome = 'handed_off'"),
  unresolved: counting("outcome = 'unsettled'"),
  underWay: counting("outcome = 'under_way'"),
  targetsMet,
  targetsMissed,
  satisfied,
  dissatisfied,
  tokens: summing("tokens"),
};

const RATES = {
  firstReplyMedianSeconds: percentile(0.5, "first_reply_seconds"),
  firstReplyP90Seconds: percentile(0.9, "first_reply_seconds"),
  staffReplyMedianSeconds: percentile(0.5, "staff_reply_seconds"),
  staffReplyP90Seconds: percentile(0.9, "staff_reply_seconds"),
  resolutionMedianSeconds: percentile(0.5, "resolution_seconds"),
  resolutionP90Seconds: percentile(0.9, "resolution_seconds"),
  staffResolutionMedianSeconds: percentile(0.5, "case when outcome = 'handed_off' then resolution_seconds end"),
  staffResolutionP90Seconds: percentile(0.9, "case when outcome = 'handed_off' then resolution_seconds end"),
  targetsMetShare: share(targetsMet, targetsMissed),
  satisfiedShare: share(satisfied, dissatisfied),
  tokensPerCase: { ...summing("tokens"), value: sql`round(avg(tokens))` },
};

export type Figures = Record<keyof typeof COUNTS, number> & Record<keyof typeof RATES, number | null>;
export type Figure = keyof Figures;

export const DEFINITIONS: Record<Figure, Definition> = { ...COUNTS, ...RATES };
export const FIGURES = Object.keys(DEFINITIONS) as Figure[];

export function isCount(figure: Figure): boolean {
  return figure in COUNTS;
}

export function selecting(figures: Figure[]): SQL {
  const columns = figures.map((name) => sql`(${DEFINITIONS[name].value})::float8 as ${sql.identifier(name)}`);
  return sql.join(columns, sql`, `);
}
