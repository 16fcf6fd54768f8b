import type { MrkdwnElement, PlainTextElement } from "@slack/web-api";
import type { Parties } from "../../core/approvals/card/parties.ts";
import { accountOfWriter, isStranger, nameOfWriter, type Writer } from "../../core/customers/writers.ts";
import { type Language, present } from "../../core/values/language.ts";
import { clip } from "../../core/values/text.ts";
import { approvalWords } from "../../core/wording/staff/approvals.ts";
import { triageWords } from "../../core/wording/staff/triage.ts";
import { escapeMarkup } from "../slack/markup.ts";
import { plain } from "./blocks.ts";

const NAME_SHOWN = 80;

/** Whose order it is and, where that may be someone else, who asked. */
export function partyFields(
  { customer, companyName, asker }: Parties,
  language: Language,
): (PlainTextElement | MrkdwnElement)[] {
  const words = approvalWords[language];
  const owner = [
    asker ? words.orderOf : words.customer,
    `${customer.name} (${customer.id})`,
    companyName !== customer.name && companyName,
  ];
  const whose = plain(owner.filter(Boolean).join("\n"));
  if (!asker) return [whose];
  const name = nameOfWriter({ ...asker, slackId: null, customerName: asker.name });
  const standing = asker.customerId ? `${asker.name} (${asker.customerId})` : words.ofTheCompany;
  const described = name && name !== asker.name ? `${name} · ${standing}` : standing;
  // The field beside it already names their own account.
  const isOwn = asker.slackId && asker.customerId === customer.id;
  const mention = asker.slackId && `<@${asker.slackId}>`;
  const who = isOwn
    ? present([escapeMarkup(name), mention]).join(" ")
    : present([mention, escapeMarkup(described)]).join("\n");
  return [{ type: "mrkdwn", text: `${words.askedBy}\n${who}`, verbatim: true }, whose];
}

/** For a line of markup: a name, a mention and whom they write for. */
export function whoWrote(writer: Writer, language: Language): string {
  const name = nameOfWriter({ ...writer, slackId: null });
  const account = isStranger(writer) ? triageWords[language].unlinked : accountOfWriter(writer);
  const shown = (text: string | null): string | null => text && escapeMarkup(clip(text, NAME_SHOWN));
  const person = [shown(name), writer.slackId && `<@${writer.slackId}>`].filter(Boolean).join(" ");
  return [person, shown(account)].filter(Boolean).join(" · ");
}
