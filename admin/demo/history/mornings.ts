import type { Posted } from "../../../bot/workspace/directory.ts";
import { later, MINUTE_MS } from "../../../core/values/dates.ts";
import { slackTime } from "./play.ts";
import type { Script } from "./scripts.ts";

interface Morning {
  channel: string;
  /** Not from the tour's buyer, whose first step would join this case. */
  question: Script<string>;
  /** Staff's news, and the buyer's answer to it. Qinghe has no part in it. */
  talk: [user: string, text: string][];
}

/** What is already in the channels that the page opens on. */
export const MORNINGS: Morning[] = [
  {
    channel: "CWILLOW",
    question: { minutesAgo: 26, who: "hao", asks: "Where is QH-6005?" },
    talk: [
      ["UADMIN", "Hello Willow! The new celadon is out of the kiln, and ships from Monday."],
      ["UIRIS", "Good timing. Our fourth teahouse opens next month, so we'll need more of everything."],
    ],
  },
  {
    channel: "CCEDAR",
    question: { minutesAgo: 33, who: "tom", asks: "QH-4004 到哪了？" },
    talk: [
      ["UADMIN", "雪松的各位好！新一窑青瓷已经出窑，下周一开始发货。"],
      ["UYAN", "来得正好，西湖店下个月开业，茶具都得再添一批。"],
    ],
  },
];

/** A thread in each of those channels, some minutes before its question. */
export function smallTalk(posts: Posted[]): Posted[] {
  return MORNINGS.flatMap(({ channel, talk }) => {
    const question = posts.find((post) => post.channel === channel);
    if (!question) return [];
    const timeOf = (turn: number): string =>
      slackTime(later(new Date(Number(question.ts) * 1000), (turn * 6 - 45) * MINUTE_MS));
    return talk.map(
      ([user, text], turn): Posted => ({
        type: "message",
        channel,
        user,
        text,
        ts: timeOf(turn),
        thread_ts: turn > 0 ? timeOf(0) : undefined,
      }),
    );
  });
}
