import type { MrkdwnElement, PlainTextElement } from "@slack/web-api";
import type { Parties } from "../../core/approvals/card/parties.ts";
import type { Language } from "../../core/values/language.ts";
import { approvalWords } from "../../core/wording/staff/approvals.ts";
import { escapeMarkup } from "../slack/markup.ts";
import { plain } from "./blocks.ts";

/** Whose order it is and, where that may be someone else, who asked. */
export function partyFields(
  { customer, companyName, asker }: Parties,
  language: Language,
): (PlainTextElement | MrkdwnElement)[] {
  const words = approvalWords[language];
  const owner = [asker ? words.orderOf : words.customer, `${customer.name} (${customer.id})`, companyName];
  const whose = plain(owner.filter(Boolean).join("\n"));
  if (!asker) return [whose];
  const described = asker.customerId ? `${asker.name} (${asker.customerId})` : words.ofTheCompany;
  const lines = [words.askedBy, asker.slackId && `<@${asker.slackId}>`, escapeMarkup(described)];
  return [{ type: "mrkdwn", text: lines.filter(Boolean).join("\n"), verbatim: true }, whose];
}
