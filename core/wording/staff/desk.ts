import type { Bilingual } from "../../values/language.ts";
import type { Priority } from "../../values/priority.ts";

export const SNOOZES = ["hour", "four_hours", "tomorrow", "three_days", "next_week"] as const;
export type Snooze = (typeof SNOOZES)[number];

interface DeskWords {
  priorities: Record<Priority, string>;
  snoozes: Record<Snooze, string>;
  pings: Record<"assigned" | "woken" | "customer_wrote" | "urgent" | "routed" | "owned", string>;
}

export const deskWords: Bilingual<DeskWords> = {
  en: {
    priorities: { low: "Low", normal: "Normal", high: "High", urgent: "Urgent" },
    snoozes: {
      hour: "For an hour",
      four_hours: "For four hours",
      tomorrow: "Until tomorrow morning",
      three_days: "For three days",
      next_week: "Until next Monday",
    },
    pings: {
      assigned: "This case has been assigned to you.",
      woken: "The snooze is over.",
      customer_wrote: "The customer has written.",
      urgent: "This case has become urgent.",
      routed: "Cases of this kind go to you.",
      owned: "This is one of your accounts.",
    },
  },
  zh: {
    priorities: { low: "低", normal: "普通", high: "高", urgent: "紧急" },
    snoozes: {
      hour: "1 小时后",
      four_hours: "4 小时后",
      tomorrow: "明天上班时",
      three_days: "3 天后",
      next_week: "下周一",
    },
    pings: {
      assigned: "这个会话已分配给您。",
      woken: "暂缓时间已到。",
      customer_wrote: "客户发来了新消息。",
      urgent: "这个会话已变为紧急。",
      routed: "这类会话由您负责。",
      owned: "这是您负责的客户。",
    },
  },
};
