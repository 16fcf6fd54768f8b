import type { Reply } from "../../cases/outbox/notice.ts";
import { buttonWords } from "../../wording/buttons.ts";
import { consentWords } from "../../wording/consent.ts";
import type { Memory } from "../memory.ts";
import { languageAskedIn } from "../offline/cues.ts";
import { speaksOfRemembering } from "../offline/memory-cues.ts";
import type { Request } from "../request.ts";

/** When the person has just asked for a language that is not saved: once in a case, and again after a withdrawal. */
export function offerToRemember(request: Request, reply: Reply): Pick<Memory, "offeredToRemember" | "consentAtOffer"> {
  const { text, language, savedLanguage, memory, person } = request;
  const consentAtOffer = Number(person.consentChangedAt);
  const isOffered = memory.offeredToRemember && (memory.consentAtOffer ?? 0) === consentAtOffer;
  if (isOffered || languageAskedIn(text) !== language || savedLanguage === language) return {};
  const wording = consentWords[language].offer;
  reply.statusLines.push(wording);
  reply.buttons.push({ kind: "remember", label: buttonWords[language].remember, language, wording });
  return { offeredToRemember: true, consentAtOffer };
}

/** Whenever a preference is saved and the talk is about remembering, whoever wrote the reply. */
export function offerToForget({ text, hints, language, savedLanguage }: Request, reply: Reply): void {
  const isOnTopic =
    ["other/forget", "other/remember", "other/language"].includes(hints.intent) || speaksOfRemembering(text);
  if (!savedLanguage || !isOnTopic) return;
  const wording = consentWords[language].offerToForget(savedLanguage);
  if (reply.text) reply.statusLines.push(wording);
  else reply.text = wording;
  reply.buttons.push({ kind: "forget", label: buttonWords[language].forget, wording });
}
