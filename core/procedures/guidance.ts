import { type ProcedureId, procedures, type ToolName } from "./built-in.ts";
import type { OwnProcedure } from "./own.ts";

/** The active procedure, as the merchant has shaped it. */
export interface Guidance {
  id: ProcedureId;
  /** The built-in steps. Empty when the merchant's replace them. */
  steps: string;
  applied: OwnProcedure[];
  withheld: ToolName[];
  handsOff: boolean;
  /** The merchant's other procedures that are picked by example, for a model to switch to. */
  others: OwnProcedure[];
}

/** `following` is the merchant's procedure that was picked by its examples, if one was. */
export function guidanceFor(builtIn: ProcedureId, following: string | undefined, own: OwnProcedure[]): Guidance {
  const picked = own.find(({ id }) => id === following);
  const id = picked?.builtIn ?? builtIn;
  const standing = own.filter(
    (each) => each.examples.length === 0 && (each.builtIn === id || each.builtIn === builtIn),
  );
  const applied = [...standing, ...(picked ? [picked] : [])];
  const isReplaced = applied.some((each) => !each.builtIn || (each.replaces && each.builtIn === id));
  return {
    id,
    steps: isReplaced ? "" : procedures[id].steps,
    applied,
    withheld: applied.flatMap(({ withheld }) => withheld),
    handsOff: applied.some(({ handsOff }) => handsOff),
    others: own.filter((each) => each.examples.length > 0 && each !== picked),
  };
}
