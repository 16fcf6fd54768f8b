import { destination, pino } from "pino";

/** Logs hold ids and codes only. They go to standard error, which leaves standard output to `--json`. */
export const log = pino({ level: process.env.QINGHE_LOG_LEVEL ?? "info", base: undefined }, destination(2));

/** Names an error without its message, which may quote a query's parameters or a customer's words. */
export function errorCode(error: unknown): string {
  if (!(error instanceof Error)) return "unknown";
  if ("code" in error && typeof error.code === "string") return error.code;
  return error.cause instanceof Error ? errorCode(error.cause) : error.constructor.name;
}
