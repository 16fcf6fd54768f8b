import type { App } from "@slack/bolt";
import { merchantOfWorkspace } from "../../core/merchants/installations.ts";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { workOf } from "../../core/reports/own-work.ts";
import { type BotContext, connectionOf } from "../slack/client.ts";
import { homeView } from "../views/home.ts";

export function listenToHome(app: App, store: Store): void {
  app.event("app_home_opened", async ({ event, body }) => {
    const teamId = body.authorizations?.[0]?.team_id;
    const merchantId = event.tab === "home" && teamId && (await merchantOfWorkspace(store, teamId));
    if (merchantId) await showHome({ store, apiUrl: app.client.slackApiUrl }, { merchantId, slackId: event.user });
  });
}

/** Draws someone's App Home afresh. It has no channel to be told things in, so `news` stands at its top. */
export async function showHome(
  { store, apiUrl }: BotContext,
  { merchantId, slackId }: { merchantId: string; slackId: string },
  news?: string,
): Promise<void> {
  const [connection, view] = await store.within(merchantId, async (tx) => {
    const [merchant, work] = await Promise.all([currentMerchant(tx), workOf(tx, slackId)]);
    return [await connectionOf(tx, apiUrl), homeView(merchant, work, tx.now, news)] as const;
  });
  await connection?.client.views.publish({ user_id: slackId, view });
}
