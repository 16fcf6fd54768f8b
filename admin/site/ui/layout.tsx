import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import { currentVisit, type Fields, type Html, may, siteLanguage, t, withQuery } from "../visit.ts";
import { drawn } from "./parts.tsx";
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
          {["tokens", "base", "layout", "parts", "policies", "desk", "queue", "case", "reports", "accounts"].map(
            (sheet) => (
              <link rel="stylesheet" href={`/admin/assets/${sheet}.css`} />
            ),
          )}
          <script type="module" src="/admin/assets/forms.js" />
        </head>
        <body>{children}</body>
      </html>
    </>
  );
}

const Brand = (): Html => (
  <a class="brand" href="/admin">
    <img src="/admin/assets/icon.svg" alt="" width="26" height="26" /> Qinghe 青禾
  </a>
);

function OtherLanguage({ path, query = {} }: { path: string; query?: Fields }): Html {
  const lang = siteLanguage() === "zh" ? "en" : "zh";
  return (
    <a href={withQuery(path, { ...query, done: undefined, lang })} lang={lang} data-language>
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
      <main class="bare card">
        <Brand />
        <h1>{title}</h1>
        {children}
        {here && (
          <p>
            <OtherLanguage {...here} />
          </p>
        )}
      </main>
    </Document>
  );
}

function sections(): [path: string, label: string, shown: boolean][] {
  return [
    ["", t("Overview", "概览"), true],
    ["/cases?view=open", t("Cases", "会话"), may("read_cases", "read_traces")],
    ["/actions", t("Actions", "申请"), may("read_cases", "approve", "approve_orders")],
    ["/refunds", t("Refunds", "退款"), may("read_cases", "approve")],
    ["/orders", t("Orders", "订单"), may("read_cases")],
    ["/returns", t("Returns", "退货"), may("read_cases")],
    ["/catalogue", t("Catalogue", "商品目录"), may("read_cases", "administer")],
    ["/customers", t("Customers", "客户"), may("read_cases", "administer")],
    ["/companies", t("Companies", "公司"), may("read_cases", "administer")],
    ["/notices", t("Notices", "群发通知"), may("administer")],
    ["/reports", t("Reports", "报表"), may("read_cases")],
    ["/policies", t("Policies", "政策"), may("edit_policy")],
    ["/look-up", t("Look up policy", "查政策"), true],
    ["/procedures", t("Procedures", "处理流程"), may("edit_policy")],
    ["/retention", t("Retention", "数据保留"), may("administer")],
    ["/staff", t("Staff", "员工"), may("administer")],
    ["/settings", t("Settings", "设置"), may("administer")],
    ["/audit", t("Audit log", "审计日志"), may("administer")],
    ["/operations", t("Operations", "运行状况"), may("administer")],
  ];
}

export async function Layout({
  title,
  lead,
  tools,
  done = t("Done.", "已完成。"),
  children,
}: {
  title: string;
  /** What to say when a form has just led here. */
  done?: string;
  lead?: Child;
  tools?: Child;
  children: Child;
}): Promise<Html> {
  const { merchant, member, path, query, returned, submission } = currentVisit();
  // Drawn first, since the top of the page shows only the faults that no form took.
  const [drawnTools, content] = [await drawn(tools), await drawn(children)];
  const current = `/${path.split("/")[2] ?? ""}`
    .replace(/^\/(?:revisions|drafts)/, "/policies")
    .replace("/import", "/orders")
    .replace("/saved-replies", "/cases")
    .replace(/^\/(?:people|data-requests)/, "/customers")
    .replace(/^\/$/, "");
  return (
    <Document title={title}>
      <a class="skip" href="#content">
        {t("Skip to the content", "跳到正文")}
      </a>
      <header class="side">
        <Brand />
        <p class="soft">{merchant.name}</p>
        <nav aria-label={t("Sections", "栏目")}>
          {sections().map(
            ([to, label, shown]) =>
              shown && (
                <a href={`/admin${to}`} aria-current={to.split("?")[0] === current ? "page" : undefined}>
                  {label}
                </a>
              ),
          )}
        </nav>
        <form method="post" action="/admin/sign-out" class="account">
          <strong>{member.name}</strong>
          <OtherLanguage path={path} query={query} />
          <button type="submit" class="link">
            {t("Sign out", "退出")}
          </button>
        </form>
      </header>
      <main id="content" data-page={path} data-member={`${merchant.id}/${member.slackId}`}>
        {merchant.demo && (
          <p class="demo">
            {t("Demo data, all fictional. No real money moves.", "演示数据，均为虚构，没有真实资金变动。")}
          </p>
        )}
        <div class="title">
          <div>
            <h1>{title}</h1>
            {lead && <p class="soft">{lead}</p>}
          </div>
          {tools && <div class="row">{drawnTools}</div>}
        </div>
        {query.done && (
          <p class="notice" role="status">
            {query.done === "already"
              ? t("That was already sent, so nothing was done again.", "这个表单已经提交过，没有重复执行。")
              : done}
          </p>
        )}
        <RemainingFaults returned={returned} />
        {submission && returned && !returned.isDrawn && !returned.result && <Rescued submission={submission} />}
        {content}
      </main>
    </Document>
  );
}
