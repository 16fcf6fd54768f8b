import type { Assistant } from "../agent/assistant.ts";
import type { Draft } from "../agent/draft.ts";
import { loadConversation } from "../agent/request/conversation.ts";
import { askingFor, type Request, requestFrom } from "../agent/request/request.ts";
import { composeResponse } from "../agent/response/compose.ts";
import { type Message, messagesOf } from "../cases/inbox/messages.ts";
import { isSmallTalk, wantsOnlyAPerson } from "../cases/inbox/whole-message.ts";
import type { Source } from "../cases/outbox/notice.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { replyWords } from "../wording/replies.ts";
import { runUnsaved } from "./unsaved-run.ts";

const MESSAGES_MAX = 3;
const SOURCES_MAX = 10;

export type Suggestion =
  | { text: string; sources: Source[]; assistant: string }
  /** `sources` is then what it looked at, which may still help whoever writes. */
  | { lacking: "question" | "answer" | "budget" | "checks"; sources: Source[] };

/** Words for staff to edit and send, from the same loop and checks as a reply. Nothing is kept, offered or done. */
export async function suggestReply(
  store: Store,
  assistant: Assistant,
  merchantId: string,
  caseId: string,
): Promise<Suggestion> {
  const asked = await store.within(merchantId, (tx) => requestIn(tx, caseId));
  if (!asked) return { lacking: "question", sources: [] };
  const { draft, progress } = await runUnsaved(store, assistant, asked);
  // Without a language to remember or a file to mention, the application adds only what its records say.
  const request = { ...askingFor(asked, progress.language), savedLanguage: null, messages: [] };
  const { reply } = await store.within(merchantId, (tx) =>
    composeResponse(tx, request, { ...progress, language: undefined }, wordsOf(draft), null),
  );
  const { pressToConfirm, pressToWithdraw, shallIRequest } = replyWords[reply.language];
  const lines = reply.statusLines.filter((line) => ![pressToConfirm, pressToWithdraw, shallIRequest].includes(line));
  const text = [reply.text, ...lines].filter(Boolean).join("\n\n").replace(/^> /gm, "");
  if (text) return { text, sources: reply.cited, assistant: draft.by };
  const reason = draft.handOff?.reason;
  const lacking = reason === "budget" ? reason : reason === "failed_checks" ? "checks" : "answer";
  return { lacking, sources: reply.answer?.given.slice(0, SOURCES_MAX) ?? [] };
}

/** A refund that it would have requested is only quoted. Whatever else it meant to do is dropped. */
function wordsOf({ by, text, citedIds, refunds }: Draft): Draft {
  return { by, text, citedIds, refunds: refunds?.map((refund) => ({ ...refund, unconfirmed: true })) };
}

async function requestIn(tx: Tx, caseId: string): Promise<Request | undefined> {
  const conversation = (await loadConversation(tx, caseId))?.conversation;
  if (!conversation) return undefined;
  const messages = (await messagesOf(tx, caseId)).flatMap(matterIn);
  // What staff have not answered yet or, if they have answered everything, the last thing that was asked.
  const answeredAt = Math.max(
    0,
    ...conversation.history.flatMap(({ from, at }) => (from === "staff" ? Number(at) : [])),
  );
  const open = messages.filter(({ at }) => Number(at) > answeredAt).slice(-MESSAGES_MAX);
  const asked = open.length > 0 ? open : messages.slice(-1);
  if (asked.length === 0 || conversation.hasMoved) return undefined;
  const history = conversation.history.filter(({ text }) => asked.every((message) => message.text !== text));
  return requestFrom({
    ...conversation,
    history,
    messages: asked,
    waiting: [],
    overHourlyLimit: false,
    isSuggestion: true,
    kinds: [],
  });
}

/** Presses, greetings and asking for a person say nothing of what the case is about. */
function matterIn({ staffId, body, at }: Message): Request["messages"] {
  return staffId || !body || body.choice || wantsOnlyAPerson(body) || isSmallTalk(body.text) ? [] : [{ ...body, at }];
}
