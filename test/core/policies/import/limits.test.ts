import fc from "fast-check";
import { expect, test } from "vitest";
import { convert } from "../../../../core/policies/import/conversion.ts";
import { readWord } from "../../../../core/policies/import/formats/word.ts";
import { convertIsolated } from "../../../../core/policies/import/isolation.ts";
import { InputError } from "../../../../core/values/input-error.ts";
import { paragraph, pdfFile, wordFile } from "../../../support/documents.ts";

const read = (name, content) => convert(name, Buffer.from(content), "utf-8");

test.each([
  ["nested quotations", "a.md", `${">".repeat(3000)} Hello`, "nested more than 200 deep"],
  ["nested lists", "a.md", `${"- ".repeat(3000)} Hello`, "nested more than 200 deep"],
  ["nested divs", "a.html", "<div>".repeat(50_000), "nested more than 200 deep"],
  ["a huge span", "a.html", "<table><tr><td>a<td colspan=999999999>b", "100 columns"],
  [
    "a long cell merged",
    "a.html",
    `<table><tr><td>a<td rowspan=0>${"b ".repeat(5e4)}${"<tr><td>c".repeat(99)}`,
    "6 million",
  ],
  ["one address used often", "a.md", `[a]: http://a/${"b".repeat(9000)}\n\n${"[a] ".repeat(999)}`, "6 million"],
  ["headings without end", "a.html", "<h2>a</h2>b".repeat(20_001), "20,000 headings"],
  ["long front matter", "a.md", `---\na: ${"[".repeat(20_000)}\n---\nHello`, "10,000 characters"],
])("a file with %s is refused by a limit that it names", async (_, name, content, limit) => {
  await expect(read(name, content)).rejects.toThrow(limit);
});

test("a Word file that unpacks to too much is refused, and a reader is ended at its limit of memory", async () => {
  await expect(readWord(wordFile(paragraph(" ".repeat(21 * 1024 * 1024))))).rejects.toThrow("limit of 20 MB");
  await expect(convertIsolated("a.pdf", pdfFile([["Hello", 50, 50]]), "utf-8", 1024)).rejects.toThrow("1 GB of memory");
});

const MARKS = [
  ...'# ~ ~~ * - > | \\ [ ]( ) 1. --- ``` : ? 。 , ; " 退货 refund Question Answer 😀 &#xD800; &#0; {#a}'.split(" "),
  ..."<table> <tr> <td> </table> <ol> <li> <h2> </h2> <details> <summary> <s> <sup> <style> { } <button>".split(" "),
  ...[" ", "\n", "\n\n", "\r", "\t", "<td rowspan=3 colspan=2>", '<a href="mailto:%">', "<p hidden>"],
];

test("any jumble of marks gives a document that can be stored, or a message", async () => {
  const jumble = fc.array(fc.constantFrom(...MARKS), { maxLength: 60, size: "max" });
  const property = fc.asyncProperty(
    fc.constantFrom("a.md", "a.html", "a.txt", "a.csv"),
    jumble,
    async (name, marks) => {
      const result = await read(name, marks.join("")).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(InputError);
      else expect(JSON.stringify(result.document)).not.toMatch(/(?<!\\)\\u(?:0000|d[89a-f])/);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test("cutting long text loses and repeats nothing, with or without full stops", async () => {
  const word = fc.constantFrom("refund ", "退货", "😀", "days. ", "。", "x");
  const property = fc.asyncProperty(fc.array(word, { minLength: 1 }), fc.nat(1500), async (words, times) => {
    const text = `We ${words.join("").repeat(times)} pay.`;
    const parts = (await read("a.txt", text)).document.sections.map(({ zh, en }) => (zh ?? en).text);
    expect(parts.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
    for (const part of parts) expect(part.length <= 2400 && part.isWellFormed()).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
