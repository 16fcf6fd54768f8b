import { humanButton } from "../actions/refund/describe.ts";
import { isAboutAnOrder } from "../procedures/built-in.ts";
import { buttonWords } from "../wording/buttons.ts";
import { consentWords } from "../wording/consent.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import { replyWords } from "../wording/replies.ts";
import type { Request } from "./request.ts";
import type { Ending } from "./work.ts";

const MESSAGE_CHARACTERS_MAX = 8000;

export function handedOff(reason: HandOffReason): Ending {
  return { by: "application", handOff: { reason } };
}

/** Requests that the application settles itself, before any budget is touched. Null when it takes an assistant. */
export function withoutAssistant({
  reading,
  messages,
  language,
  merchant,
  person,
  savedLanguage,
  overHourlyLimit,
  text,
}: Request): Ending | null {
  const by = "application";
  // First, so that asking for a person passes every limit.
  if (reading.intent === "human/asked" && reading.sure) return handedOff("asked");
  if (messages.some((message) => [...message.text].length > MESSAGE_CHARACTERS_MAX)) return handedOff("too_long");
  if (!text.trim()) return handedOff("attachment");
  if (reading.intent === "other/forget") {
    if (!savedLanguage) return { by, text: consentWords[language].nothingSaved };
    const wording = consentWords[language].offerToForget(savedLanguage);
    return { by, text: wording, buttons: [{ kind: "forget", label: buttonWords[language].forget, wording }] };
  }
  if (overHourlyLimit)
    return {
      by,
      text: replyWords[language].tooMany(merchant.settings.requestsPerHour ?? 0),
      buttons: [humanButton(language)],
    };
  if (reading.intent === "human/legal" && reading.sure) return handedOff("legal");
  if (reading.intent === "other/language") return { by, text: consentWords[language].switched };
  if (reading.intent === "other/thanks") return { by, text: replyWords[language].welcome };

  const namesOrder = reading.mentions.some(({ looksLikeOrder }) => looksLikeOrder);
  const speaksOfOwn = reading.wantsRefund || /\b(?:my|our)\b|我的|我们的|我买/i.test(text);
  if (!person.customerId && (namesOrder || (isAboutAnOrder(reading.intent) && reading.sure && speaksOfOwn)))
    return { by, needsLink: true };
  return null;
}
