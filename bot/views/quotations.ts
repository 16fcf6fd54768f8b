import type { KnownBlock } from "@slack/web-api";
import type { Message } from "../../core/cases/inbox/messages.ts";
import { describeQuoted } from "../../core/cases/inbox/quoted.ts";
import type { Case } from "../../core/cases/tables.ts";
import type { Language } from "../../core/values/language.ts";
import { clip } from "../../core/values/text.ts";
import { pressedLine } from "../../core/wording/quoted.ts";
import { approvalWords } from "../../core/wording/staff/approvals.ts";
import { footnote, labelled, link, markupSection } from "./blocks.ts";

type Thread = Pick<Case, "channel" | "threadTs"> & { directChannel?: string | null };

const MESSAGE_CHARACTERS = 600;
const QUOTED_CHARACTERS = 400;
const LINKS_MAX = 5;

/** The customer's own words, presses and quotations, then links to the thread of `request` and to files that are not `listed` elsewhere. */
export function theirWords(
  label: string,
  request: Thread | undefined,
  messages: Message[],
  language: Language,
  listed: Message[] = [],
): KnownBlock[] {
  const words = approvalWords[language];
  const quoted = messages.flatMap(({ body }) => {
    const text = clip(body?.text ?? "", MESSAGE_CHARACTERS);
    return [
      ...(text ? [body?.choice ? pressedLine[language](text) : `“${text}”`] : []),
      ...(body?.quoted ? [clip(describeQuoted(body, language).join("\n"), QUOTED_CHARACTERS)] : []),
    ];
  });
  const attachments = fileLinks(messages, language);
  const elsewhere = latestFileLinks(listed, language);
  const unlisted = attachments.filter((each) => !elsewhere.includes(each));
  const links = [...threadLink(request, words.openThread), ...unlisted].slice(0, LINKS_MAX);
  return [
    ...labelled(label, quoted.length > 0 ? quoted : [attachments.length > 0 ? words.attachment : words.wordsGone]),
    ...(links.length > 0 ? [footnote(links.join(" · "))] : []),
  ];
}

/** Nothing for direct messages, which staff cannot open. */
export function threadLink(thread: Thread | undefined, label: string): string[] {
  return thread?.channel && thread.threadTs && thread.channel !== thread.directChannel
    ? [link(permalink(thread.channel, thread.threadTs), label)]
    : [];
}

/** A case follows its person from thread to thread. A card is about what was asked in one of them. */
export function threadOf(found: Case | undefined, request: Message | undefined): Thread | undefined {
  return found && request && { ...request, directChannel: found.directChannel };
}

/** The latest files among these messages, under a title. */
export function attached(title: string, messages: Message[], language: Language): KnownBlock[] {
  const links = latestFileLinks(messages, language);
  return links.length > 0 ? [markupSection(`*${title}*\n${links.join(" · ")}`)] : [];
}

const latestFileLinks = (messages: Message[], language: Language): string[] =>
  fileLinks(messages, language).slice(-LINKS_MAX);

/** To our copy, behind the site's sign-in. With none, to the file in Slack, or else to its message. */
function fileLinks(messages: Message[], language: Language): string[] {
  const { attachment } = approvalWords[language];
  return messages.flatMap(({ body, channel, ts }) =>
    (body?.files ?? []).flatMap((file) =>
      channel && ts
        ? link(file.copy?.link ?? file.link ?? permalink(channel, ts), clip(file.name ?? attachment, 60))
        : [],
    ),
  );
}

function permalink(channel: string, ts: string): string {
  return `https://slack.com/archives/${channel}/p${ts.replace(".", "")}`;
}
