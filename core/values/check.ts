import { InputError } from "./input-error.ts";

/** For an operator. It passes by returning what it found, and fails by throwing how to mend it. */
export type Check = [name: string, run: () => Promise<string>];

export function fail(advice: string): never {
  throw new InputError(advice);
}
