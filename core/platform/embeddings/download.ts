import { createWriteStream, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";

export interface Transfer {
  signal: AbortSignal;
  /** How long the other end may stay silent. */
  patienceMs: number;
  onProgress(bytes: number, total: number): void;
}

export class Refused extends Error {}

/** Carries on from whatever an interrupted attempt left at `path`. */
export async function download(url: string, path: string, { signal, patienceMs, onProgress }: Transfer): Promise<void> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(Object.assign(new Error(), { code: "ETIMEDOUT" })), patienceMs);
  try {
    const held = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const response = await fetch(url, {
      headers: held > 0 ? { range: `bytes=${held}-` } : {},
      signal: AbortSignal.any([signal, silence.signal]),
    });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      // Nothing lies past the end: the last attempt had it all.
      if (response.status === 416) return;
      throw new Refused(`HTTP ${response.status}`);
    }
    const isResumed = response.status === 206;
    let bytes = isResumed ? held : 0;
    const total = bytes + Number(response.headers.get("content-length"));
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      for await (const chunk of chunks) {
        timer.refresh();
        bytes += chunk.length;
        onProgress(bytes, total);
        yield chunk;
      }
    }
    await pipeline(response.body, counted, createWriteStream(path, { flags: isResumed ? "a" : "w", flush: true }));
  } finally {
    clearTimeout(timer);
  }
}
