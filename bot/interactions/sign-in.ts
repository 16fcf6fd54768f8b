import type { App, BlockAction, ButtonAction } from "@slack/bolt";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import { findStaff } from "../../core/merchants/staff.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { connectionOf } from "../slack/client.ts";
import { SIGN_IN, signInModal } from "../views/sign-in.ts";

/** The site's own one-time link for a member of staff. */
export type IssueSignInLink = (who: { merchantId: string; slackId: string }) => Promise<string>;

/** The link is made at the press, for whoever pressed, and shown in a modal that nobody else sees. */
export function listenToSignIn(app: App, store: Store, issueLink: IssueSignInLink): void {
  app.action<BlockAction<ButtonAction>>(SIGN_IN, async ({ action, body, ack }) => {
    const who = { merchantId: action.value ?? "", slackId: body.user.id };
    const [connection, { language }, member] = await store.within(who.merchantId, (tx) =>
      Promise.all([connectionOf(tx, app.client.slackApiUrl), currentMerchant(tx), findStaff(tx, who.slackId)]),
    );
    if (!connection) throw new Error("The app is not installed");
    const view = signInModal(language, member ? await issueLink(who) : null);
    await connection.client.views.open({ trigger_id: body.trigger_id, view }).finally(ack);
  });
}
