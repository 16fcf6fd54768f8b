import { humanButton } from "../../approvals/buttons.ts";
import { isAboutAnOrder } from "../../procedures/built-in.ts";
import { consentWords } from "../../wording/consent.ts";
import { replyWords } from "../../wording/replies.ts";
import { handedOff, type Intention } from "../intention.ts";
import { MESSAGE_CHARACTERS_MAX, type Request } from "../request.ts";

/** Requests that the application settles itself, before any budget is touched. Null when it takes an assistant. */
export function shortcutFor({
  hints,
  messages,
  language,
  merchant,
  person,
  savedLanguage,
  overHourlyLimit,
  hasMoved,
  text,
}: Request): Intention | null {
  const by = "application";
  // First, so that asking for a person passes every limit.
  if (hints.intent === "human/asked" && hints.sure) return handedOff("asked");
  if (messages.some((message) => [...message.text].length > MESSAGE_CHARACTERS_MAX)) return handedOff("too_long");
  if (!text.trim()) return handedOff("attachment");
  if (hasMoved) return { by, text: replyWords[language].accessChanged };
  // With a preference saved, the offer to forget it is the whole reply.
  if (hints.intent === "other/forget")
    return savedLanguage ? { by } : { by, text: consentWords[language].nothingSaved };
  if (overHourlyLimit)
    return {
      by,
      text: replyWords[language].tooMany(merchant.settings.requestsPerHour ?? 0),
      buttons: [humanButton(language)],
    };
  if (hints.intent === "human/legal" && hints.sure) return handedOff("legal");
  if (hints.intent === "other/language") return { by, text: consentWords[language].switched };
  if (hints.intent === "other/thanks") return { by, text: replyWords[language].welcome };

  const namesOrder = hints.mentions.some(({ looksLikeOrder }) => looksLikeOrder);
  const speaksOfOwn = hints.wantsRefund || /\b(?:my|our)\b|我的|我们的|我买/i.test(text);
  if (!person.customerId && (namesOrder || (isAboutAnOrder(hints.intent) && hints.sure && speaksOfOwn)))
    return { by, needsLink: true };
  return null;
}
