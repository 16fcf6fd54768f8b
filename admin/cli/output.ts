import { errorCode } from "../../core/platform/telemetry/log.ts";
import { InputError } from "../../core/values/input-error.ts";

const CAUSES: Record<string, string> = {
  ECONNREFUSED: "The database refused the connection. Check DATABASE_URL, and that PostgreSQL is running.",
  ENOTFOUND: "The database's host was not found. Check DATABASE_URL.",
  "28P01": "The database refused the password. Check DATABASE_URL.",
  "28000": "The database does not know this user. Check DATABASE_URL.",
  "3D000": "The database named in DATABASE_URL does not exist. Create it first.",
  "42501": "The database user lacks a privilege. It must own the database and be able to create roles.",
};

/** Only our own messages and the file system's are shown. Others may quote a query, and so somebody's data. */
export function describeFailure(error: unknown): string {
  if (error instanceof InputError || (error instanceof Error && "path" in error && "syscall" in error))
    return error.message;
  return CAUSES[errorCode(error)] ?? `Unexpected failure (${errorCode(error)})`;
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

/** Control characters in someone's text could drive the terminal. */
export function print(text: string): void {
  console.log(text.replace(/[^\P{Cc}\n\t]/gu, ""));
}

export function report({ json }: { json?: boolean }, value: unknown, text: string): void {
  if (json) printJson(value);
  else print(text);
}
