import { isCourtesy } from "../../../cases/inbox/whole-message.ts";
import type { Intent } from "../../../procedures/built-in.ts";
import { consistingOf, wordsOf } from "../learning/vocabulary.ts";

const CHARACTERS_MAX = 60;
const SOFTENERS = "please pls then and oh well now 那 就 请 麻烦 帮我 你 了 吧 的 啊 呀 呢 哈 亲".split(" ");
const SHORT_ANSWERS = (["other/no", "other/yes", "other/thanks"] as const).map((intent) => ({
  intent,
  isAllOf: consistingOf(intent, SOFTENERS),
}));

/** A message that is wholly a yes, a no or thanks. Anything more, even a question mark, makes it something else. */
export function shortAnswerIn(text: string): Intent | undefined {
  if (text.length > CHARACTERS_MAX) return undefined;
  if (text.includes("?") || text.includes("？")) return wordsOf(text).length === 0 ? "other/confused" : undefined;
  return SHORT_ANSWERS.find(({ isAllOf }) => isAllOf(text))?.intent ?? (isCourtesy(text) ? "other/thanks" : undefined);
}
