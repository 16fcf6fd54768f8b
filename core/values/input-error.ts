import type { z } from "zod";
import type { Language } from "./language.ts";
import { unstorableIn } from "./storable.ts";

/** A fault that the person at the keyboard can mend. Unlike other errors, its message is safe to show. */
export class InputError extends Error {
  readonly chinese: string;

  constructor(english: string, chinese: string = english) {
    super(english);
    this.name = "InputError";
    this.chinese = chinese;
  }

  in(language: Language): string {
    return language === "zh" ? this.chinese : this.message;
  }

  /** The same fault, said of a named file or row. */
  at(place: string): InputError {
    return new InputError(`${place}: ${this.message}`, `${place}：${this.chinese}`);
  }
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  return acceptParsed(schema.safeParse(input));
}

/** Whatever the schema, text that the database would choke on is refused too. */
export function acceptParsed<T>(parsed: { success: true; data: T } | { success: false; error: z.ZodError }): T {
  if (parsed.success) {
    const path = unstorableIn(parsed.data);
    if (!path) return parsed.data;
    const fault = new InputError("must not hold a NUL or half of a character", "不能包含 NUL 或残缺的字符");
    throw path.length > 0 ? fault.at(path.join(".")) : fault;
  }
  const causes = parsed.error.issues.map(({ path, message }) =>
    path.length ? `${path.join(".")}: ${message}` : message,
  );
  throw new InputError(causes.join("; "), `输入有误：${causes.join("；")}`);
}
