import { z } from "zod";
import { factsOfKind } from "./facts.ts";
import { type Tool, tool } from "./tool.ts";

export const policyTools = {
  search_policies: tool(
    "Search the merchant's policies. Try other words, or the other language, when the passages given do not answer.",
    { query: z.string().min(1).max(300) },
    async ({ query }, records, progress) => {
      const facts = await records.passages(query, factsOfKind(progress.facts, "order").at(-1)?.placedAt);
      return { outcome: facts.length > 0 ? "ok" : "no_data", facts };
    },
  ),
} satisfies Record<string, Tool>;
