import { randomUUID } from "node:crypto";
import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import { ASSETS, STYLE_SHEETS } from "../assets.ts";
import { takeWord } from "../said.ts";
import { SetUpBanner } from "../setup/banner.tsx";
import { currentVisit, type Fields, type Html, may, siteLanguage, t, withQuery } from "../visit.ts";
import { Icon } from "./icons.tsx";
import { Groups, Tabs } from "./navigation.tsx";
import { Avatar, drawn } from "./parts.tsx";
import { RemainingFaults, Rescued } from "./returned.tsx";

function Document({ title, children }: { title: string; children: Child }): Html {
  return (
    <>
      {raw("<!doctype html>")}
      <html lang={siteLanguage()}>
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{`${title} · Qinghe`}</title>
          <link rel="icon" href="/admin/assets/icon.svg" />
          <meta name="turbo-root" content="/admin" />
          <meta name="turbo-refresh-method" content="morph" />
          <meta name="turbo-refresh-scroll" content="preserve" />
          {/* Opening a case is audited, and Back must show a page as it is now. */}
          <meta name="turbo-prefetch" content="false" />
          <meta name="turbo-cache-control" content="no-cache" />
          {STYLE_SHEETS.map((sheet) => (
            <link rel="stylesheet" href={`${ASSETS}/${sheet}`} />
          ))}
          <script type="module" src={`${ASSETS}/turbo.js`} />
          <script type="module" src={`${ASSETS}/site.js`} />
        </head>
        <body>{children}</body>
      </html>
    </>
  );
}

const Brand = ({ name = "Qinghe 青禾" }: { name?: string }): Html => (
  <a class="brand" href="/admin">
    <img src="/admin/assets/icon.svg" alt="" width="22" height="22" />
    <span class="one-line">{name}</span>
  </a>
);

function OtherLanguage({ path, query = {} }: { path: string; query?: Fields }): Html {
  const lang = siteLanguage() === "zh" ? "en" : "zh";
  return (
    <a href={withQuery(path, { ...query, lang })} lang={lang} class="button ghost" data-language>
      {t("中文", "English")}
    </a>
  );
}

/** A page for someone who is not signed in, or has met an error. */
export function Bare({
  title,
  children,
  here = { path: "/admin/sign-in" },
}: {
  title: string;
  children: Child;
  /** What the language switch opens. */
  here?: { path: string; query?: Fields } | null;
}): Html {
  return (
    <Document title={title}>
      {/* A sign-in leaves the site and sets cookies, which is the browser's work. */}
      <main class="bare card" data-turbo="false">
        <Brand />
        <h1>{title}</h1>
        {children}
        {here && <OtherLanguage {...here} />}
      </main>
    </Document>
  );
}

function Sidebar(): Html {
  const { merchant, member, path, query } = currentVisit();
  const [find, signOut] = [t("Search cases, orders and accounts", "搜索会话、订单和客户"), t("Sign out", "退出")];
  return (
    <header class="side">
      <Brand name={merchant.name} />
      <button type="button" class="ghost" popovertarget="sections">
        <Icon name="menu" /> {t("Menu", "菜单")}
      </button>
      {/* A popover on a phone, and always in sight where there is room. */}
      <div id="sections" popover="auto">
        {may("read_cases", "administer") && (
          <search>
            <form method="get" action="/admin/search" class="anywhere">
              <Icon name="search" />
              <input
                type="search"
                name="q"
                aria-label={find}
                placeholder={t("Search", "搜索")}
                autocomplete="off"
                required
              />
              <kbd>/</kbd>
            </form>
          </search>
        )}
        <Groups />
        <div class="signed-in">
          {merchant.demo && (
            <p class="demo">
              {t("Demo data, all fictional. No real money moves.", "演示数据，均为虚构，没有真实资金变动。")}
            </p>
          )}
          <form method="post" action="/admin/sign-out">
            <Avatar name={member.name} />
            <span class="one-line">{member.name}</span>
            <OtherLanguage path={path} query={query} />
            <button type="submit" class="ghost" aria-label={signOut} title={signOut} data-turbo="false">
              <Icon name="leave" />
            </button>
          </form>
        </div>
      </div>
    </header>
  );
}

function Toasts(): Html {
  const said = takeWord();
  return (
    <div class="toasts" role="status" id="toasts">
      {said && (
        // A new id makes a morph draw it anew, so that the same words twice are seen and heard twice.
        <p class="toast" id={randomUUID()}>
          <Icon name="check" />
          {said}
        </p>
      )}
      <p class="alert" data-unreachable hidden>
        {t(
          "Qinghe did not answer. What you typed is still here: send it again, and it will not be done twice.",
          "青禾没有响应。您填写的内容仍然保留，可以再次提交，不会重复执行。",
        )}
      </p>
    </div>
  );
}

interface LayoutProps {
  title: string;
  lead?: Child;
  tools?: Child;
  /** The page takes all the room beside the sidebar, with no tabs, and draws its own heading. */
  fill?: boolean;
  children: Child;
}

export async function Layout({ title, lead, tools, fill, children }: LayoutProps): Promise<Html> {
  const { merchant, member, path, returned, submission } = currentVisit();
  // Drawn first, since the top of the page shows only the faults that no form took.
  const [drawnTools, content] = [await drawn(tools), await drawn(children)];
  return (
    <Document title={title}>
      <a class="skip" href="#content" data-turbo="false">
        {t("Skip to the content", "跳到正文")}
      </a>
      <Sidebar />
      <main
        id="content"
        class={fill ? "fill" : undefined}
        data-page={path}
        data-member={`${merchant.id}/${member.slackId}`}
        data-leaving={t("Leave this page, and lose what you have not saved?", "离开本页并放弃尚未保存的内容？")}
      >
        {!fill && (
          <>
            <Tabs />
            <SetUpBanner />
            <div class="title">
              <div>
                <h1>{title}</h1>
                {lead && <p class="soft">{lead}</p>}
              </div>
              {tools && <div class="row">{drawnTools}</div>}
            </div>
          </>
        )}
        <RemainingFaults returned={returned} />
        {submission && returned && !returned.isDrawn && !returned.result && <Rescued submission={submission} />}
        {content}
        <Toasts />
      </main>
    </Document>
  );
}
