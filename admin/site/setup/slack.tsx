import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { hasAnyEvent } from "../../../core/cases/inbox/events.ts";
import { issueInstallTicket } from "../../../core/merchants/install-tickets.ts";
import { isAppToken, readSlackAppSecret } from "../../../core/merchants/set-up.ts";
import { Field, Form } from "../ui/forms.tsx";
import { Alert, Card, More } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";
import { connectSlack } from "./connect-slack.ts";
import { Elsewhere, Holds, stepPage, unlessSlackFails } from "./frame.tsx";
import { isSlackConnected } from "./steps.ts";

/** Slack calls only https addresses on the internet. */
function canSlackReach(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  const host = hostname.replace(/^\[|\]$/g, "");
  const isPublic = isIP(host)
    ? ipaddr.process(host).range() === "unicast"
    : host.includes(".") && !/\.(?:localhost|local|internal|lan|home\.arpa)$/.test(host);
  return protocol === "https:" && isPublic;
}

export const slackStep = stepPage(
  "slack",
  async ({ slackAccess: { ownApp, isSimulated } }, soFar) => {
    const instructions = isSimulated ? <SimulatedApp /> : ownApp ? <OwnApp /> : <SharedApp />;
    if (!isSlackConnected(soFar))
      return (
        <>
          {soFar.workspace && (
            <p class="bubble">
              {t(
                "The simulated Slack is not running. Connecting real Slack removes the simulated staff, channels and buyers with their cases. Your policies, orders and companies stay.",
                "模拟的 Slack 没有运行。连接真正的 Slack 后，模拟的员工、频道、买家及其会话会被删除；您的政策、订单和公司会保留。",
              )}
            </p>
          )}
          {instructions}
        </>
      );
    return (
      <>
        {await unlessSlackFails(Connection(soFar.workspace?.teamName))}
        {await Hearing()}
        <More
          title={t("Replace a secret", "更换密钥")}
          actions={["connect"]}
          open={Boolean(ownApp && !soFar.hasAppSecret)}
        >
          {instructions}
        </More>
      </>
    );
  },
  { connect: connectSlack },
);

async function Connection(team: string | undefined): Promise<Html> {
  const { slackAccess, merchant } = currentVisit();
  const lacking = await slackAccess.scopesLacking(merchant.id);
  if (lacking.length === 0) return <Holds>{t(`Connected to ${team}.`, `已连接到 ${team}。`)}</Holds>;
  return (
    <Alert>
      {t(
        `Connected to ${team}, but the app lacks these scopes: ${lacking.join(", ")}. Add them under OAuth & Permissions, and install it again.`,
        `已连接到 ${team}，但应用缺少这些权限：${lacking.join("、")}。请在 OAuth & Permissions 中添加，然后重新安装。`,
      )}
    </Alert>
  );
}

async function Hearing(): Promise<Html> {
  const { slackAccess, merchant, within, publicUrl } = currentVisit();
  const { ownApp } = slackAccess;
  const [secret, hasHeard] = await within((tx) => Promise.all([readSlackAppSecret(tx), hasAnyEvent(tx)]));
  if (ownApp ? ownApp.isHeard(merchant.id) : hasHeard)
    return <Holds>{t("Messages from Slack reach Qinghe.", "青禾能收到 Slack 的消息。")}</Holds>;
  if (ownApp && !secret)
    return (
      <Alert>
        {t(
          "Qinghe cannot hear from Slack yet. Paste the second secret below.",
          "青禾还收不到 Slack 的消息，请在下方粘贴第二个密钥。",
        )}
      </Alert>
    );
  if (ownApp && secret && isAppToken(secret))
    return (
      <Alert>
        {t(
          "The line to Slack is not open. Qinghe tries again every half minute. If this stays, check that Socket Mode is on, and make a new app-level token.",
          "与 Slack 的连接没有建立，青禾每半分钟重试一次。如果一直如此，请确认已开启 Socket Mode，并重新生成应用级令牌。",
        )}
      </Alert>
    );
  if (ownApp && !slackAccess.isSimulated && !canSlackReach(publicUrl))
    return (
      <Alert>
        {t(
          `Slack cannot reach ${publicUrl}, so with a signing secret no message arrives. Turn on Socket Mode in the app's settings, and paste an app-level token below.`,
          `Slack 无法访问 ${publicUrl}，只有签名密钥是收不到消息的。请在应用设置中开启 Socket Mode，并在下方粘贴应用级令牌。`,
        )}
      </Alert>
    );
  return (
    <p class="bubble">
      {t(
        "Nothing has come from Slack since Qinghe started. If the app's settings show a Request URL under Event Subscriptions, press Retry there until it reads Verified. If it will not, the signing secret is wrong or Slack cannot reach this address.",
        "青禾启动以来还没有收到 Slack 的消息。如果应用设置的 Event Subscriptions 中有 Request URL，请点 Retry，直到显示 Verified。如果始终不成功，说明签名密钥有误，或 Slack 无法访问这个地址。",
      )}
    </p>
  );
}

const BotToken = (): Html => (
  <Field
    type="password"
    name="token"
    label={t("Bot token", "机器人令牌")}
    hint={t(
      "Under OAuth & Permissions, as “Bot User OAuth Token”. It starts with xoxb-.",
      "在 OAuth & Permissions 中，名为“Bot User OAuth Token”，以 xoxb- 开头。",
    )}
  />
);

const SigningSecret = (): Html => (
  <Field
    type="password"
    name="signingSecret"
    label={t("Signing secret", "签名密钥")}
    hint={t("Under Basic Information, as “Signing Secret”.", "在 Basic Information 中，名为“Signing Secret”。")}
  />
);

const AppToken = (): Html => (
  <Field
    type="password"
    name="appToken"
    label={t("App-level token", "应用级令牌")}
    hint={t(
      "Under Basic Information, App-Level Tokens: generate one with the scope connections:write. It starts with xapp-.",
      "在 Basic Information 的 App-Level Tokens 中生成，权限选 connections:write，以 xapp- 开头。",
    )}
  />
);

const connect = (): string => t("Check and connect", "核对并连接");

function OwnApp(): Html {
  const { publicUrl, slackAccess } = currentVisit();
  const isReachable = canSlackReach(publicUrl);
  const manifest = JSON.stringify(slackAccess.manifest(isReachable ? publicUrl : undefined));
  return (
    <>
      {!isReachable && (
        <p class="bubble">
          {t(
            `Slack cannot reach ${publicUrl}, which is not an https address on the internet. Qinghe will keep a line open to Slack instead (Socket Mode), which works as well. Only people who can reach this address can open this site.`,
            `${publicUrl} 不是互联网上的 https 地址，Slack 无法访问。青禾会改为主动连接 Slack（Socket Mode），效果相同。只有能访问这个地址的人才能打开本后台。`,
          )}
        </p>
      )}
      <Card
        title={t("1. Create the app", "1. 创建应用")}
        note={t(
          "Slack opens with everything filled in. Choose your workspace, press Create, and then Install to Workspace.",
          "打开的 Slack 页面已经填好全部内容。选择您的工作区，点 Create，再点 Install to Workspace。",
        )}
      >
        <p>
          <Elsewhere to={`https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(manifest)}`}>
            {t("Create the app in Slack", "在 Slack 中创建应用")}
          </Elsewhere>
        </p>
      </Card>
      <Card title={t("2. Paste its two secrets", "2. 粘贴它的两个密钥")} note={secretsNote()}>
        <Form action="connect" submit={connect()}>
          <BotToken />
          {isReachable ? <SigningSecret /> : <AppToken />}
          <More
            title={
              isReachable
                ? t("My app uses Socket Mode", "我的应用使用 Socket Mode")
                : t("My app has a Request URL that leads here", "我的应用有能到达这里的 Request URL")
            }
            actions={["connect"]}
          >
            {isReachable ? <AppToken /> : <SigningSecret />}
          </More>
        </Form>
      </Card>
    </>
  );
}

function SimulatedApp(): Html {
  return (
    <>
      <Card
        title={t("1. Open the app's page", "1. 打开应用页面")}
        note={t(
          "This Slack is simulated, and its app is installed already. Its page shows the secrets, as Slack's own would.",
          "这个 Slack 是模拟的，应用已经装好。它的页面和真正的 Slack 一样会显示密钥。",
        )}
      >
        <p>
          <Elsewhere to="/demo/app">{t("Open the simulated app's page", "打开模拟应用的页面")}</Elsewhere>
        </p>
      </Card>
      <Card title={t("2. Paste its two secrets", "2. 粘贴它的两个密钥")} note={secretsNote()}>
        <Form action="connect" submit={connect()}>
          <BotToken />
          <SigningSecret />
        </Form>
      </Card>
    </>
  );
}

function SharedApp(): Html {
  const { store, merchant, actor, slack } = currentVisit();
  return (
    <Card
      title={t("Install the app", "安装应用")}
      note={t(
        "Whoever runs Qinghe has already chosen the Slack app, and set how it is heard.",
        "运行青禾的同事已经选定了 Slack 应用，并设置好了接收消息的方式。",
      )}
    >
      {slack && !merchant.demo && (
        <p>
          <a class="button" href={`/slack/install?ticket=${issueInstallTicket(store, merchant.id, actor)}`}>
            {t("Add to Slack", "添加到 Slack")}
          </a>
        </p>
      )}
      <Form action="connect" submit={connect()}>
        <BotToken />
      </Form>
    </Card>
  );
}

const secretsNote = (): string =>
  t("They are stored encrypted, and never shown again.", "它们会加密保存，之后不会再显示。");
