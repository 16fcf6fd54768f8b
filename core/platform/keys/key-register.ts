import { InputError } from "../../values/input-error.ts";
import { connect, type Database } from "../db/connection.ts";
import { keyRegister } from "../db/tables.ts";
import { type Keyrings, keySetting, RINGS } from "./keyring.ts";

const PROBE = "key probe";

/** Stops start-up on a missing or wrong key, before anything is written with it. Then records the current keys. */
export async function checkKeys(db: Database, rings: Keyrings, now: Date): Promise<void> {
  await verifyRegistered(db, rings);
  const current = RINGS.map((ring) => ({
    ring,
    keyId: rings[ring].currentId,
    probe: rings[ring].seal(PROBE, true),
    firstUsedAt: now,
  }));
  await db.insert(keyRegister).values(current).onConflictDoNothing();
}

export async function hasKeysInUse(url: string): Promise<boolean> {
  const db = connect(url, { max: 1 });
  return (await db.$count(keyRegister).finally(() => db.$client.end())) > 0;
}

async function verifyRegistered(db: Database, rings: Keyrings): Promise<void> {
  for (const { ring, keyId, probe } of await db.select().from(keyRegister)) {
    if (!rings[ring].ids.includes(keyId)) {
      throw new InputError(
        `The ${ring} key "${keyId}" is missing, and stored data needs it. Add it to ${keySetting(ring)}.`,
      );
    }
    try {
      rings[ring].open(PROBE, probe);
    } catch {
      throw new InputError(
        `The ${ring} key "${keyId}" is not the one that encrypted this database. Check ${keySetting(ring)}.`,
      );
    }
  }
}
