import type { TraceStep } from "../platform/telemetry/traces.ts";
import type { ModelTrouble } from "../wording/staff/model-trouble.ts";
import type { Draft } from "./draft.ts";
import type { Progress } from "./progress.ts";
import { askingFor, type Request } from "./request/request.ts";
import type { Records } from "./tools/records.ts";

/** Claude, or the offline assistant. Either only drafts: it can read what `run` lets it, and change nothing. */
export interface Assistant {
  name: string;
  /** Reads what its answer will begin with, in the transaction that loads the case. */
  readAhead?(reader: Reader): Promise<unknown>;
  /** Throws `ModelUnavailable` when its model cannot be reached. */
  answer(run: Run, progress: Progress): Promise<Draft>;
}

/** One request, and all that an assistant may use to answer it. */
export interface Run {
  request: Request;
  records: Records;
  trace: TraceStep[];
  /** Saves the progress, its next call already charged. False when the merchant's daily cap forbids that call. */
  save(): Promise<boolean>;
  /** Makes a call to a model, and aborts it if the case moves on meanwhile. */
  watch<T>(call: (overtaken?: AbortSignal) => Promise<T>): Promise<T>;
}

export type Reader = Pick<Run, "request" | "records">;

export class ModelUnavailable extends Error {
  readonly trouble: ModelTrouble;

  constructor(trouble: ModelTrouble, options?: ErrorOptions) {
    super(trouble, options);
    this.trouble = trouble;
  }
}

export function inChosenLanguage(run: Run, { language }: Progress): Run {
  return language ? { ...run, request: askingFor(run.request, language), records: run.records.in(language) } : run;
}
