import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../values/input-error.ts";
import { generateKey, Keyring, type Keyrings, keySetting, RINGS, type RingName } from "./keyring.ts";

export interface KeySource {
  rings(): Keyrings;
  /** Puts a fresh key first in each ring. Absent when the keys come from the environment. */
  addFreshKeys?(): void;
}

export const DEMO_KEY_LABEL = "demo";

const keyFileSchema = z.record(z.enum(RINGS), z.string());

function byRing<T>(make: (ring: RingName) => T): Record<RingName, T> {
  return { case: make("case"), trace: make("trace"), token: make("token") };
}

/** Null when the environment names no key at all; naming only some is a mistake. */
export function keysFromEnvironment(env: NodeJS.ProcessEnv): KeySource | null {
  const missing = RINGS.map(keySetting).filter((setting) => !env[setting]);
  if (missing.length === RINGS.length) return null;
  if (missing.length > 0) throw new InputError(`${missing.join(" and ")} must be set along with the other keys`);
  const rings = byRing((ring) => new Keyring(ring, env[keySetting(ring)] ?? ""));
  return { rings: () => rings };
}

export function keyFileIn(dataDir: string): string {
  return join(dataDir, "keys.json");
}

export function createKeyFile(dataDir: string, label?: string): void {
  mkdirSync(dataDir, { recursive: true });
  writeKeyFile(
    keyFileIn(dataDir),
    byRing(() => generateKey(label)),
  );
}

/** Rereads the file when it changes, so that running processes follow a rotation. */
export function keysFromFolder(dataDir: string): KeySource | null {
  const path = keyFileIn(dataDir);
  if (!existsSync(path)) return null;
  let loaded: { stamp: string; rings: Keyrings } | undefined;
  return {
    rings() {
      const { mtimeMs, size } = statSync(path);
      const stamp = `${mtimeMs}/${size}`;
      if (loaded?.stamp !== stamp) {
        const settings = readKeyFile(path);
        loaded = { stamp, rings: byRing((ring) => new Keyring(ring, settings[ring])) };
      }
      return loaded.rings;
    },
    addFreshKeys() {
      const settings = readKeyFile(path);
      const label = settings.case.startsWith(DEMO_KEY_LABEL) ? DEMO_KEY_LABEL : undefined;
      writeKeyFile(
        path,
        byRing((ring) => `${generateKey(label)},${settings[ring]}`),
      );
    },
  };
}

function readKeyFile(path: string): Record<RingName, string> {
  try {
    return keyFileSchema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    throw new InputError(`${path} is not a readable key file; restore it from a backup`);
  }
}

function writeKeyFile(path: string, settings: Record<RingName, string>): void {
  writeFileSync(`${path}.new`, JSON.stringify(settings, null, 2), { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}
