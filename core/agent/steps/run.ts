import type { TraceStep } from "../../platform/telemetry/traces.ts";
import type { Assistant } from "../assistant.ts";
import type { Progress } from "../progress.ts";
import { askingFor, type Request } from "../request/request.ts";
import type { Fact } from "../tools/facts.ts";
import type { Records } from "../tools/records.ts";

/** What every step of the loop works with. */
export interface Run {
  request: Request;
  records: Records;
  assistant: Assistant;
  trace: TraceStep[];
  /** Saves the progress, its next call already charged. False when the merchant's daily cap forbids that call. */
  save(): Promise<boolean>;
}

export function inChosenLanguage(run: Run, { language }: Progress): Run {
  return language ? { ...run, request: askingFor(run.request, language), records: run.records.in(language) } : run;
}

/** An order number that was not found is the customer's own typing, and stays out of traces. */
export function traceIds(facts: Fact[]): string[] {
  return facts.map(({ id, kind }) => (kind === "missing" ? "missing" : id));
}
