import { z } from "zod";
import type { Tx } from "../platform/db/store.ts";
import { readSecret, saveSecret } from "../platform/keys/secrets.ts";
import { saying } from "../values/faults.ts";
import { InputError, parseInput } from "../values/input-error.ts";
import { type Actor, audit } from "./audit.ts";
import { changeSettings } from "./merchants.ts";
import { PROVIDERS } from "./settings.ts";

const choiceSchema = z.object({
  provider: z.enum(PROVIDERS).nullable(),
  stripeKey: z
    .string()
    .regex(
      /^[sr]k_\w+$/,
      saying("a Stripe secret or restricted key starts with sk_ or rk_", "Stripe 密钥以 sk_ 或 rk_ 开头"),
    )
    .optional(),
  webhookSecret: z
    .string()
    .regex(/^whsec_\S+$/, saying("a Stripe signing secret starts with whsec_", "Stripe Webhook 密钥以 whsec_ 开头"))
    .optional(),
});

/** A secret that is left out stays as it was. */
export async function choosePayments(
  tx: Tx,
  actor: Actor,
  choice: Record<string, string | null | undefined>,
): Promise<void> {
  const { provider, stripeKey, webhookSecret } = parseInput(choiceSchema, choice);
  for (const [name, value] of [
    ["stripe_key", stripeKey],
    ["stripe_webhook_secret", webhookSecret],
  ] as const) {
    if (!value) continue;
    await saveSecret(tx, name, value);
    await audit(tx, actor, "merchant.secret_changed", name);
  }
  if (provider === "stripe" && !(await readSecret(tx, "stripe_key")))
    throw new InputError("Stripe needs a secret key", "使用 Stripe 需要提供密钥").on("stripeKey");
  await changeSettings(tx, actor, { provider });
}
