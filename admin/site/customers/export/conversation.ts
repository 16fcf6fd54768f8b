import { describeQuoted } from "../../../../core/cases/inbox/quoted.ts";
import { replyText } from "../../../../core/cases/outbox/notice.ts";
import type { HeldCase } from "../../../../core/privacy/export.ts";
import { formatTime } from "../../../../core/values/dates.ts";
import type { Language } from "../../../../core/values/language.ts";
import { exportWords } from "../../../../core/wording/export.ts";

/** Empty lines are dropped. */
export type Entry = [label: string, lines: (string | null | undefined)[]];

/** Who said what, oldest first. */
export function entriesOf({ messages, replies, notes }: HeldCase, language: Language, timeZone: string): Entry[] {
  const words = exportWords[language];
  const turns = [
    ...messages.map(({ at, staffId, body }) => ({
      at,
      who: staffId ? words.staff : words.you,
      lines: body
        ? [
            body.text,
            ...describeQuoted(body, language),
            ...(body.files ?? []).map(({ name, link }) => `${words.attached}: ${name ?? link ?? "Slack"}`),
          ]
        : [words.deleted],
    })),
    ...replies.map(({ at, body, status, channel }) => ({
      at,
      who: status === "done" && (channel || body.answer) ? words.assistant : words.unsent,
      lines: [replyText(body).replace(/^> /gm, "")],
    })),
    // A reason is told to the customer, and so stands in a reply.
    ...notes.flatMap(({ at, kind, text }) => (text && kind !== "reason" ? { at, who: words.note, lines: [text] } : [])),
  ];
  return turns
    .sort((a, b) => Number(a.at) - Number(b.at))
    .map(({ at, who, lines }) => [`${who}\n${formatTime(at, timeZone)}`, lines]);
}
