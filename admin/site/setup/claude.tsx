import { removeClaudeKey, saveClaudeKey, takesOwnKeys } from "../../../core/agent/choice.ts";
import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { ModelAlert } from "../overview/attention.tsx";
import { done } from "../routing.tsx";
import { Field, Form } from "../ui/forms.tsx";
import { Card, More } from "../ui/parts.tsx";
import { type Html, t } from "../visit.ts";
import { Elsewhere, Holds, stepPage } from "./frame.tsx";

const SET_ELSEWHERE = [
  "Whoever runs Qinghe has settled this with ANTHROPIC_API_KEY, so it cannot be changed here.",
  "这一项由运行青禾的同事通过 ANTHROPIC_API_KEY 决定，不能在这里修改。",
] as const;

export const claudeStep = stepPage(
  "claude",
  ({ assistant, assistants, merchant }) => {
    const isOffline = assistant === offlineAssistant;
    const standing = isOffline ? (
      <p class="bubble">
        {t(
          "Without a key, the offline assistant answers. It quotes your policies and reads orders, but understands far less and passes more to staff.",
          "没有密钥时由离线助手回答。它能引用政策、查询订单，但理解能力弱得多，更多问题会转给员工。",
        )}
      </p>
    ) : (
      <>
        <Holds>
          {t(`Claude answers your customers (${assistant.name}).`, `由 Claude 回答客户（${assistant.name}）。`)}
        </Holds>
        <ModelAlert merchant={merchant} />
      </>
    );
    if (!takesOwnKeys(assistants))
      return (
        <>
          {standing}
          <p class="soft">{t(...SET_ELSEWHERE)}</p>
        </>
      );
    return (
      <>
        {standing}
        {isOffline ? (
          <KeyCard />
        ) : (
          <More title={t("Replace or remove the key", "更换或删除密钥")} actions={["key"]}>
            <KeyCard />
            <Form
              action="remove"
              submit={t("Remove the key", "删除密钥")}
              tone="danger"
              confirm={t("Remove the key? The offline assistant then answers.", "删除密钥？之后将由离线助手回答。")}
            />
          </More>
        )}
      </>
    );
  },
  {
    key: {
      async run({ store, assistants, actor, merchant }, { fields }) {
        if (!takesOwnKeys(assistants)) throw new InputError(...SET_ELSEWHERE);
        await saveClaudeKey(store, assistants, actor, merchant.id, fields.key ?? "");
        return done("Claude answered to the key, and it is saved.", "密钥已通过 Claude 核对并保存。");
      },
    },
    remove: {
      async run({ within, actor }) {
        await within((tx) => removeClaudeKey(tx, actor));
        return done("Removed the key.", "已删除密钥。");
      },
    },
  },
);

function KeyCard(): Html {
  return (
    <Card
      title={t("Paste an API key", "粘贴 API 密钥")}
      note={t(
        "Anthropic bills its use to your own account, and receives each question with the policy and orders that it concerns.",
        "费用由 Anthropic 向您自己的账户收取。每个问题及与之相关的政策和订单会发送给 Anthropic。",
      )}
    >
      <p>
        <Elsewhere to="https://platform.claude.com/settings/keys">
          {t("Get a key from Anthropic", "到 Anthropic 获取密钥")}
        </Elsewhere>
      </p>
      <Form action="key" submit={t("Check and save", "核对并保存")}>
        <Field
          type="password"
          name="key"
          label={t("Claude API key", "Claude API 密钥")}
          hint={t(
            "It starts with sk-ant-. It is stored encrypted, and never shown again.",
            "以 sk-ant- 开头。它会加密保存，之后不会再显示。",
          )}
          required
        />
      </Form>
    </Card>
  );
}
