import { humanButton } from "../../approvals/buttons.ts";
import { replyWords } from "../../wording/replies.ts";
import { handedOff, type Intention } from "../intention.ts";
import { MESSAGE_CHARACTERS_MAX, type Request } from "../request.ts";
import { wantsOnlyAPerson } from "../whole-message.ts";

/** All that stands ahead of the assistant: a bare request for a person, and limits. Null for anything else. */
export function shortcutFor({
  messages,
  language,
  merchant,
  overHourlyLimit,
  hasMoved,
  text,
}: Request): Intention | null {
  const by = "application";
  // First, so that asking for a person passes every limit.
  if (messages.some(wantsOnlyAPerson)) return handedOff("asked");
  if (messages.some((message) => [...message.text].length > MESSAGE_CHARACTERS_MAX)) return handedOff("too_long");
  if (!text.trim()) return handedOff("attachment");
  if (hasMoved) return { by, text: replyWords[language].accessChanged };
  if (!overHourlyLimit) return null;
  const limit = merchant.settings.requestsPerHour ?? 0;
  return { by, text: replyWords[language].tooMany(limit), buttons: [humanButton(language)] };
}
