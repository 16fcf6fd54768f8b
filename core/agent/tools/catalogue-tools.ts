import { z } from "zod";
import { type Tool, tool } from "./tool.ts";

const words = z.string().trim().min(1).max(200);

export const catalogueTools = {
  find_products: tool(
    "Read a product's variants, prices and stock, by its name or any variant_id of it.",
    { query: words, options: words.optional().describe("Such as a colour, when the list is long") },
    async ({ query, options }, records) => {
      const facts = await records.products([query], options ?? query);
      return { outcome: facts.length > 0 ? "ok" : "no_data", facts };
    },
  ),
} satisfies Record<string, Tool>;
