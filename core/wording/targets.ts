import type { Bilingual } from "../values/language.ts";
import type { TargetKind } from "../values/targets.ts";

interface TargetWords {
  kinds: Record<TargetKind, string>;
  /** For staff. */
  alerts: Record<"warned" | "escalated", (kind: string, dueAt: string) => string>;
  /** The rest are for the customer. */
  expectBy(time: string): string;
  nudge(daysUntilClosing: number | null): string;
  closed: string;
}

export const targetWords: Bilingual<TargetWords> = {
  en: {
    kinds: { first_reply: "First reply", next_reply: "Next reply", resolution: "Resolution" },
    alerts: {
      warned: (kind, dueAt) => `${kind} is due by ${dueAt}.`,
      escalated: (kind, dueAt) => `Target missed: ${kind.toLowerCase()} was due by ${dueAt}.`,
    },
    expectBy: (time) => ` We aim to reply by ${time}.`,
    nudge: (days) =>
      `Do you still need help with this? If so, just reply here.${
        days ? ` Otherwise we'll close this conversation in about ${days === 1 ? "a day" : `${days} days`}.` : ""
      }`,
    closed: "We haven't heard back, so we've closed this conversation. If you need anything more, just write again.",
  },
  zh: {
    kinds: { first_reply: "首次回复", next_reply: "后续回复", resolution: "解决" },
    alerts: {
      warned: (kind, dueAt) => `${kind}时限将于 ${dueAt} 到期。`,
      escalated: (kind, dueAt) => `已超时：${kind}时限为 ${dueAt}。`,
    },
    expectBy: (time) => `我们会争取在 ${time} 前回复。`,
    nudge: (days) =>
      `请问这件事还需要帮助吗？如有需要，直接在这里回复即可。${days ? `否则本次会话将在约 ${days} 天后结束。` : ""}`,
    closed: "暂未收到您的回复，本次会话已结束。如还有需要，随时留言即可。",
  },
};
