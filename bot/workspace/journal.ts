import { appendFileSync, existsSync, readFileSync, truncateSync } from "node:fs";

/** A map that survives SIGKILL, by appending each change to a file. With no path it lives in memory. */
export class Journal<Value> {
  readonly #entries = new Map<string, Value>();
  readonly #path: string | undefined;

  constructor(path?: string) {
    this.#path = path;
    if (!path || !existsSync(path)) return;
    // What follows the last line break is a write that a kill cut short.
    const lines = readFileSync(path, "utf8").split("\n").slice(0, -1);
    for (const line of lines) this.#apply(...(JSON.parse(line) as [string, Value | null]));
    truncateSync(
      path,
      lines.reduce((bytes, line) => bytes + Buffer.byteLength(line) + 1, 0),
    );
  }

  get(key: string): Value | undefined {
    return this.#entries.get(key);
  }

  values(): Value[] {
    return [...this.#entries.values()];
  }

  /** Null removes the entry. */
  set(key: string, value: Value | null): void {
    if (this.#path) appendFileSync(this.#path, `${JSON.stringify([key, value])}\n`);
    this.#apply(key, value);
  }

  #apply(key: string, value: Value | null): void {
    if (value === null) this.#entries.delete(key);
    else this.#entries.set(key, value);
  }
}
