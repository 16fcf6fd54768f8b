import { announce } from "../../approvals/transitions.ts";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import type { Language } from "../../values/language.ts";
import { openForStaff } from "../refund/conversations.ts";
import { describeActionQuote, describeSubmitted } from "./describe.ts";
import type { ActionRequest } from "./request.ts";
import { submitAction } from "./submit.ts";

/**
 * A request that reached staff some other way. The same rules apply, and someone else must approve it. The customer
 * hears of it in the named case. Returns the proposal's id.
 */
export async function proposeForCustomer(
  tx: Tx,
  staffId: string,
  request: ActionRequest,
  caseId: string | null,
): Promise<string> {
  const { whose } = await openForStaff(tx, staffId, request.orderId, caseId);
  const confirmation = { ...whose, at: tx.now, setBy: staffId };
  const { proposal, quote } = await submitAction(tx, `staff:${staffId}`, request, confirmation);
  if (!proposal) {
    const isOff = quote.result.outcome === "review" && quote.result.review === "turned_off";
    if (isOff) throw new InputError("The policy for this order does not allow that", "该订单适用的政策未开启这项操作");
    const why = (language: Language): string => describeActionQuote(quote, language).text;
    throw new InputError(why("en"), why("zh"));
  }
  await announce(tx, proposal, (language) => describeSubmitted(quote, proposal, language));
  return proposal.id;
}
