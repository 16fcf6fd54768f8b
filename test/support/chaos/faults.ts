import { diligentModel } from "../claude.ts";
import { losingTheReply, rateLimited } from "../slack.ts";
import { numberIn } from "./crowd.ts";

const STRIPE_MISHAPS = ["lost reply", "lost reply", "500 paid", "conflict"];

/** Makes a share of the calls to each service go wrong. Returns the switch that makes the model hang. */
export function unsettleServices({ slack, stripe, claude, shoppers }, draw, count) {
  const sometimes = (method, name, act) => {
    const counted = (...call) => count(name) && act(...call);
    slack.fail(method, counted, { times: Number.POSITIVE_INFINITY, when: () => draw(20) === 0 });
  };
  for (const method of ["chat.postMessage", "chat.update"]) {
    sometimes(method, "slack_rate_limited", rateLimited(1));
    sometimes(method, "slack_answer_lost", losingTheReply);
  }
  stripe.mishaps = {
    shift() {
      const mishap = STRIPE_MISHAPS[draw(25)];
      if (mishap) count(mishap === "conflict" ? "stripe_conflict" : "stripe_answer_lost");
      return mishap;
    },
  };

  let hangsUntil = 0;
  claude.model = (prompt) => {
    if (Date.now() < hangsUntil) return count("model_call_hung") && new Promise(() => {});
    const { plan, order } = shoppers[numberIn(prompt.question)] ?? {};
    return plan?.model?.(order) ?? diligentModel(prompt);
  };
  return (ms) => {
    hangsUntil = Date.now() + ms;
  };
}
