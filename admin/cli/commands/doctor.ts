import { shopifyChecks } from "../../../core/connectors/shopify/checks.ts";
import { checkStripeKey } from "../../../core/connectors/stripe/client.ts";
import { currentMerchant, listMerchantIds } from "../../../core/merchants/merchants.ts";
import { isAppToken, readSlackAppSecret } from "../../../core/merchants/set-up.ts";
import { findEncryption } from "../../../core/platform/db/endpoint.ts";
import type { Store } from "../../../core/platform/db/store.ts";
import { readSecret } from "../../../core/platform/keys/secrets.ts";
import { errorCode } from "../../../core/platform/telemetry/log.ts";
import type { Check } from "../../../core/values/check.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { importWords } from "../../../core/wording/imports/orders.ts";
import { modelTroubleWords } from "../../../core/wording/staff/model-trouble.ts";
import { findingLine, runCheck } from "../checks.ts";
import { type Config, claudeOptions, readConfig } from "../config.ts";
import { print } from "../output.ts";
import { checkSearchModel } from "../search-model.ts";
import { refuseDemoKeys, withStore } from "../session.ts";

type Checker = (...check: Check) => Promise<void>;

const ENCRYPTION = {
  tls: "encrypted with TLS",
  not_offered: "not encrypted, because the server offers no TLS. Turn it on there unless the network is your own",
  turned_off: "not encrypted, because sslmode turns TLS off",
};

export async function doctor(): Promise<void> {
  let failures = 0;
  const check: Checker = async (...given) => {
    const finding = await runCheck(given);
    failures += Number(!finding.held);
    print(findingLine(finding));
  };
  const config = readConfig();
  await check("Model", () => checkModel(config, config.ANTHROPIC_API_KEY));
  await check("Search model", () => checkSearchModel(config));
  if (config.SLACK_APP_TOKEN || config.SLACK_SIGNING_SECRET)
    await check("Slack events", async () => (config.SLACK_APP_TOKEN ? "by Socket Mode" : "over HTTP"));
  await check("Database, migrations and keys", () =>
    withStore(async (store) => {
      await check("Connection to the database", async () => ENCRYPTION[await findEncryption(store.endpoint.url)]);
      refuseDemoKeys(store.keys);
      const merchantIds = await listMerchantIds(store);
      if (merchantIds.length === 0)
        throw new InputError(
          "There is no merchant yet. Open the link that qinghe serve prints, or run: qinghe merchant create",
        );
      for (const id of merchantIds) await checkMerchant(store, config, id, (name, run) => check(`${id}: ${name}`, run));
      const way = store.endpoint.pooled ? "through a pooler" : "directly";
      return `reached ${way} and up to date; row-level security binds, and the keys fit`;
    }),
  );
  if (failures > 0) throw new InputError(`${failures} of the checks failed.`);
}

async function checkModel(config: Config, apiKey: string | undefined): Promise<string> {
  if (!apiKey) return "no ANTHROPIC_API_KEY, so the offline assistant answers for merchants with no key of their own";
  const { greetModel } = await import("../../../core/agent/claude/client.ts");
  const { troubleOf } = await import("../../../core/agent/claude/availability.ts");
  return greetModel({ ...claudeOptions(config), apiKey }).catch((error: unknown) => {
    throw new InputError(
      `Claude did not answer (${errorCode(error)}). ${modelTroubleWords.en.causes[troubleOf(error)]}`,
    );
  });
}

async function checkMerchant(store: Store, config: Config, merchantId: string, check: Checker): Promise<void> {
  const [claudeKey, appSecret] = await store.within(merchantId, (tx) =>
    Promise.all([readSecret(tx, "claude_key"), readSlackAppSecret(tx)]),
  );
  if (claudeKey && !config.ANTHROPIC_API_KEY) await check("Model", () => checkModel(config, claudeKey));
  if (!config.SLACK_APP_TOKEN && !config.SLACK_SIGNING_SECRET)
    await check("Slack events", async () => {
      if (appSecret) return isAppToken(appSecret) ? "by Socket Mode" : "over HTTP";
      throw new InputError(
        "Connect Slack under Set-up, or set SLACK_SIGNING_SECRET, or SLACK_APP_TOKEN for Socket Mode.",
      );
    });
  const { slackChecks } = await import("../../../bot/health.ts");
  for (const [name, run] of await slackChecks({ store, apiUrl: config.SLACK_API_URL }, merchantId))
    await check(name, run);
  for (const [name, run] of await shopifyChecks(store, merchantId)) await check(name, run);
  await check("Payment provider", async () => {
    const [{ settings }, key] = await store.within(merchantId, (tx) =>
      Promise.all([currentMerchant(tx), readSecret(tx, "stripe_key")]),
    );
    if (!settings.provider) throw new InputError(importWords.en.noProvider);
    if (settings.provider !== "stripe") return settings.provider;
    await checkStripeKey(key ?? "", config.STRIPE_API_URL);
    return "stripe";
  });
}
