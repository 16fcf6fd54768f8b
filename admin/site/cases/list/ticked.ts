import { lastSeenIn } from "../../../../core/cases/desk/last-seen.ts";
import { applyChangeToAll } from "../../../../core/cases/queue/changes.ts";
import { InputError } from "../../../../core/values/input-error.ts";
import { type FormHandler, uuidIn } from "../../routing.tsx";
import { actorNames } from "../../ui/labels.tsx";
import { changeIn, whatItDid } from "../changes.ts";

/** Begins the field name of each case that is ticked. */
export const TICKED = "case.";

export const changeTicked: FormHandler = {
  right: "read_cases",
  async run({ within, member }, { fields }) {
    // A button in a row names its own case, whatever is ticked.
    const [pressed, id, seen] = fields.row?.split(" ") ?? [];
    const ticked = Object.entries(id ? { [TICKED + id]: seen } : fields).filter(([name]) => name.startsWith(TICKED));
    if (ticked.length === 0) throw new InputError("Tick at least one case first.", "请先勾选至少一个会话。");
    const chosen = new Map(ticked.map(([name, mark]) => [uuidIn(name.slice(TICKED.length)), lastSeenIn(mark)]));
    const change = changeIn(pressed ? { do: pressed } : fields);
    return within(async (tx) => {
      await applyChangeToAll(tx, member.slackId, chosen, change);
      return whatItDid(change, chosen.size, await actorNames(tx));
    });
  },
};
