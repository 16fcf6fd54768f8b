import { WebClient } from "@slack/web-api";
import { createEmulator } from "emulate";
import getPort from "get-port";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../admin/cli/listener.ts";
import { oauthRoutes } from "../../bot/install.ts";
import { chatHandlers } from "../../bot/jobs.ts";
import { BOT_SCOPES } from "../../bot/manifest.ts";
import { clientOptions, connectionOf } from "../../bot/slack/client.ts";
import { readPage } from "../../bot/slack/history.ts";
import { advance } from "../../core/agent/advance.ts";
import { offlineAssistant } from "../../core/agent/offline/assistant.ts";
import { openCase } from "../../core/cases/cases.ts";
import { receive } from "../../core/cases/inbox/messages.ts";
import { findSlackUser, linkPerson } from "../../core/customers/people.ts";
import { bindChannel } from "../../core/merchants/channels.ts";
import { issueInstallTicket } from "../../core/merchants/install-tickets.ts";
import { changeSettings } from "../../core/merchants/merchants.ts";
import { openStore } from "../support/desk.ts";
import { approveAs, payOut } from "../support/refunds.ts";

test("OAuth installation, a reply and a card all work against emulate, with only the manifest's scopes", async () => {
  const shop = await openStore();
  const server = await listen("127.0.0.1", 0);
  const oauth = { clientId: "123.456", clientSecret: "secret", publicUrl: server.origin };
  const app = {
    client_id: oauth.clientId,
    client_secret: oauth.clientSecret,
    name: "Qinghe",
    redirect_uris: [`${server.origin}/slack/oauth_redirect`],
    scopes: Object.keys(BOT_SCOPES),
  };
  const port = await getPort({ host: "127.0.0.1" });
  const seed = {
    slack: {
      strict_scopes: true,
      tokens: [
        {
          token: "xoxp-installer",
          user: "admin",
          scopes: ["channels:read", "groups:read", "channels:manage", "channels:write", "groups:write", "chat:write"],
        },
      ],
      oauth_apps: [app],
      channels: [{ name: "support" }, { name: "approvals", is_private: true }],
    },
  };
  const emulator = await createEmulator({ service: "slack", port, seed });
  onTestFinished(() => Promise.all([emulator.close(), server.close()]));
  const bot = { store: shop.store, apiUrl: `http://127.0.0.1:${port}/api/` };
  server.answerWith(oauthRoutes(bot, oauth));

  expect((await fetch(`${server.origin}/slack/install?ticket=forged`)).status).toBe(403);
  const start = await fetch(
    `${server.origin}/slack/install?ticket=${issueInstallTicket(shop.store, "qinghe", "cli")}`,
    { redirect: "manual" },
  );
  const consentPage = await (await fetch(start.headers.get("location"))).text();
  const [, action, form] = /<form[^>]*action="([^"]+)"[^>]*>([\s\S]*?)<\/form>/.exec(consentPage);
  const fields = [...form.matchAll(/name="([^"]+)" value="([^"]*)"/g)].map(([, name, value]) => [name, value]);
  const granted = await fetch(new URL(action, bot.apiUrl), {
    method: "POST",
    body: new URLSearchParams(fields),
    redirect: "manual",
  });
  const finished = await fetch(granted.headers.get("location"), {
    redirect: "manual",
    headers: { cookie: start.headers.get("set-cookie").split(";")[0] },
  });
  expect([await finished.text(), finished.headers.get("location")]).toEqual(["", "/admin/settings"]);

  const { client, installation } = await shop.within((tx) => connectionOf(tx, bot.apiUrl));
  const installer = new WebClient("xoxp-installer", clientOptions(bot.apiUrl));
  const { channels } = await installer.conversations.list({ types: "public_channel,private_channel" });
  const [support, approvals] = ["support", "approvals"].map(
    (wanted) => channels.find(({ name }) => name === wanted).id,
  );
  for (const channel of [support, approvals])
    await installer.conversations.invite({ channel, users: installation.botUserId });
  const { ts, message } = await installer.chat.postMessage({ channel: support, text: "Please refund QH-1001" });
  const { id } = await shop.within(async (tx) => {
    await bindChannel(tx, "cli", { id: support, name: "support", mode: "all", alwaysPrivate: false });
    await changeSettings(tx, "cli", { approvalsChannel: approvals });
    await linkPerson(tx, "cli", message.user, "lin");
    const person = await findSlackUser(tx, message.user);
    return receive(
      tx,
      await openCase(tx, person.id),
      person,
      { text: message.text },
      { place: { channel: support, ts, threadTs: ts, at: tx.now } },
    );
  });
  await advance(shop.store, offlineAssistant, "qinghe", id);
  const [refund] = await shop.refunds();
  const deliver = () => chatHandlers(bot).deliver("qinghe", `thread/${id}`);
  await deliver();
  await approveAs(shop, "UAPPROVER1", refund);
  await payOut(shop, refund);
  await deliver();

  const read = async (channel, threadTs) =>
    (await readPage(client, { channel, threadTs, since: new Date(0) })).messages.map(({ text }) => text);
  expect(await read(support, ts)).toEqual([
    message.text,
    expect.stringContaining("waiting for approval"),
    expect.stringContaining("SIMULATED"),
  ]);
  expect(await read(approvals, null)).toContain("Refund ¥129.00 · QH-1001 · Paid");
});
