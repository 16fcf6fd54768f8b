import { errorCode, log } from "../../platform/telemetry/log.ts";
import { TOOL_NAMES, type ToolName } from "../../procedures/built-in.ts";
import type { ToolCall } from "../assistant.ts";
import type { Progress } from "../progress.ts";
import { calculationTools } from "./calculation-tools.ts";
import { caseTools } from "./case-tools.ts";
import { catalogueTools } from "./catalogue-tools.ts";
import { changeTools } from "./change-tools.ts";
import { conversationTools } from "./conversation-tools.ts";
import { orderTools } from "./order-tools.ts";
import { policyTools } from "./policy-tools.ts";
import type { Records } from "./records.ts";
import { refundTools } from "./refund-tools.ts";
import type { Tool, ToolResult } from "./tool.ts";

export const tools: Record<ToolName, Tool> = {
  ...policyTools,
  ...orderTools,
  ...catalogueTools,
  ...refundTools,
  ...changeTools,
  ...calculationTools,
  ...conversationTools,
  ...caseTools,
};

/** A failure is a code for the assistant to act on, never an exception. */
export async function useTool({ name, input }: ToolCall, records: Records, progress: Progress): Promise<ToolResult> {
  const allowed = TOOL_NAMES.find((each) => each === name);
  if (!allowed) return { outcome: "not_allowed" };
  return tools[allowed].run(input, records, progress).catch((error: unknown) => {
    log.warn({ tool: allowed, code: errorCode(error) }, "lookup failed");
    return { outcome: "lookup_failed" };
  });
}
