import { beginningWith } from "../core/platform/jobs/jobs.ts";
import type { ChatHandlers } from "../core/worker.ts";
import { beginDelivery } from "./delivery/deliver.ts";
import { catchUp } from "./events/catch-up.ts";
import { beginIntake } from "./events/intake.ts";
import type { BotContext } from "./slack/client.ts";

export function chatHandlers(bot: BotContext): ChatHandlers {
  return {
    intake: beginningWith(bot.store, (tx, lane) => beginIntake(bot, tx, lane)),
    deliver: beginningWith(bot.store, (tx, lane) => beginDelivery(bot, tx, lane)),
    catch_up: (merchantId) => catchUp(bot, merchantId),
  };
}
