import { expect, test } from "vitest";
import { historyOf } from "../../../core/policies/revisions/drafts.ts";
import { openDesk } from "../../support/desk.ts";
import { signIn } from "../../support/site.ts";

const fieldOf = (page, name) => new RegExp(`name="${name}" value="([^"]*)"`).exec(page)[1].replaceAll("&quot;", '"');

test("an import revises the policy of its name, shows what it read and left out, and asks before replacing a draft", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  const upload = async (name, text) =>
    (await ada.post("/admin/policies/import", { file: new File([text], name) })).text;
  const texts = async () =>
    (await desk.within((tx) => historyOf(tx, "warranty"))).slice(1).map(({ document }) => document.sections[0].en.text);
  const replace = (page) =>
    ada.post(
      "/admin/policies/replace",
      Object.fromEntries(["about", "draft", "document"].map((name) => [name, fieldOf(page, name)])),
    );

  expect(await upload("Warranty.md", "## Period\n\nFor ~~60~~2~3 years.")).toMatch(/Struck out.*60.*For 2~3 years/s);
  expect(await texts()).toEqual(["For 2~3 years."]);

  const four = await upload("warranty.txt", "For four years.");
  const five = await upload("WARRANTY.txt", "For five years.");
  expect(four).toContain("already has a draft");
  expect(await texts()).toEqual(["For 2~3 years."]);

  await replace(four);
  expect((await replace(four)).location).toContain("/admin/drafts/");
  expect((await replace(five)).text).toContain("Someone else changed this draft");
  expect(await texts()).toEqual(["For four years."]);
});
