import { replaceZonedTimes } from "../../core/values/dates.ts";

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** A message as its author typed it: Slack's tokens unwrapped, then its entities decoded once. */
export function typedText(markup: string): string {
  return markup
    .replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, (_token, target: string, label?: string) => {
      if (/^[@#!]/.test(target)) return `${target.startsWith("#") ? "#" : "@"}${label ?? target.slice(1)}`;
      if (/^(?:mailto|tel):/.test(target)) return label ?? target.replace(/^\w+:/, "");
      return !label || target.endsWith(label) ? (label ?? target) : `${label} (${target})`;
    })
    .replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);
}

export function mentionedIn(markup: string): string[] {
  return [...markup.matchAll(/<@(\w+)(?:\|[^<>]*)?>/g)].map(([, id]) => id as string);
}

/** A mention at either end says whom a message is for. One in the middle only talks about them. */
export function isAddressed(markup: string): boolean {
  return /^\s*(?:(?:hi|hey|hello|cc|(?:good )?(?:morning|afternoon)|[你您]好)[\s,，]*)?<@\w|<@\w+(?:\|[^<>]*)?>[\s?？!！.。]*$/i.test(
    markup,
  );
}

export function escapeMarkup(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Text as markup, in which each reader sees times by their own clock. */
export function withDateTokens(text: string): string {
  return replaceZonedTimes(
    escapeMarkup(text),
    (instant, written) => `<!date^${instant.getTime() / 1000}^{date_num} {time}|${written}>`,
  );
}

export function timeOf(ts: string): Date {
  return new Date(Number(ts) * 1000);
}

export function tsOf(time: Date): string {
  return (time.getTime() / 1000).toFixed(6);
}
