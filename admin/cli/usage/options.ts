import { type Command, InvalidArgumentError } from "commander";

export interface MerchantOptions {
  merchant: string;
  json?: boolean;
}
export interface PersonOptions extends MerchantOptions {
  customer?: string;
  user?: string;
}

/** Loads a command's code only when it runs. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<(...args: Args) => void | Promise<void>>,
): (...args: Args) => Promise<void> {
  return async (...args) => (await load())(...args);
}

export function merchantCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .requiredOption("--merchant <id>", "the merchant")
    .option("--json", "print only JSON");
}

export function personCommand(parent: Command, usage: string, description: string): Command {
  return merchantCommand(parent, usage, description)
    .option("--customer <id>", "the customer")
    .option("--user <slack-id>", "one Slack user, linked or not");
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}
