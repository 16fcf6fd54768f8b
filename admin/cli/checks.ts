import type { Check } from "../../core/values/check.ts";
import { describeFailure } from "./output.ts";

export interface Finding {
  name: string;
  held: boolean;
  finding: string;
}

export function runCheck([name, run]: Check): Promise<Finding> {
  return run().then(
    (finding) => ({ name, held: true, finding }),
    (error: unknown) => ({ name, held: false, finding: describeFailure(error) }),
  );
}

export function findingLine({ name, held, finding }: Finding): string {
  return `${held ? "ok  " : "FAIL"} ${name}: ${finding}`;
}
