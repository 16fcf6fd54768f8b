import { z } from "zod";

export const PAGE_INFO = "pageInfo { hasNextPage endCursor }";

export interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export function pageOf<Node extends z.ZodType>(node: Node): z.ZodType<Page<z.output<Node>>> {
  return z.object({
    nodes: z.array(node),
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  });
}

export async function* pagesFrom<Node>(read: (after: string | null) => Promise<Page<Node>>): AsyncIterable<Node[]> {
  for (let page = await read(null); ; page = await read(page.pageInfo.endCursor)) {
    yield page.nodes;
    if (!page.pageInfo.hasNextPage) return;
  }
}

/** Adds the later pages of a nested list to its first. */
export async function fill<Node>(list: Page<Node>, read: (after: string | null) => Promise<Page<Node>>): Promise<void> {
  while (list.pageInfo.hasNextPage) {
    const { nodes, pageInfo } = await read(list.pageInfo.endCursor);
    list.nodes.push(...nodes);
    list.pageInfo = pageInfo;
  }
}
