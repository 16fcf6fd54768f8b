import type { Reply } from "../../cases/outbox/notice.ts";
import { buttonWords } from "../../wording/buttons.ts";
import { consentWords } from "../../wording/consent.ts";
import { languageAskedIn } from "../offline/cues.ts";
import type { Request } from "../request.ts";

/** Once in a case, and only when the person has just asked for a language that is not already saved. */
export function offerToRemember({ text, language, savedLanguage, memory }: Request, reply: Reply): boolean {
  if (memory.offeredToRemember || languageAskedIn(text) !== language || savedLanguage === language) return false;
  const wording = consentWords[language].offer;
  reply.statusLines.push(wording);
  reply.buttons.push({ kind: "remember", label: buttonWords[language].remember, language, wording });
  return true;
}
