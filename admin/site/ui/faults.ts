import { t } from "../visit.ts";

/** What an error's code from Slack, the network or the database means, and what to do about it. */
export function faultLabel(code: string | null): string {
  const meanings: [RegExp, english: string, chinese: string][] = [
    [
      /^channel_not_private$/,
      "The staff channel is public or shared. Choose a private one in Settings.",
      "员工频道是公开或对外共享的，请在设置中另选私密频道。",
    ],
    [/^no_staff_channel$/, "Choose the staff channels in Settings.", "请在设置中选择员工频道。"],
    [/^not_installed$/, "Connect Slack in Settings.", "请在设置中连接 Slack。"],
    [/^channel_unbound$/, "The channel is no longer bound.", "这个频道已解除绑定。"],
    [/^(?:not_in_channel|channel_not_found)$/, "Invite the bot to the channel.", "请把机器人邀请到频道中。"],
    [/^is_archived$/, "The channel is archived.", "这个频道已归档。"],
    [/^restricted_action/, "The workspace does not let the bot post there.", "工作区不允许机器人在那里发言。"],
    [
      /^(?:invalid_auth|not_authed|account_inactive|token_\w+|missing_scope)$/,
      "Slack no longer accepts the bot. Install the app again.",
      "Slack 已不接受这个机器人，请重新安装应用。",
    ],
    [/rate_?limit/, "Slack asked Qinghe to slow down.", "Slack 要求青禾降低发送频率。"],
    [
      /^(?:msg_too_long|msg_blocks_too_long|invalid_blocks)$/,
      "Slack refused the message as too long or malformed.",
      "消息过长或格式有误，被 Slack 拒绝。",
    ],
    [
      /^(?:internal_error|fatal_error|service_unavailable|slack_webapi_http_error)$/,
      "Slack had a fault of its own.",
      "Slack 自身出现故障。",
    ],
    [
      /^E(?:CONN|TIMEDOUT|NOTFOUND|AI_|PIPE)|^slack_webapi_request_error$|Timeout|^no_answer$/,
      "A service could not be reached.",
      "无法连接到某项服务。",
    ],
    [/^\d[\dA-Z]{4}$|^CONNECTION_/, "The database did not complete the work.", "数据库未能完成操作。"],
  ];
  const [, english, chinese] = meanings.find(([codes]) => codes.test(code ?? "")) ?? [];
  return t(english ?? "Something unexpected went wrong.", chinese ?? "发生了意外错误。");
}
