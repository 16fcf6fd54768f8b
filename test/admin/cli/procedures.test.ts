import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { importProcedures, retireProcedure, showProcedures } from "../../../admin/cli/commands/procedures.ts";
import { historyOf, saveDraft } from "../../../core/policies/revisions/drafts.ts";
import { openStore } from "../../support/desk.ts";

test("procedures are imported, revised, listed and retired, and a draft from the site is spared", async () => {
  const shop = await openStore();
  vi.stubEnv("DATABASE_URL", shop.url).stubEnv("QINGHE_DATA_DIR", shop.dataDir);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => {
    vi.unstubAllEnvs().restoreAllMocks();
  });
  const options = { merchant: "qinghe", encoding: "utf-8" };
  const printed = (running) => running.then(() => log.mock.lastCall[0]);
  const importing = (steps, more = {}) => {
    // A policy has this name too.
    const path = join(shop.dataDir, "Returns.md");
    writeFileSync(path, `---\nadds_to: refund\n---\n# Kind returns\n${steps}`);
    return printed(importProcedures([path], { ...options, ...more }));
  };

  expect(await importing("Be kind.", { publish: true })).toBe("returns: revision 1, published");
  expect(await importing("Be kind.")).toBe("returns: revision 1, published (unchanged)");
  expect(await importing("Be kinder.")).toBe("returns: revision 2, draft");
  expect(JSON.parse(await printed(showProcedures({ ...options, json: true })))).toEqual([
    { procedure: "returns", title: "Kind returns", in_force: 1, draft: 2 },
  ]);

  const draft = (await shop.within((tx) => historyOf(tx, "procedure:returns"))).at(-1);
  const save = (document) => shop.within((tx) => saveDraft(tx, "staff:UADMIN", draft, document));
  await expect(save({ ...draft.document, procedure: undefined })).rejects.toThrow("nothing was saved");
  await save(draft.document);
  await expect(importing("Be kindest.")).rejects.toThrow("--replace-draft");

  await retireProcedure("returns", options);
  expect(await printed(showProcedures(options))).toBe("returns: Kind returns (not in force, revision 2 in draft)");
  await expect(retireProcedure("returns", options)).rejects.toThrow("This procedure is not in force");
});
