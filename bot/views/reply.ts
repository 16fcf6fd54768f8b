import type { KnownBlock } from "@slack/web-api";
import { citationOf, type Reply, replyText } from "../../core/cases/outbox/notice.ts";
import type { Notice } from "../../core/cases/outbox/outbox.ts";
import type { Merchant } from "../../core/merchants/merchants.ts";
import { buttonKey } from "../../core/presses/presses.ts";
import { joinSentences } from "../../core/values/language.ts";
import { buttonWords } from "../../core/wording/buttons.ts";
import { replyWords } from "../../core/wording/replies.ts";
import { withDateTokens } from "../slack/markup.ts";
import { actionButton, actions, fallback, markupSection, plainFootnotes, prose, type View } from "./blocks.ts";
import { writeTarget } from "./button-target.ts";

export function replyView(merchant: Merchant, { id, helpful }: Notice, reply: Reply): View {
  const { language, answer, staff } = reply;
  const words = replyWords[language];
  const target = (key: string): string => writeTarget(merchant.id, id, key);
  const sources = reply.cited.map((source) => citationOf(source, language));
  const isRated = helpful !== null;
  // "Not helpful" brings the button for a person, so every answer has a way out. A read-back is no answer yet.
  const isRatable =
    sources.length > 0 && answer && !reply.buttons.some(({ kind }) => kind === "human" || kind === "confirm");
  const colon = language === "zh" ? "：" : ": ";
  const asksForRating = !isRated && (isRatable || reply.asksSatisfaction);
  const buttons = [
    ...reply.buttons.map((button, position) => {
      // Action ids must differ within a block.
      const isRepeat = reply.buttons.findIndex(({ kind }) => kind === button.kind) < position;
      const style =
        button.kind === "request_refund" || (button.kind === "confirm" && !isRepeat) ? "primary" : undefined;
      const actionId = `${"request" in button ? "action" : "reply"}_${button.kind}${isRepeat ? `_${position}` : ""}`;
      return actionButton(actionId, button.label, target(buttonKey(button)), style);
    }),
    ...(asksForRating ? (["helpful", "unhelpful"] as const) : []).map((rating) =>
      actionButton(`rate_${rating}`, buttonWords[language][rating], target(rating)),
    ),
  ];
  const notes = [
    answer?.assistant === "offline" && words.offline,
    merchant.demo && words.demo,
    isRated && words.thanksForRating,
  ];
  const note = joinSentences(
    notes.filter((line) => line !== false),
    language,
  );
  return {
    text: fallback(staff ? `${staff.name}${colon}${reply.text}` : replyText(reply)),
    blocks: [
      ...plainFootnotes(staff ? [`${staff.name} · ${merchant.name}`] : []),
      ...prose(reply.text),
      ...statusBlocks(reply.statusLines),
      ...prose(reply.signOff ?? ""),
      ...plainFootnotes(sources.length > 0 ? [`${words.sources}${colon}${sources.join(" · ")}`] : []),
      ...actions(buttons),
      ...plainFootnotes(note ? [note] : []),
    ],
  };
}

/** A line that gives a time stands alone as markup. The rest, which may name goods, stay plain. */
function statusBlocks(lines: string[]): KnownBlock[] {
  const at = lines.findIndex((line) => withDateTokens(line).includes("<!date"));
  if (at < 0) return prose(lines.join("\n"));
  const timed = markupSection(withDateTokens(lines[at] as string));
  return [...prose(lines.slice(0, at).join("\n")), timed, ...statusBlocks(lines.slice(at + 1))];
}
