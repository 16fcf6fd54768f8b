import { raw } from "hono/html";
import type { JSX } from "hono/jsx/jsx-runtime";

export interface AppSecrets {
  botToken: string;
  signingSecret: string;
}

/** Stands for the app's page at api.slack.com. Like that page, it keeps Slack's English names for the secrets. */
export function AppPage({ botToken, signingSecret }: AppSecrets): JSX.Element {
  const secret = (section: string, label: string, value: string): JSX.Element => (
    <section class="stack">
      <h2>{section}</h2>
      <label class="field">
        <span>{label}</span>
        <input type="text" readonly value={value} />
      </label>
    </section>
  );
  return (
    <>
      {raw("<!doctype html>")}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>Simulated Slack app · 模拟的 Slack 应用</title>
          <link rel="icon" href="/admin/assets/icon.svg" />
          {["tokens", "base", "layout", "parts"].map((sheet) => (
            <link rel="stylesheet" href={`/admin/assets/${sheet}.css`} />
          ))}
        </head>
        <body>
          <main class="bare card">
            <h1>Qinghe: app settings</h1>
            <p class="demo">
              This Slack is simulated, on this computer only. Copy both secrets into the set-up.{" "}
              <span lang="zh">这个 Slack 是模拟的，只在本机运行。请把两个密钥复制到初始设置中。</span>
            </p>
            {secret("OAuth & Permissions", "Bot User OAuth Token", botToken)}
            {secret("Basic Information", "Signing Secret", signingSecret)}
            <p class="row">
              <a href="/admin/setup/slack">Set-up · 初始设置</a>
              <a href="/demo">The workspace · 工作区</a>
            </p>
          </main>
        </body>
      </html>
    </>
  );
}
