import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import type { AssistantChoice } from "../../core/agent/choice.ts";
import type { Access } from "../../core/agent/claude/client.ts";
import { parseInput } from "../../core/values/input-error.ts";

const address = z.url({ protocol: /^https?$/ });

const environmentSchema = z.object({
  DATABASE_URL: z
    .url({ protocol: /^postgres(?:ql)?$/, error: "must look like postgres://user:password@host/database" })
    .optional(),
  QINGHE_DATA_DIR: z
    .string()
    .default(".qinghe")
    .transform((folder) => resolve(folder)),
  QINGHE_PUBLIC_URL: address.transform((url) => new URL(url).origin).optional(),
  QINGHE_WEBHOOK_NETWORKS: z
    .string()
    .transform((list) => list.trim().split(/[\s,]+/))
    .pipe(z.array(z.union([z.cidrv4(), z.cidrv6()], "list networks like 10.0.0.0/8")))
    .optional(),
  QINGHE_MODEL: z.string().optional(),
  QINGHE_EMBEDDINGS: z.string().trim().optional(),
  HF_ENDPOINT: address.default("https://huggingface.co").transform((url) => url.replace(/\/+$/, "")),
  HF_HUB_DOWNLOAD_TIMEOUT: z.coerce.number().positive().max(86_400).default(30),
  XDG_CACHE_HOME: z.string().default(() => join(homedir(), ".cache")),
  ANTHROPIC_API_KEY: z.string().optional(),
  ANTHROPIC_BASE_URL: address.optional(),
  ANTHROPIC_WORKSPACE_ID: z.string().optional(),
  SLACK_API_URL: address.default("https://slack.com/api/").transform((url) => url.replace(/\/?$/, "/")),
  SLACK_SIGNING_SECRET: z.string().optional(),
  SLACK_APP_TOKEN: z.string().startsWith("xapp-").optional(),
  SLACK_BOT_TOKEN: z.string().optional(),
  SLACK_CLIENT_ID: z.string().optional(),
  SLACK_CLIENT_SECRET: z.string().optional(),
  SHOPIFY_API_URL: z
    .url({
      protocol: /^https?$/,
      hostname: /^(?:127\.0\.0\.1|localhost|\[::1\])$/,
      error: "must be a stand-in on loopback",
    })
    .optional(),
  SHOPIFY_CLIENT_ID: z.string().optional(),
  SHOPIFY_CLIENT_SECRET: z.string().optional(),
  SHOPIFY_ACCESS_TOKEN: z.string().optional(),
  STRIPE_API_URL: address.optional(),
  STRIPE_SECRET_KEY: z.string().optional(),
  STRIPE_WEBHOOK_SECRET: z.string().optional(),
});

export type Config = z.infer<typeof environmentSchema>;

export function configFileIn(dataDir: string): string {
  return join(dataDir, "config.env");
}

/** The environment comes first, then the data folder's file. An empty setting counts as unset. */
export function readConfig(): Config {
  const file = configFileIn(process.env.QINGHE_DATA_DIR || ".qinghe");
  if (existsSync(file)) process.loadEnvFile(file);
  return parseInput(environmentSchema, Object.fromEntries(Object.entries(process.env).filter(([, value]) => value)));
}

/** The environment's key serves every merchant. Without one, each merchant may save its own. */
export async function configuredAssistant(config: Config): Promise<AssistantChoice> {
  const apiKey = config.ANTHROPIC_API_KEY;
  if (!apiKey) return { withOwnKey: claudeOptions(config) };
  return (await import("../../core/agent/claude/client.ts")).claude({ ...claudeOptions(config), apiKey });
}

export function claudeOptions(config: Config): Omit<Access, "apiKey"> {
  return { baseURL: config.ANTHROPIC_BASE_URL, workspaceId: config.ANTHROPIC_WORKSPACE_ID, model: config.QINGHE_MODEL };
}
