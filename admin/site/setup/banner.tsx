import type { Merchant } from "../../../core/merchants/merchants.ts";
import { currentVisit, type Html, may, t } from "../visit.ts";

export function isBeingSetUp({ settings: { setUpSteps } }: Merchant): boolean {
  return Boolean(setUpSteps.start && !setUpSteps.live);
}

/** Leads back from the pages that a step sends the admin to, and says when Slack is not real. */
export function SetUpBanner(): Html | null {
  const { merchant, path, slackAccess } = currentVisit();
  const leadsBack = isBeingSetUp(merchant) && may("administer") && !/^\/admin(?:\/setup.*)?$/.test(path);
  if (!leadsBack && !slackAccess.isSimulated) return null;
  return (
    <p class="demo set-up-banner">
      {slackAccess.isSimulated && (
        <span>
          {t("Slack is simulated, on this computer only. ", "Slack 是模拟的，只在本机运行。")}
          <a href="/demo" target="_blank" rel="noreferrer">
            {t("Open it", "打开")}
          </a>
        </span>
      )}
      {leadsBack && <a href="/admin/setup">{t("Back to the set-up", "返回初始设置")}</a>}
    </p>
  );
}
