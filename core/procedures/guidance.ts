import type { ProcedureId } from "./built-in.ts";
import type { OwnProcedure } from "./own.ts";

/** The merchant's own procedures that apply to a request, and their limits. */
export interface Guidance {
  applied: OwnProcedure[];
  withheld: string[];
  handsOff: boolean;
}

/** With no examples, a procedure applies whenever its built-in one does. */
export function standingFor(builtIn: ProcedureId, own: OwnProcedure[]): OwnProcedure[] {
  return own.filter((each) => each.examples.length === 0 && each.builtIn === builtIn);
}

/** `following` is the merchant's procedure that was picked by its examples, if one was. */
export function guidanceFor(builtIn: ProcedureId, following: string | undefined, own: OwnProcedure[]): Guidance {
  const picked = own.filter(({ id }) => id === following);
  const matters = [builtIn, ...picked.flatMap((each) => each.builtIn ?? [])];
  const applied = [...new Set([...matters.flatMap((matter) => standingFor(matter, own)), ...picked])];
  return {
    applied,
    withheld: applied.flatMap(({ withheld }) => withheld),
    handsOff: applied.some(({ handsOff }) => handsOff),
  };
}
