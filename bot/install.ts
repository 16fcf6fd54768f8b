import { createHmac } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { InstallProvider } from "@slack/oauth";
import { WebClient } from "@slack/web-api";
import { Hono } from "hono";
import { z } from "zod";
import { retryFailed } from "../core/cases/outbox/dispatch.ts";
import type { Actor } from "../core/merchants/audit.ts";
import { readInstallTicket } from "../core/merchants/install-tickets.ts";
import { install, type NewInstallation } from "../core/merchants/installations.ts";
import { currentMerchant } from "../core/merchants/merchants.ts";
import { InputError } from "../core/values/input-error.ts";
import { BOT_SCOPES } from "./manifest.ts";
import { type BotContext, clientOptions, quietLogger } from "./slack/client.ts";
import { failureOf } from "./slack/failures.ts";

export interface OAuthOptions {
  clientId: string;
  clientSecret: string;
  publicUrl: string;
}

const identitySchema = z.object({
  team_id: z.string(),
  team: z.string(),
  user_id: z.string(),
  bot_id: z.string(),
  enterprise_id: z.string().nullish(),
});

/** The workspace that a bot token belongs to. */
export async function identifyToken(apiUrl: string, token: string): Promise<NewInstallation> {
  const answer = await new WebClient(token, clientOptions(apiUrl)).auth.test().catch(refuseToken);
  const { data: bot } = identitySchema.safeParse(answer);
  if (!bot)
    throw new InputError(
      "This is not a bot token. Use the one that starts with xoxb-.",
      "这不是机器人令牌。请使用以 xoxb- 开头的那一个。",
    );
  return {
    teamId: bot.team_id,
    teamName: bot.team,
    enterpriseId: bot.enterprise_id ?? null,
    botUserId: bot.user_id,
    botId: bot.bot_id,
  };
}

export async function checkAppToken(apiUrl: string, token: string): Promise<void> {
  await new WebClient(token, clientOptions(apiUrl)).apps.connections.open().catch(refuseToken);
}

function refuseToken(error: unknown): never {
  const { kind, code } = failureOf(error);
  if (kind === "refused")
    throw new InputError(`Slack did not accept the token: ${code}`, `Slack 没有接受这个令牌：${code}`);
  throw new InputError(
    `Slack cannot be reached from here (${code}), so the token was not checked or saved.`,
    `从这里无法连接 Slack（${code}），因此令牌没有核对，也没有保存。`,
  );
}

/** Attaches the workspace that a bot token belongs to, and returns its name. */
export async function installWithToken(
  { store, apiUrl }: BotContext,
  actor: Actor,
  merchantId: string,
  token: string,
): Promise<string> {
  const workspace = await identifyToken(apiUrl, token);
  await store.within(merchantId, async (tx) => {
    await currentMerchant(tx);
    await install(tx, actor, workspace, token);
    await retryFailed(tx);
  });
  return workspace.teamName;
}

export function oauthRoutes(
  bot: BotContext,
  { clientId, clientSecret, publicUrl }: OAuthOptions,
): Hono<{ Bindings: HttpBindings }> {
  const installer = new InstallProvider({
    clientId,
    clientSecret,
    stateSecret: createHmac("sha256", clientSecret).update("install state").digest("hex"),
    directInstall: true,
    authorizationUrl: new URL("../oauth/v2/authorize", bot.apiUrl).href,
    clientOptions: clientOptions(bot.apiUrl),
    logger: quietLogger,
    installationStore: {
      async storeInstallation({ metadata = "", bot: granted }) {
        const ticket = readInstallTicket(bot.store, metadata);
        if (!ticket || !granted) throw new InputError("The installation link has expired");
        await installWithToken(bot, ticket.actor, ticket.merchantId, granted.token);
      },
      fetchInstallation: () => Promise.reject(new Error("Installations are found by merchant")),
    },
  });
  const options = { scopes: Object.keys(BOT_SCOPES), redirectUri: `${publicUrl}/slack/oauth_redirect` };
  return new Hono<{ Bindings: HttpBindings }>()
    .get("/slack/install", async (c) => {
      const metadata = c.req.query("ticket") ?? "";
      if (!readInstallTicket(bot.store, metadata))
        return c.text("This link is wrong or has expired. Start again from Settings on the admin site.", 403);
      await installer.handleInstallPath(c.env.incoming, c.env.outgoing, undefined, { ...options, metadata });
      return RESPONSE_ALREADY_SENT;
    })
    .get("/slack/oauth_redirect", async ({ env }) => {
      await installer.handleCallback(env.incoming, env.outgoing, {
        success: (_installation, _options, _request, response) =>
          void response.writeHead(302, { location: "/admin/settings" }).end(),
        failure(error, _options, _request, response) {
          const cause = error instanceof InputError ? error.message : error.code;
          response
            .writeHead(400, { "content-type": "text/plain; charset=utf-8" })
            .end(`Qinghe was not installed: ${cause}`);
        },
      });
      return RESPONSE_ALREADY_SENT;
    });
}
