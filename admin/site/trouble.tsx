import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { listStaff } from "../../core/merchants/staff.ts";
import type { Right } from "../../core/merchants/tables.ts";
import { errorCode, log } from "../../core/platform/telemetry/log.ts";
import { MARK, type Submission } from "./submission.ts";
import { rightLabel } from "./ui/labels.tsx";
import { Bare, Layout } from "./ui/layout.tsx";
import { Rescued } from "./ui/returned.tsx";
import { currentVisit, type Html, MissingRight, type SiteEnv, t, type Visit } from "./visit.ts";

export async function showTrouble(error: Error, c: Context<SiteEnv>): Promise<Response> {
  const status = error instanceof HTTPException ? error.status : 500;
  if (status === 500) log.error({ route: c.req.routePath, code: errorCode(error) }, "page failed");
  const visit: Visit | undefined = c.var.visit;
  const typed = visit?.submission && <Rescued submission={visit.submission} />;
  if (error instanceof MissingRight)
    return c.html(
      <Layout title={t("This needs another right", "需要其他权限")}>
        <WhoCanHelp rights={error.rights} />
        {typed}
      </Layout>,
      status,
    );
  return c.html(
    <Bare
      title={status === 404 ? t("Not found", "没有找到") : t("That did not work", "操作没有成功")}
      here={typed ? null : { path: "/admin" }}
    >
      <p>{causeOf(status)}</p>
      {typed}
      <p>
        <a href="/admin">{t("Back to the overview", "返回概览")}</a>
      </p>
    </Bare>,
    status,
  );
}

function causeOf(status: number): string {
  const causes: Record<number, string> = {
    403: t(
      "That form did not come from this site's own address, so nothing was done.",
      "这个表单不是从本站的地址提交的，因此没有执行。",
    ),
    404: t(
      "There is nothing here. It may have been discarded or erased, or have passed its retention period.",
      "这里没有内容。它可能已被放弃或删除，或已超过保存期限。",
    ),
    413: t(
      "That upload is too large. The limit is 5 MB for a policy and 20 MB for orders.",
      "上传的文件过大。政策文件上限为 5 MB，订单文件上限为 20 MB。",
    ),
  };
  return causes[status] ?? t("Something went wrong on our side. Please try again.", "我们这边出了问题，请重试。");
}

/** Names the right that is missing, and the people who can grant it. */
export async function WhoCanHelp({ rights }: { rights: readonly Right[] }): Promise<Html> {
  const { within, member } = currentVisit();
  const admins = (await within(listStaff)).filter((each) => each.rights.includes("administer"));
  const names = admins.map(({ name }) => name).join(t(" or ", "或"));
  const needed = rights.map((right) => `“${rightLabel(right)}”`).join(t(" or ", "或"));
  return (
    <p>
      {t(`You need the right ${needed}. `, `您需要${needed}权限。`)}
      {member.rights.includes("administer") ? (
        <a href="/admin/staff">{t("You can grant it on the Staff page.", "您可以在“员工”页面授予。")}</a>
      ) : names ? (
        t(`Ask ${names} to grant it.`, `请联系 ${names} 开通。`)
      ) : (
        t("Ask whoever runs Qinghe to grant it.", "请联系运行青禾的同事开通。")
      )}
    </p>
  );
}

/** Holds a form in the page itself while its sender signs in again, so that nothing of it is stored. */
export function SignInAgain({ to, submission: { fields, marks } }: { to: string; submission: Submission }): Html {
  const held = Object.entries({ ...fields, ...marks, [MARK.show]: "1" });
  return (
    <Bare title={t("Your sign-in has ended", "登录已失效")} here={null}>
      <p>
        {t(
          "Nothing was saved, but this page holds what you typed. Leave it open, sign in, then come back here.",
          "刚才的内容没有保存，但仍保留在本页。请不要关闭本页，重新登录后再回到这里。",
        )}
      </p>
      <form method="post" action={to} enctype="multipart/form-data" class="row" data-turbo="true">
        {held.map(([name, value]) => (
          <input type="hidden" name={name} value={marks[MARK.secret + name] ? "" : value} />
        ))}
        <a class="button primary" href="/admin/sign-in" target="_blank" rel="noopener" data-turbo="false">
          {t("Sign in, in a new tab", "在新标签页登录")}
        </a>
        <button type="submit">{t("Back to my form", "回到我的表单")}</button>
      </form>
    </Bare>
  );
}
