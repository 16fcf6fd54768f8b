import { DateTime } from "luxon";
import { SNOOZES, snoozeEnd } from "../../../core/cases/desk/snooze.ts";
import { splitTags } from "../../../core/cases/desk/triage.ts";
import { type DeskChange, PLAIN_VERBS } from "../../../core/cases/queue/changes.ts";
import { formatTime } from "../../../core/values/dates.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { PRIORITIES } from "../../../core/values/priority.ts";
import { deskWords } from "../../../core/wording/staff/desk.ts";
import { type Done, done } from "../routing.tsx";
import { currentVisit, type Fields, siteLanguage } from "../visit.ts";

/** What the pressed button of `Verbs` asks for. */
export function changeIn({ do: pressed = "", tags = "", until }: Fields): DeskChange {
  const { merchant, store } = currentVisit();
  const [, named = "", choice] = /^([^:]*):?(.+)?$/s.exec(pressed) ?? [];
  const verb = named === "typed" ? (until && !tags ? "snooze" : "tag") : named;
  const priority = PRIORITIES.find((each) => each === choice);
  const pause = SNOOZES.find((each) => each === choice);
  if (verb === "assign") return { verb, to: choice ?? null };
  if (verb === "priority" && priority) return { verb, priority };
  if (verb === "untag" && choice) return { verb, tags: [choice] };
  if (verb === "close") return { verb, quietly: choice === "quietly" };
  const plain = PLAIN_VERBS.find((each) => each === verb);
  if (plain) return { verb: plain };
  if (verb === "tag") {
    if (!tags) throw new InputError("Type a tag first.", "请先填写标签。").on("tags");
    return { verb, tags: splitTags(tags) };
  }
  if (verb !== "snooze") throw new InputError("Choose what to do.", "请选择要执行的操作。");
  if (pause) return { verb, until: snoozeEnd(merchant, store.clock(), pause) };
  const typed = DateTime.fromISO(until ?? "", { zone: merchant.timeZone });
  if (!typed.isValid) throw new InputError("Choose a day and a time.", "请选择日期和时间。").on("until");
  return { verb, until: typed.toJSDate() };
}

export function whatItDid(change: DeskChange, count: number, nameOf: (slackId: string) => string): Done {
  const [en, zh] = wordsFor(change, nameOf);
  return count === 1 ? done(`${en}.`, `${zh}。`) : done(`${en}: ${count} cases.`, `${zh}：共 ${count} 个会话。`);
}

function wordsFor(change: DeskChange, nameOf: (slackId: string) => string): [english: string, chinese: string] {
  const { member, merchant } = currentVisit();
  switch (change.verb) {
    case "assign":
      if (!change.to) return ["Left unassigned", "已取消分配"];
      if (change.to === member.slackId) return wordsFor({ verb: "claim" }, nameOf);
      return [`Assigned to ${nameOf(change.to)}`, `已分配给 ${nameOf(change.to)}`];
    case "claim":
    case "take":
      return ["Assigned to you", "已分配给您"];
    case "priority": {
      const name = deskWords[siteLanguage()].priorities[change.priority];
      return [`Priority set to ${name}`, `优先级已设为“${name}”`];
    }
    case "tag":
    case "untag": {
      const tags = change.tags.map((tag) => `#${tag}`).join(" ");
      return change.verb === "tag"
        ? [`Tagged ${tags}`, `已添加标签 ${tags}`]
        : [`Removed ${tags}`, `已移除标签 ${tags}`];
    }
    case "snooze": {
      const until = formatTime(change.until, merchant.timeZone);
      return [`Snoozed until ${until}`, `已暂缓至 ${until}`];
    }
    case "wake":
      return ["No longer snoozed", "已结束暂缓"];
    case "close":
      return change.quietly ? ["Closed without a word", "已关闭，未告知客户"] : ["Closed", "已关闭"];
    case "reopen":
      return ["Reopened, and assigned to you", "已重新打开，并分配给您"];
    case "hand-back":
      return ["Handed back to the agent", "已交还给助手"];
    case "dismiss":
      return ["Dismissed from the loose ends", "已从未了事项中移除"];
  }
}
