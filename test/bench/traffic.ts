import { setTimeout as sleep } from "node:timers/promises";
import { shown } from "../support/slack.ts";
import { percentile } from "./measure.ts";

const QUESTIONS = ["How long is the warranty?", "Where is order {}?", "退货期限是几天？", "Can I get a refund for {}?"];

/** Sends signed events, and times each to its acknowledgement and to the model's cited reply. */
export function trafficTo({ workspace }) {
  const waiting = new Map();
  const save = workspace.save.bind(workspace);
  workspace.save = (message) => {
    const text = message.bot_id ? shown(message) : "";
    if (/Sources: |依据：/.test(text) && !/Offline assistant|离线助手/.test(text))
      waiting.get(message.thread_ts)?.(performance.now());
    return save(message);
  };
  return async ({ user, channel, order }, position) => {
    const message = workspace.record({
      user,
      channel,
      text: QUESTIONS[position % QUESTIONS.length].replace("{}", order),
    });
    const answered = new Promise((resolve) => waiting.set(message.ts, resolve));
    const sentAt = performance.now();
    const isAcknowledged = await workspace.announce(channel, message);
    const acknowledgedMs = performance.now() - sentAt;
    const answeredAt = await Promise.race([answered, sleep(90_000, null, { ref: false })]);
    return { isAcknowledged, acknowledgedMs, answeredMs: answeredAt && answeredAt - sentAt };
  };
}

export function atRate(perSecond, shoppers, send) {
  return Promise.all(
    shoppers.map((shopper, position) => sleep((position * 1000) / perSecond).then(() => send(shopper, position))),
  );
}

export function summarise(results) {
  const answers = results.flatMap(({ answeredMs }) => answeredMs ?? []);
  const acknowledgements = results.map(({ acknowledgedMs }) => acknowledgedMs);
  return {
    requests: results.length,
    answered: answers.length,
    not_acknowledged_in_3_s: results.filter(({ isAcknowledged }) => !isAcknowledged).length,
    reply_ms: { p50: percentile(answers, 50), p95: percentile(answers, 95), max: percentile(answers, 100) },
    acknowledgement_ms: { p99: percentile(acknowledgements, 99), max: percentile(acknowledgements, 100) },
  };
}
