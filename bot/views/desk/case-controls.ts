import type { Button, Overflow } from "@slack/web-api";
import type { Tagged } from "../../../core/cases/desk/tags.ts";
import type { Case } from "../../../core/cases/tables.ts";
import type { Merchant } from "../../../core/merchants/merchants.ts";
import { formatTime } from "../../../core/values/dates.ts";
import { joinList } from "../../../core/values/language.ts";
import { deskWords } from "../../../core/wording/staff/desk.ts";
import { slackDeskWords } from "../../../core/wording/staff/slack-desk.ts";
import { triageWords } from "../../../core/wording/staff/triage.ts";
import { targetWords } from "../../../core/wording/targets.ts";
import { actionButton, menu } from "../blocks.ts";
import { writeTarget } from "../button-target.ts";

// A case looks and works alike on its card and in App Home.

/** One line of plain text, which is empty when there is nothing unusual to say. */
export function standingOf({ language, timeZone }: Merchant, found: Tagged, now: Date): string {
  const words = slackDeskWords[language];
  const { priority, dueAt, dueTarget, snoozedUntil, awaitsCustomerSince, tags } = found;
  const target = dueTarget && targetWords[language].kinds[dueTarget];
  return [
    priority !== "normal" && words.priority(deskWords[language].priorities[priority]),
    dueAt && target && (dueAt > now ? words.due : words.overdue)(target, formatTime(dueAt, timeZone)),
    snoozedUntil && words.snoozed(formatTime(snoozedUntil, timeZone)),
    awaitsCustomerSince && words.awaitsCustomer,
    tags.length > 0 && words.tags(joinList(tags, language)),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The likely next steps are buttons, and the rest share a menu. `seen` is the case's `lastSeenMark`. */
export function controlsFor({ id, language }: Merchant, found: Case, seen: string): (Button | Overflow)[] {
  const { buttons } = triageWords[language];
  const target = writeTarget(id, found.id);
  const more = (...keys: (keyof typeof slackDeskWords.en.menu)[]): Overflow =>
    menu(
      "case_more",
      keys.map((key) => ({ label: slackDeskWords[language].menu[key], value: writeTarget(id, found.id, key) })),
    );
  if (found.closedAt) return [actionButton("case_reopen", buttons.reopen, target), more("triage", "note")];
  const claim = actionButton("case_claim", buttons.claim, target, found.handOffReason ? "primary" : undefined);
  const close = actionButton("case_close", buttons.close, writeTarget(id, found.id, seen));
  if (!found.handOffReason) return [claim, close, more("assign", "triage", "note")];
  return [
    ...(found.claimedBy ? [] : [claim]),
    actionButton("case_reply", buttons.reply, target, found.claimedBy ? "primary" : undefined),
    actionButton("case_hand_back", buttons.handBack, writeTarget(id, found.id, seen)),
    close,
    more("assign", "triage", "note", found.snoozedUntil ? "wake" : "snooze"),
  ];
}
