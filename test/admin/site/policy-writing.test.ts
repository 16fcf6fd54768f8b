import { expect, test } from "vitest";
import { readPolicyFile } from "../../../core/policies/import/read-file.ts";
import { historyOf, startDraft } from "../../../core/policies/revisions/drafts.ts";
import { publish } from "../../../core/policies/revisions/publication.ts";
import { listGaps } from "../../../core/reports/knowledge-gaps.ts";
import { openDesk } from "../../support/desk.ts";
import { everythingStored, MARKER } from "../../support/secrecy.ts";
import { signIn } from "../../support/site.ts";

const pathOf = ({ location }) => location.split("?")[0];
const hiddenIn = ({ text }, name) => new RegExp(`name="${name}"(?: value="([^"]*)")?`).exec(text)[1] ?? "";
const latestOf = async (desk, policyId) => (await desk.within((tx) => historyOf(tx, policyId))).at(-1);

test("gaps group their rewordings, and close by any answer, by their own section, by dismissal or by erasure", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  const gaps = () => listGaps(desk.store, "qinghe");
  const listed = async () => (await gaps()).map(({ questions, standing }) => [questions.length, standing]);
  const about = async (words) => ({
    about: (await gaps()).find(({ questions }) => questions[0].text.includes(words)).questions[0].id,
  });
  for (const question of ["Do you offer gift wrapping?", "Can you gift wrap it?", "Is there a student discount?"])
    await desk.ask("lin", question);
  await desk.ask("sam", `Are you hiring ${MARKER}?`);
  expect(await listed()).toEqual([
    [2, "open"],
    [1, "open"],
    [1, "open"],
  ]);

  const { document } = await readPolicyFile(
    "gifts.md",
    Buffer.from("# Gifts\n\n## Gift wrapping\n\nWe offer gift wrapping for ¥5 an order."),
  );
  await desk.within(async (tx) =>
    publish(tx, "cli", await startDraft(tx, "cli", "notes", { ...document, staffOnly: true })),
  );
  expect(await listed()).toHaveLength(3);
  expect((await (await signIn(desk, "USUPPORT")).get("/admin/look-up?find=gift+wrap")).text).toMatch(/Staff only.*¥5/s);
  await desk.within(async (tx) => publish(tx, "cli", await startDraft(tx, "cli", "gifts", document)));
  expect(await listed()).toHaveLength(2);

  const hiring = await about("hiring");
  await ada.post("/admin/policies/dismiss", hiring);
  await ada.post("/admin/policies/dismiss", hiring);
  expect((await listed()).flat()).toEqual([1, "open", 1, "dismissed"]);
  await ada.post("/admin/policies/relist", hiring);
  const log = (await ada.get("/admin/audit?kind=policy")).text;
  expect(log.match(/Ada [a-z ]+(?= an unanswered question)/g)).toEqual(["Ada listed again", "Ada dismissed"]);
  await ada.post("/admin/policies/answer", hiring);
  const student = await about("student");
  await ada.post("/admin/policies/answer", student);
  const draft = pathOf(await ada.post("/admin/policies/answer", { question: "Is there a student discount?" }));
  const [first, second, ...more] = (await latestOf(desk, "questions")).document.sections;
  expect([more, await listed()]).toEqual([[], Array(2).fill([1, "drafted"])]);
  const refused = await ada.post(`${draft}/review/publish`, { edition: "2", acknowledged: "on" });
  expect(refused.text).toContain("section 1 has no text yet");

  const typed = {
    "title.en": "Common questions",
    "id.0": first.id,
    "heading.en.0": `Are you hiring ${MARKER}?`,
    "id.1": second.id,
    "text.en.1": "Everyone pays alike.",
  };
  await ada.post(`${draft}/save`, { ...typed, edition: "2" });
  expect(JSON.stringify(await everythingStored(desk))).not.toContain(MARKER);
  await desk.owner`delete from cases where id = (select case_id from inbox where id = ${hiring.about})`;
  expect((await ada.get(draft)).text + (await ada.get("/admin")).text).not.toContain(MARKER);
  expect((await ada.post("/admin/policies/answer", hiring)).text).toContain("no longer kept");
  await ada.post(`${draft}/save`, { ...typed, edition: "3", step: "remove.0" });
  await ada.post(`${draft}/review/publish`, { edition: "4", acknowledged: "on" });
  expect(await listed()).toEqual([]);

  await desk.ask("lin", "Is there any student discount?");
  expect(await listed()).toEqual([[1, "asked_again"]]);
  await ada.post("/admin/policies/answer", await about("student"));
  expect((await latestOf(desk, "questions")).document.sections).toHaveLength(1);
});

test("the editor keeps what was typed through a double click, a rival's save and a discarded draft", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  const draft = pathOf(await ada.post("/admin/policies/create", { title: "Care" }));
  const save = (fields) => ada.post(`${draft}/save`, { ...typed, ...fields });
  const texts = async () =>
    (await latestOf(desk, "care")).document.sections.map(({ id, en }) => [id, en.heading, en.text].join("|"));
  const typed = {
    policy: "care",
    "title.en": "Care",
    "id.0": "overview",
    "text.en.0": "No heading here.",
    "id.1": "new",
    "heading.en.1": "Only a heading",
  };
  expect((await Promise.all([save({ edition: "1" }), save({ edition: "1" })])).map(({ status }) => status)).toEqual([
    303, 303,
  ]);
  expect(await texts()).toEqual(["overview||No heading here.", "only-a-heading|Only a heading|…"]);
  await save({ edition: "2", step: "up.1" });
  expect((await texts())[0]).toContain("Only a heading");
  expect((await save({ edition: "3", "text.en.1": "x".repeat(8001) })).text).toMatch(/x{8001}.*the most is 8000/s);

  const slower = await save({ edition: "2", "text.en.1": "Rinse it." });
  expect(slower.text).toMatch(/Someone else changed.*<ins>Rinse it.*<textarea[^>]*>Rinse it/s);
  await save({ edition: hiddenIn(slower, "edition"), "text.en.1": "Rinse it." });
  expect((await texts())[1]).toContain("Rinse it.");

  await ada.post(`${draft}/discard`, { edition: "4" });
  const orphan = await save({ edition: "4", "text.en.1": "Dry it." });
  expect(orphan.text).toMatch(/discarded or published.*<textarea[^>]*>Dry it/s);
  await save({ draft: hiddenIn(orphan, "draft"), "text.en.1": "Dry it." });
  expect((await texts())[1]).toContain("Dry it.");
});
