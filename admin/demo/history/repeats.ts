import { randomUUID } from "node:crypto";
import { inArray } from "drizzle-orm";
import { DateTime } from "luxon";
import { notes } from "../../../core/cases/desk/tables.ts";
import { inbox } from "../../../core/cases/inbox/tables.ts";
import { outbox } from "../../../core/cases/outbox/tables.ts";
import { type Case, cases } from "../../../core/cases/tables.ts";
import { caseTargets } from "../../../core/cases/targets/tables.ts";
import { people } from "../../../core/customers/tables.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import type { Sealed } from "../../../core/platform/keys/keyring.ts";
import { DAY_MS, later, MINUTE_MS } from "../../../core/values/dates.ts";
import { EVERY_REGULAR, REGULARS } from "./regulars.ts";
import type { Script } from "./scripts.ts";

// Running hundreds of conversations would slow the demo's start, so the everyday ones are run once and copied.

const DAYS = 60;
const PARTS = [inbox, outbox, notes, caseTargets];

interface Row {
  id: string;
  caseId?: string | null;
  lane?: string;
  position?: number;
  sealed?: Sealed<unknown> | null;
}

interface Repeat {
  original: Case;
  id: string;
  laterByMs: number;
  personId: string;
  satisfied: boolean | null;
}

/** The same numbers every time, so that every demo looks alike. */
function dice(): () => number {
  let state = 2026;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Spreads copies over two months of a growing shop's days, with quiet weekends. */
export async function repeatCases(tx: Tx, played: Map<string, Script>): Promise<void> {
  const ids = [...played].flatMap(([id, { repeats }]) => (repeats ? id : []));
  const [originals, everyone] = await Promise.all([
    tx.select().from(cases).where(inArray(cases.id, ids)).orderBy(cases.openedAt),
    tx.select().from(people),
  ]);
  const roll = dice();
  const today = DateTime.fromJSDate(tx.now, { zone: "Asia/Shanghai" }).startOf("day");
  const momentBefore = (latest: Date): Date => {
    const daysAgo = Math.floor(DAYS * roll() ** 1.12);
    const at = later(today.toJSDate(), -daysAgo * DAY_MS + Math.floor((9 + 11 * roll()) * 60) * MINUTE_MS);
    const isWeekend = (today.weekday - 1 - daysAgo + 7 * DAYS) % 7 >= 5;
    return at > latest || (isWeekend && roll() < 0.55) ? momentBefore(latest) : at;
  };

  const repeats = originals.flatMap((original) => {
    const { who, asks, repeats: length = 0 } = played.get(original.id) as Script;
    const askers = EVERY_REGULAR.filter((each) =>
      asks.includes("{order}") ? each === who : REGULARS[each].language === original.language,
    );
    const latest = later(tx.now, Number(original.openedAt) - Number(original.activeAt));
    return Array.from({ length }, (): Repeat => {
      const asker = askers[Math.floor(roll() * askers.length)];
      const isRated = roll() < (original.closedAt ? 0.6 : 0.25);
      return {
        original,
        id: randomUUID(),
        laterByMs: Number(momentBefore(latest)) - Number(original.openedAt),
        personId: everyone.find(({ customerId }) => customerId === asker)?.id ?? original.personId,
        satisfied: isRated ? !original.closedAt || roll() < 0.75 : null,
      };
    });
  });

  await tx.insert(cases).values(
    repeats.map((repeat) => ({
      ...copyOf(tx, cases, repeat.original, repeat, repeat.id),
      personId: repeat.personId,
      satisfied: repeat.original.looseEnd ? null : repeat.satisfied,
    })),
  );
  for (const table of PARTS) {
    const rows: Row[] = await tx.select().from(table).where(inArray(table.caseId, ids));
    rows.sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
    const copies = repeats.flatMap((repeat) =>
      rows
        .filter(({ caseId }) => caseId === repeat.original.id)
        .map((row) => copyOf(tx, table, row, repeat, randomUUID())),
    );
    if (copies.length > 0) await tx.insert(table).values(copies as never);
  }
}

function copyOf<Of extends Row>(tx: Tx, table: Parameters<Tx["seal"]>[0], row: Of, repeat: Repeat, id: string): Of {
  const moved = Object.entries(row).map(([name, value]) => [
    name,
    value instanceof Date ? later(value, repeat.laterByMs) : value,
  ]);
  return {
    ...Object.fromEntries(moved),
    id,
    position: undefined,
    caseId: repeat.id,
    lane: row.lane?.replace(repeat.original.id, repeat.id),
    sealed: row.sealed && tx.seal(table, id, tx.unseal(table, row.id, row.sealed)),
  };
}
