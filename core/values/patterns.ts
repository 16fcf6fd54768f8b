/** One pattern that matches wherever any of these would, so that each can have a line to itself. */
export function anyOf(flags: string, ...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}
