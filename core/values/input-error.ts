import type { z } from "zod";
import type { Language } from "./language.ts";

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
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message }) =>
    path.length ? `${path.join(".")}: ${message}` : message,
  );
  throw new InputError(causes.join("; "), `输入有误：${causes.join("；")}`);
}
