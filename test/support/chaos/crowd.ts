import { setTimeout as sleep } from "node:timers/promises";
import { buttonsOf, personIn, shown } from "../slack.ts";
import { fillingForms, hireApprovers } from "./staff.ts";

const LOOK_AGAIN_MS = 10_000;
/** People press again when nothing seems to have come of a press. */
const PRESS_AGAIN_MS = 60_000;

export const numberIn = (text) => Number(/[A-Z]{2}-(\d{6})/.exec(text)?.[1]) - 100_000;
export const endingsOf = ({ replies, plan }) => [...replies.values()].filter(({ text }) => plan.ending.test(text));

/** Files each of the bot's messages with the shopper whom it is for, or whose card it is. */
function watch(workspace, shoppers) {
  const byUser = new Map(shoppers.map((shopper) => [shopper.user, shopper]));
  const byCustomer = new Map(shoppers.map((shopper) => [shopper.customerId, shopper]));
  // The card of a new order names no order, only its customer.
  const ownerOf = (card) =>
    shoppers[numberIn(card.text)] ??
    byCustomer.get(
      shown(card)
        .match(/[\w-]+/g)
        .find((word) => byCustomer.has(word)),
    );
  const save = workspace.save.bind(workspace);
  workspace.save = (message) => {
    const { bot_id, channel, thread_ts, ts, visible_to } = message;
    const isCard = channel === "CAPPROVALS" && !thread_ts;
    const reader = thread_ts ? workspace.message(channel, thread_ts).user : channel.replace(/^D/, "U");
    const shopper = bot_id && !visible_to && (isCard ? ownerOf(message) : byUser.get(reader));
    if (shopper) {
      shopper[isCard ? "cards" : message.files ? "shares" : "replies"].set(ts, message);
      shopper.wake?.();
    }
    return save(message);
  };
}

/** Shoppers and staff, who know only what Slack shows them. What staff approve and do is written on the shopper. */
export async function gatherCrowd(rig, ledgers, draw) {
  const { workspace, shoppers } = rig;
  const approvers = await hireApprovers(rig);
  const support = personIn(workspace, "USUPPORT");
  for (const shopper of shoppers)
    Object.assign(shopper, {
      replies: new Map(),
      shares: new Map(),
      cards: new Map(),
      pressed: new Map(),
      approvals: [],
    });
  watch(workspace, shoppers);
  const two = () => [draw(approvers.length), draw(approvers.length)].map((position) => approvers[position]);
  const allPress = async (people, card, button) =>
    (await Promise.all(people.map((person) => person.presses(card, button)))).at(0);

  const decisions = {
    async approve(shopper, card, button) {
      if (shopper.approvals.length === 0) shopper.plan.meanwhile?.(rig, shopper);
      shopper.approvals.push({ card: shown(card), entriesBefore: ledgers.entriesOf(shopper).length });
      const [first, second] = two();
      return allPress([first, first, second], card, button);
    },
    reject: (_shopper, card, button) =>
      two()[0].fills(card, button.replace("approve", "reject"), { reason: "not_verified" }),
    async "without right"(shopper, card, button) {
      const answer = await support.presses(card, button);
      shopper.wasTried ||= answer.ok;
      return answer;
    },
  };
  const decide = (shopper, card, button) => decisions[shopper.plan.decision](shopper, card, button);

  /** What is done about each button, wherever it shows. */
  const reactions = {
    action_form: ({ user, plan }, reply, button) => fillingForms(workspace, user).fills(reply, button, plan.form),
    action_confirm: ({ user }, reply, button) => personIn(workspace, user).presses(reply, button),
    refund_approve: decide,
    action_approve: decide,
    payout_claim: (_shopper, card, button) => allPress(two(), card, button),
    payout_record(shopper, card, button) {
      const claimer = [...shown(card).matchAll(/<@(\w+)>/g)].at(-1)[1];
      ledgers.doByHand(shopper, `${card.ts} ${claimer}`);
      return approvers.find(({ id }) => id === claimer).fills(card, button, { reference: `ERP-${shopper.order}` });
    },
  };

  async function react(shopper) {
    for (const message of [[...shopper.replies.values()].at(-1) ?? [], ...shopper.cards.values()].flat()) {
      const buttons = buttonsOf(message);
      const button = buttons.includes("action_confirm") ? "action_confirm" : buttons.find((id) => id in reactions);
      const key = `${message.ts} ${button}`;
      if (!button || Date.now() < shopper.pressed.get(key)) continue;
      const { ok } = await reactions[button](shopper, message, button);
      shopper.pressed.set(key, Date.now() + (ok ? PRESS_AGAIN_MS : LOOK_AGAIN_MS));
    }
  }

  const isOver = (shopper) =>
    endingsOf(shopper).length > 0 && (shopper.plan.decision !== "without right" || shopper.wasTried);

  /** Resolves when the case has ended, or when the run gives up on it. */
  return async function seeThrough(shopper, signal) {
    const { user, channel, order, plan } = shopper;
    const message = await personIn(workspace, user, channel).writes(plan.says.replace("{}", order), {
      files: plan.sends,
    });
    if (draw(4) === 0) await workspace.announce(channel, message);
    while (!isOver(shopper) && !signal.aborted) {
      const news = new Promise((resolve) => Object.assign(shopper, { wake: resolve }));
      await react(shopper);
      if (!isOver(shopper)) await Promise.race([news, sleep(LOOK_AGAIN_MS, null, { ref: false })]);
    }
  };
}
