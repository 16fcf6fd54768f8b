import { slackAssumptions } from "../../../bot/live-check.ts";
import { claude } from "../../../core/agent/claude/client.ts";
import { shopifyAssumptions } from "../../../core/connectors/shopify/checks.ts";
import { stripeAssumptions } from "../../../core/connectors/stripe/live-check.ts";
import { claudeAssumptions } from "../../../core/evals/live-check.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { readSecret } from "../../../core/platform/keys/secrets.ts";
import type { Check } from "../../../core/values/check.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { type Finding, findingLine, runCheck } from "../checks.ts";
import { claudeOptions } from "../config.ts";
import { print, printJson } from "../output.ts";
import { withStore } from "../session.ts";
import type { MerchantOptions } from "../usage/options.ts";

const BY_HAND = `Two things are left to try by hand, with \`qinghe serve\` running:
1. Press the button on the card. Qinghe should answer you.
2. Have someone from another company ask a question in a bound channel, with the channel in shadow mode.`;

export async function liveCheck({ merchant, channel, json }: MerchantOptions & { channel: string }): Promise<void> {
  const say = json ? () => {} : print;
  const findings: (Finding & { service: string })[] = [];
  const skipped: string[] = [];
  await withStore(async (store, config) => {
    await store.within(merchant, currentMerchant);
    const apiKey = config.ANTHROPIC_API_KEY ?? (await store.within(merchant, (tx) => readSecret(tx, "claude_key")));
    const services: Record<string, Check[]> = {
      Slack: await slackAssumptions({ store, apiUrl: config.SLACK_API_URL }, merchant, channel),
      Claude: apiKey ? claudeAssumptions(claude({ ...claudeOptions(config), apiKey }), store.clock()) : [],
      Stripe: await stripeAssumptions(store, merchant, config.STRIPE_API_URL),
      Shopify: await shopifyAssumptions(store, merchant),
    };
    say("This posts one test card, asks Claude about an invented shop, and otherwise only reads. No money moves.");
    for (const [service, checks] of Object.entries(services)) {
      if (checks.length === 0) skipped.push(service);
      say(checks.length === 0 ? `\n${service} is not set up, so it was not tried.` : `\n${service}`);
      for (const check of checks) {
        const finding = await runCheck(check);
        findings.push({ service, ...finding });
        say(findingLine(finding));
      }
    }
  });
  if (json) printJson({ findings, skipped });
  const broken = findings.filter(({ held }) => !held).length;
  if (broken > 0) throw new InputError(`${broken} of ${findings.length} assumptions did not hold.`);
  say(`\nAll ${findings.length} assumptions held. ${BY_HAND}`);
}
