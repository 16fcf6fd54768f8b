import type { NewInstallation } from "../../../core/merchants/installations.ts";
import type { ChannelFacts } from "../../../core/merchants/new-channel.ts";

export interface Colleague {
  id: string;
  name: string;
}

export type SlackChannel = Required<ChannelFacts> & { id: string };

/** What the set-up asks of the bot. Each call throws an `InputError` if Slack refuses or is silent. */
export interface SlackAccess {
  /** With no address, it is for Socket Mode. */
  manifest(publicUrl: string | undefined): Record<string, unknown>;
  identify(botToken: string): Promise<NewInstallation>;
  scopesLacking(merchantId: string): Promise<string[]>;
  colleagues(merchantId: string): Promise<Colleague[]>;
  channels(merchantId: string): Promise<SlackChannel[]>;
  /** Null when the environment sets one app for every merchant. */
  ownApp: {
    check(merchantId: string, secret: string): Promise<void>;
    /** Starts hearing with what has just been saved. */
    listen(merchantId: string): Promise<void>;
    isHeard(merchantId: string): boolean;
  } | null;
  /** This process runs a simulated Slack, and reaches no other. */
  isSimulated: boolean;
}
