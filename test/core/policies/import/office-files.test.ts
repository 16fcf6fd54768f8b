import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { readPdf } from "../../../../core/policies/import/formats/pdf.ts";
import { readDelimited, readWorkbook } from "../../../../core/policies/import/formats/sheet.ts";
import { readWord } from "../../../../core/policies/import/formats/word.ts";
import { readPolicyFile } from "../../../../core/policies/import/read-file.ts";
import { outline, paragraph, pdfFile, run, wordFile } from "../../../support/documents.ts";

test("a Word file's headings become sections", async () => {
  const heading = (text, level) => paragraph(text, `<w:pStyle w:val="Heading${level}"/>`);
  const body = [
    heading("条款", 1),
    heading("退货", 2),
    paragraph("七天内可退。"),
    heading("保修", 2),
    paragraph("一年。"),
  ];
  const { document } = await readPolicyFile("a.docx", wordFile(body.join("")));
  expect(document.sections.map(({ zh }) => zh)).toEqual([
    { heading: "退货", text: "七天内可退。" },
    { heading: "保修", text: "一年。" },
  ]);
});

test.each([
  [run("24", "<w:strike/>"), "struck_out"],
  [run("24", "<w:dstrike/>"), "struck_out"],
  [run("24", '<w:rStyle w:val="Older"/>'), "struck_out"],
  ["<w:del><w:r><w:delText>24</w:delText></w:r></w:del>", "struck_out"],
  [run("24", "<w:vanish/>"), "hidden"],
])("Word's %s is left out and listed", async (old, reason) => {
  const styles = `<w:style w:type="character" w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>
    <w:style w:type="character" w:styleId="Older"><w:basedOn w:val="Old"/></w:style>`;
  const kept = run("6个月 &amp; &lt;1年", '<w:rStyle w:val="Old"/><w:strike w:val="0"/>');
  const content = await readWord(wordFile(paragraph(old + kept), { styles }));
  expect(outline(content)).toEqual(["6个月 & <1年"]);
  expect(content.leftOut).toEqual([{ reason, text: "24" }]);
});

test("Word's clauses have the numbers that Word shows, across paragraphs and restarts", async () => {
  const level = (at, format, text) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const numbering = `
    <w:abstractNum w:abstractNumId="0">
      ${level(0, "chineseCounting", "第%1条")}${level(1, "lowerLetter", "(%2)")}
    </w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2">
      <w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="11"/></w:lvlOverride>
    </w:num>`;
  const clause = (at, list = 1) =>
    paragraph("x", `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${list}"/></w:numPr>`);
  const body = [clause(0), clause(1), clause(1), paragraph("x"), clause(0), clause(1), clause(0, 2), clause(0, 2)];
  expect(outline(await readWord(wordFile(body.join(""), { numbering }))).join(" ")).toBe(
    "第一条 x (a) x (b) x x 第二条 x (a) x 第十一条 x 第十二条 x",
  );
});

test("a Word table's values stay under their columns", async () => {
  const cell = (text, merge = "") => `<w:tc><w:tcPr>${merge}</w:tcPr>${paragraph(text)}</w:tc>`;
  const rows = [
    `<w:trPr><w:gridBefore w:val="1"/></w:trPr>${cell("期限")}${cell("运费")}`,
    cell("茶具") + cell("15天", '<w:vMerge w:val="restart"/>') + cell("商家"),
    cell("香炉") + cell("", "<w:vMerge/>") + cell("买家"),
  ];
  const table = `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join("")}</w:tbl>`;
  expect(outline(await readWord(wordFile(table)))).toEqual(["– | 期限 | 运费\n茶具 | 15天 | 商家\n香炉 | 15天 | 买家"]);
});

test("a PDF gives its headings, paragraphs and tables in both languages, without what every page repeats", async () => {
  const page = (number, ...texts) => [["Zhuli Teaware", 50, 20], ...texts, [`zhuli.example ${number}/3`, 280, 780]];
  const content = await readPdf(
    pdfFile(
      page(1, ["Returns", 50, 80, 16], ["Goods may be sent back within", 50, 110], ["14 days of delivery.", 50, 122]),
      page(
        2,
        ["退货运费", 50, 80, 16],
        ["质量问题由本店承担。", 50, 110],
        ...[
          ["Basic", 200, 150, 12],
          ["Plus", 300, 150, 12],
          ["Glass", 50, 170, 12],
          ["Yes", 300, 170, 12],
        ],
      ),
      [],
    ),
  );
  expect(outline(content)).toEqual([
    "# Returns",
    "Goods may be sent back within 14 days of delivery.",
    "# 退货运费",
    "质量问题由本店承担。",
    "– | Basic | Plus\nGlass | – | Yes",
  ]);
  expect(content.leftOut).toContainEqual({ reason: "scanned_page", text: "3" });
  expect(content.leftOut).toContainEqual({ reason: "page_furniture", text: "Zhuli Teaware" });
});

test("a PDF table's centred names stand over values that are set to the left", async () => {
  const header = [
    ["Basic", 240, 50],
    ["Plus", 340, 50],
  ];
  const body = [
    ["Glass", 50, 70],
    ["$9", 300, 70],
    ["Battery", 50, 90],
    ["$5", 200, 90],
  ];
  expect(outline(await readPdf(pdfFile([...header, ...body])))).toEqual([
    "– | Basic | Plus\nGlass | – | $9\nBattery | $5 | –",
  ]);
});

test("a scan and a broken PDF each get a message that says so", async () => {
  await expect(readPolicyFile("a.pdf", pdfFile([]))).rejects.toThrow("a.pdf: the PDF is a scan");
  await expect(readPdf(Buffer.from("Returns"))).rejects.toThrow("damaged or not a PDF");
});

test.each([
  'Question,Answer\nNorway?,"Yes, for $18."',
  "\ufeffOur FAQ\r\n\r\n答案;问题\r\nYes, for $18.;Norway?\r\n",
  "Norway?\tYes, for $18.",
  "Question\tAnswer\nNorway?\t<p>Yes, for&nbsp;<b>$18</b>.</p>",
  'Topic,Question,Answer,Owner\nDelivery,Norway?,"Yes, for $18.",Ada\nDelivery,Peru?,,Ada',
])("the sheet “%s” gives a section for each answered question", async (text) => {
  expect(outline(await readDelimited(Buffer.from(text), "utf-8"))).toEqual(["## Norway?", "Yes, for $18."]);
});

test.each([
  ["Question,Answer\nNorway?,Yes, for $18.", "row 2: it has more cells than the header"],
  ["Question,Answer\nNorway?,", "no row has both a question and an answer"],
  ["a,b,c\n1,2,3", 'Head their two columns "Question" and "Answer"'],
])("the sheet “%s” is refused", async (text, message) => {
  await expect(readDelimited(Buffer.from(text), "utf-8")).rejects.toThrow(message);
});

test("a workbook lists the rows, columns and sheets that it does not use", async () => {
  const questions = [
    ["问题", "答案", "备注"],
    ["包邮吗？", "满99元包邮。", "内部"],
    ["能开票吗？", null, null],
  ];
  const sheets = [{ data: questions }, { data: [["成本", "12"]] }];
  const content = await readWorkbook(await writeWorkbook(sheets).toBuffer());
  expect(outline(content)).toEqual(["## 包邮吗？", "满99元包邮。"]);
  expect(content.leftOut.map(({ reason }) => reason)).toEqual(["other_column", "incomplete_row", "other_sheet"]);
});
