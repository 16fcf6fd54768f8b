import type { Child } from "hono/jsx";
import { Layout } from "../ui/layout.tsx";
import { Live } from "../ui/live.tsx";
import type { Html } from "../visit.ts";
import type { Listing } from "./list/listing.ts";
import { CaseList } from "./list/pane.tsx";
import { Shortcuts } from "./shortcuts.tsx";

/** The list, and beside it a case with its account. A narrow screen shows the case alone when there is one. */
export function Inbox({ title, listing, children }: { title: string; listing: Listing; children: Child }): Html {
  return (
    <Layout title={title} fill>
      <Live />
      <div class="inbox">
        <CaseList {...listing} />
        {children}
      </div>
      <Shortcuts />
    </Layout>
  );
}
