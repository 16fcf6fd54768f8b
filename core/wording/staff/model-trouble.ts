import type { Bilingual } from "../../values/language.ts";

/** Why the model gave no answer. An outage and a rate limit pass by themselves; the rest need someone to act. */
export type ModelTrouble = "key" | "model" | "billing" | "request" | "rate_limit" | "outage";

interface ModelTroubleWords {
  causes: Record<ModelTrouble, string>;
  meanwhile: string;
}

export const modelTroubleWords: Bilingual<ModelTroubleWords> = {
  en: {
    causes: {
      key:
        "A setting is wrong: Claude refuses the API key. " +
        "Paste a new one under Set-up on the site, or check ANTHROPIC_API_KEY and ANTHROPIC_WORKSPACE_ID and restart Qinghe.",
      model:
        "A setting is wrong: Claude does not know the model. " +
        "Check QINGHE_MODEL and ANTHROPIC_BASE_URL, then restart Qinghe.",
      billing: "Claude refuses requests because of billing or a spending limit. Check the Anthropic account.",
      request:
        "A setting may be wrong: Claude refuses Qinghe's requests. Check the Anthropic account's credit and " +
        "data retention. A key that spans several workspaces needs ANTHROPIC_WORKSPACE_ID.",
      rate_limit: "Claude is limiting the rate of requests. If this keeps happening, ask Anthropic for a higher limit.",
      outage: "Claude is down or cannot be reached. This looks like an outage, and Qinghe keeps trying.",
    },
    meanwhile: "The offline assistant answers customers meanwhile. The overview shows this until Claude next answers.",
  },
  zh: {
    causes: {
      key: "配置有误：Claude 拒绝了 API 密钥。请在后台的“初始设置”中更换密钥，或检查 ANTHROPIC_API_KEY 和 ANTHROPIC_WORKSPACE_ID 后重启青禾。",
      model: "配置有误：Claude 找不到所选模型。请检查 QINGHE_MODEL 和 ANTHROPIC_BASE_URL，然后重启青禾。",
      billing: "Claude 因账单或消费上限拒绝了请求。请检查 Anthropic 账户。",
      request:
        "配置可能有误：Claude 拒绝了青禾的请求。请检查 Anthropic 账户的余额和数据保留设置；" +
        "跨多个工作区的密钥需要设置 ANTHROPIC_WORKSPACE_ID。",
      rate_limit: "Claude 正在限制请求频率。如果经常发生，请向 Anthropic 申请提高限额。",
      outage: "Claude 服务中断或无法连接。这像是服务故障，青禾会继续尝试。",
    },
    meanwhile: "在此期间由离线助手回复客户。Claude 恢复应答之前，概览页会一直显示这条提示。",
  },
};

/** Why a key that an admin has pasted was not saved. */
export const keyRefusalWords: Bilingual<Record<ModelTrouble, string>> = {
  en: {
    key: "Claude refuses this key, so it was not saved. Copy it again, or make a new one.",
    model: "This key cannot use the chosen model, so it was not saved. Whoever runs Qinghe can set QINGHE_MODEL.",
    billing: "The key's account has no credit or has reached its limit, so it was not saved.",
    request: "Claude refuses requests with this key, so it was not saved. Check the account's credit.",
    rate_limit: "Claude is too busy to check the key, so it was not saved. Try again in a minute.",
    outage: "Claude cannot be reached from here, so the key was not saved. Try again, or skip this step for now.",
  },
  zh: {
    key: "Claude 拒绝了这个密钥，因此没有保存。请重新复制，或新建一个。",
    model: "这个密钥无法使用所选模型，因此没有保存。运行青禾的同事可以设置 QINGHE_MODEL。",
    billing: "密钥所属账户余额不足或已达上限，因此没有保存。",
    request: "Claude 拒绝了使用这个密钥的请求，因此没有保存。请检查账户余额。",
    rate_limit: "Claude 正忙，无法核对密钥，因此没有保存。请一分钟后再试。",
    outage: "从这里无法连接 Claude，因此没有保存密钥。请重试，或先跳过这一步。",
  },
};
