import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { markStep } from "../../../core/merchants/set-up.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { ReplyDetail } from "../cases/reply-detail.tsx";
import { TryCard, tryOut } from "../policies/try-it.tsx";
import { t } from "../visit.ts";
import { stepPage } from "./frame.tsx";
import { addressOfStep } from "./steps.ts";

export const trialStep = stepPage(
  "trial",
  (_visit, { policies }) => (
    <>
      {policies === 0 && (
        <p class="bubble">
          {t("There is nothing to answer from yet. ", "目前还没有可以依据的内容。")}
          <a href={addressOfStep("policies")}>{t("Publish a policy first", "请先发布一项政策")}</a>
        </p>
      )}
      <TryCard
        note={t(
          "Write as a customer would, such as “How long do I have to return goods?” Nothing is sent to Slack.",
          "像客户那样提问，例如“退货期限是多久？”不会向 Slack 发送任何内容。",
        )}
      />
    </>
  ),
  {
    try: {
      harmless: true,
      async run(visit, { fields }) {
        if (!fields.message) throw new InputError("Write a question.", "请输入问题。").on("message");
        const turn = await tryOut(undefined, fields);
        await visit.within((tx) => markStep(tx, "trial", "done"));
        visit.merchant = await visit.within(currentMerchant);
        return { result: turn && <ReplyDetail reply={turn.reply} /> };
      },
    },
  },
);
