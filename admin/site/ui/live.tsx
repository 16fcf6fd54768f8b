import { type Html, t } from "../visit.ts";

/** Keeps the page's `data-live` parts fresh, and says so when it cannot. */
export function Live(): Html {
  return (
    <p class="alert" role="status" data-out-of-touch hidden>
      {t(
        "This page is not being updated: the connection or your sign-in has ended, or what it shows has gone. What you typed is still here.",
        "本页暂时无法更新：连接中断、登录失效，或内容已不存在。您输入的内容仍然保留。",
      )}
    </p>
  );
}
