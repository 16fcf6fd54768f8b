/** Slack shows Markdown's marks as they are, and its own fail beside Chinese text. A link shows its true address. */
export function withoutMarkdown(text: string): string {
  return text
    .replace(/(\*{1,3})(?=\S)([^*\n]+)\1/g, "$2")
    .replace(/__(?=\S)((?:[^_\n]|_(?!_))+)__/g, "$1")
    .replace(/^#{1,6} /gm, "")
    .replace(/\[([^[\]\n]+)\]\(([^\s)[]+)\)/g, "$1 ($2)");
}
