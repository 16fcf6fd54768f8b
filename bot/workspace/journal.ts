import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { z } from "zod";

const entrySchema = z.tuple([z.string(), z.unknown()]);

export class JournalFailure extends Error {}

/** A map that survives SIGKILL and a full disk, by appending each change to a file. With no path it lives in memory. */
export class Journal<Value> {
  readonly #entries = new Map<string, Value>();
  readonly #path: string | undefined;

  constructor(path?: string) {
    this.#path = path;
    if (!path || !existsSync(path)) return;
    for (const line of readFileSync(path, "utf8").split("\n").filter(Boolean)) {
      try {
        const [key, value] = entrySchema.parse(JSON.parse(line));
        this.#apply(key, value as Value | null);
      } catch {
        process.emitWarning("Skipped a line of the simulated Slack's journal that was cut short");
      }
    }
  }

  get(key: string): Value | undefined {
    return this.#entries.get(key);
  }

  values(): Value[] {
    return [...this.#entries.values()];
  }

  /** Null removes the entry. A change that cannot be written is not made. */
  set(key: string, value: Value | null): void {
    try {
      // The line break comes first, so that a write cut short never spoils the one after it.
      if (this.#path) appendFileSync(this.#path, `\n${JSON.stringify([key, value])}`);
    } catch (error) {
      throw new JournalFailure(`The demo cannot write to its data folder (${(error as NodeJS.ErrnoException).code})`);
    }
    this.#apply(key, value);
  }

  #apply(key: string, value: Value | null): void {
    if (value === null) this.#entries.delete(key);
    else this.#entries.set(key, value);
  }
}
