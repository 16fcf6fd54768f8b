import { listMerchantIds } from "../../../merchants/merchants.ts";
import type { Store } from "../../../platform/db/store.ts";
import { searchModel } from "../../../platform/embeddings/search-model.ts";
import { applicable, publishedRevisions, withDocuments } from "../../revisions/in-force.ts";
import { entriesOf } from "../passage-index.ts";
import { vectorsOf } from "./stored-vectors.ts";

/** Embeds what is in force or scheduled, ahead of the first question. `done` holds the revisions to pass over. */
export async function embedPublished(store: Store, done: Set<string>): Promise<void> {
  const model = searchModel();
  if (model.phase !== "ready") return;
  for (const merchantId of await listMerchantIds(store)) {
    const revisions = await store.within(merchantId, async (tx) => {
      const published = await publishedRevisions(tx);
      const wanted = [...applicable(published, tx.now), ...published.filter(({ effectiveAt }) => effectiveAt > tx.now)];
      const waiting = wanted.filter(({ id }) => !done.has(id));
      return withDocuments(tx, waiting);
    });
    if (!(await vectorsOf(revisions.flatMap(entriesOf), model, store))) return;
    for (const { id } of revisions) done.add(id);
  }
}
