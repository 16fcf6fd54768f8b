import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import type { Language } from "../../values/language.ts";
import type { Priority } from "../../values/priority.ts";
import { lockCase } from "../cases.ts";
import { assign, claim } from "../desk/assignment.ts";
import { handBack } from "../desk/hand-back.ts";
import { closeCase, reopenCase } from "../desk/hand-off.ts";
import type { LastSeen } from "../desk/last-seen.ts";
import { refuseIfMovedOn } from "../desk/meanwhile.ts";
import { snooze, wake } from "../desk/snooze.ts";
import { tagsOf } from "../desk/tags.ts";
import { setPriority, setTags } from "../desk/triage.ts";
import { dismissLooseEnd, takeLooseEnd } from "../loose-ends/verbs.ts";
import type { Case } from "../tables.ts";

/** Unlike `assign`, `claim` never takes a case from a colleague. */
export const PLAIN_VERBS = ["claim", "wake", "reopen", "hand-back", "take", "dismiss"] as const;

export type DeskChange =
  | { verb: "assign"; to: string | null }
  | { verb: "priority"; priority: Priority }
  | { verb: "tag" | "untag"; tags: string[] }
  | { verb: "snooze"; until: Date }
  | { verb: "close"; quietly: boolean }
  | { verb: (typeof PLAIN_VERBS)[number] };

/** Makes one change to several cases, or to none of them. They are locked in one order, so two such calls cannot deadlock. */
export async function applyChangeToAll(
  tx: Tx,
  staffId: string,
  chosen: Map<string, LastSeen | undefined>,
  change: DeskChange,
): Promise<void> {
  const held: Case[] = [];
  for (const id of [...chosen.keys()].sort()) {
    const locked = await lockCase(tx, id);
    if (!locked)
      throw new InputError(
        "Nothing changed: one of these cases has been erased or has passed its retention period.",
        "未做任何更改：其中一个会话已被删除，或已超过保存期限。",
      );
    held.push(locked);
  }
  const refusals: InputError[] = [];
  for (const locked of held)
    await applyChange(tx, staffId, locked, change, chosen.get(locked.id)).catch((error: unknown) => {
      const isOfOneCase = error instanceof InputError && held.length > 1 && !error.parts.some(({ place }) => place);
      if (!isOfOneCase) throw error;
      refusals.push(error);
    });
  if (refusals.length === 0) return;
  const why = (language: Language): string => [...new Set(refusals.map((each) => each.in(language)))].join(" ");
  throw new InputError(
    `None of the ${held.length} cases was changed, because of ${refusals.length} of them. ${why("en")}`,
    `所选的 ${held.length} 个会话都没有更改，因为其中 ${refusals.length} 个无法处理。${why("zh")}`,
  );
}

/** Takes a locked case. `seen` is how it stood when the member of staff looked. */
export async function applyChange(
  tx: Tx,
  staffId: string,
  locked: Case,
  change: DeskChange,
  seen?: LastSeen,
): Promise<Case> {
  const actor = `staff:${staffId}` as const;
  if (seen && ["close", "snooze", "hand-back", "dismiss"].includes(change.verb))
    await refuseIfMovedOn(tx, locked, staffId, seen, "set aside");
  // Assigning would reopen it.
  if (seen && ["assign", "claim", "take"].includes(change.verb))
    await refuseIfMovedOn(tx, locked, staffId, seen, "take");
  switch (change.verb) {
    case "assign":
      return assign(tx, actor, locked, change.to, { from: seen?.holder });
    case "claim":
      return claim(tx, locked, staffId);
    case "priority":
      return setPriority(tx, actor, locked, change.priority);
    case "tag":
      return setTags(tx, actor, locked, [...(await tagsOf(tx, locked.id)), ...change.tags]);
    case "untag":
      return setTags(
        tx,
        actor,
        locked,
        (await tagsOf(tx, locked.id)).filter((tag) => !change.tags.includes(tag)),
      );
    case "snooze":
      return snooze(tx, actor, locked, change.until);
    case "wake":
      return wake(tx, actor, locked);
    case "close":
      return closeCase(tx, actor, locked, change.quietly ? { farewell: null } : {});
    case "take":
      return takeLooseEnd(tx, locked, staffId);
    case "dismiss":
      return dismissLooseEnd(tx, actor, locked);
    case "reopen":
      return reopenCase(tx, locked, staffId);
    case "hand-back":
      return handBack(tx, actor, locked);
  }
}
