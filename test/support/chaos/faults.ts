import { setTimeout as sleep } from "node:timers/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { diligentModel } from "../claude.ts";
import { losingTheReply, rateLimited } from "../slack.ts";
import { numberIn } from "./crowd.ts";

const STRIPE_MISHAPS = ["lost reply", "lost reply", "500 paid", "conflict"];

const SLACK_METHODS = [
  "chat.postMessage",
  "chat.update",
  "conversations.history",
  "conversations.replies",
  "conversations.info",
  "conversations.members",
  "files.info",
  "files.getUploadURLExternal",
  "files.completeUploadExternal",
];

/** Drops the connection, and does what was asked three seconds later. */
async function actingLate(c, next) {
  c.env.outgoing.destroy();
  await sleep(3000);
  await next();
  c.res = RESPONSE_ALREADY_SENT;
}

/** Makes a share of the calls to each service go wrong. Returns the switches for longer faults. */
export function unsettleServices({ slack, stripe, claude, shoppers }, draw, count) {
  let downUntil = 0;
  for (const method of SLACK_METHODS)
    slack.fail(method, (c) => c.text("Service Unavailable", 503), {
      times: Infinity,
      when: () => Date.now() < downUntil,
    });
  const sometimes = (method, name, act) => {
    const counted = (...call) => count(name) && act(...call);
    slack.fail(method, counted, { times: Number.POSITIVE_INFINITY, when: () => draw(20) === 0 });
  };
  for (const method of ["chat.postMessage", "chat.update"]) {
    sometimes(method, "slack_rate_limited", rateLimited(1));
    sometimes(method, "slack_answer_lost", losingTheReply);
  }
  sometimes("chat.postMessage", "slack_posted_late", actingLate);
  sometimes("files.completeUploadExternal", "slack_answer_lost", losingTheReply);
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
  return {
    hangModel(ms) {
      hangsUntil = Date.now() + ms;
    },
    takeSlackDown(ms) {
      downUntil = Date.now() + ms;
    },
  };
}
