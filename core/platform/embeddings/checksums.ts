import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** A file's SHA-256. Reading the weights takes seconds, so it is noted in `notes` until the file changes. */
export async function checksumOf(path: string, notes: string): Promise<string> {
  const { dev, ino, size, mtimeMs, ctimeMs } = await stat(path);
  const note = join(notes, digestOf([dev, ino, size, mtimeMs, ctimeMs].join()));
  const noted = await readFile(note, "utf8").catch(() => "");
  if (noted.length === 64) return noted;

  const hash = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash);
  const checksum = hash.digest("hex");
  // A read-only cache only costs time.
  await mkdir(notes, { recursive: true })
    .then(() => writeFile(note, checksum))
    .catch(() => {});
  return checksum;
}
