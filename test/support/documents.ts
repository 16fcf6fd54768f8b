import { constants, crc32, deflateRawSync, deflateSync } from "node:zlib";
import { zipSync } from "fflate";

const WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

export const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
export const paragraph = (content, properties = "") =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith("<") ? content : run(content)}</w:p>`;

/** `parts` are the document's other files, such as `{ styles: "<w:style …>" }`. */
export function wordFile(body, parts = {}) {
  const files = Object.entries({ document: `<w:body>${body}</w:body>`, ...parts }).map(([name, xml]) => [
    `word/${name}.xml`,
    Buffer.from(`<?xml version="1.0"?>\n<w:${name} ${WORD}>${xml}</w:${name}>`),
  ]);
  return zipSync(Object.fromEntries(files));
}

const CHINESE_FONT = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[
  <</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>
  /FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>]>>`;

function drawn([text, x, y, size = 10]) {
  const chinese = /\p{Script=Han}/u.test(text);
  const bytes = chinese ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, "latin1");
  return `BT /${chinese ? "Zh" : "En"} ${size} Tf ${x} ${800 - y} Td <${bytes.toString("hex")}> Tj ET`;
}

/** Each page is a list of `[text, x, y from the top, size]`. No font is embedded. */
export function pdfFile(...pages) {
  const fonts = `<</En<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/Zh ${CHINESE_FONT}>>`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${3 + 2 * at} 0 R`).join(" ")}]>>`,
    ...pages.flatMap((texts, at) => {
      const stream = deflateSync(texts.map(drawn).join("\n")).toString("latin1");
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font${fonts}>>/Contents ${4 + 2 * at} 0 R>>`,
        `<</Length ${stream.length}/Filter/FlateDecode>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + index + trailer, "latin1");
}

/** A reader's blocks as lines, with Markdown's marks before a heading. */
export const outline = ({ blocks }) => blocks.map(({ level, text }) => `${"#".repeat(level)} ${text}`.trim());

/** Each sheet is `[its attributes, its XML]`. Cell style 1 is struck out, and style 2 shows nothing. */
export function workbookFile(sheets, sharedStrings = "") {
  const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const each = (write) => sheets.map(([attributes], at) => write(at + 1, attributes)).join("");
  const files = {
    "workbook.xml": `<workbook xmlns:r="${relations}"><sheets>${each((n, attributes) => `<sheet ${attributes} sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    "_rels/workbook.xml.rels": `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="${relations}/worksheet" Target="worksheets/s${n}.xml"/>`)}
      <Relationship Id="t" Type="${relations}/sharedStrings" Target="sharedStrings.xml"/></Relationships>`,
    "sharedStrings.xml": `<sst>${sharedStrings}</sst>`,
    "styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode=";;;"/></numFmts>
      <fonts><font><strike val="0"/></font><font><strike/></font></fonts>
      <cellXfs><xf fontId="0"/><xf fontId="1"/><xf fontId="0" numFmtId="164"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(sheets.map(([, xml], at) => [`worksheets/s${at + 1}.xml`, `<worksheet>${xml}</worksheet>`])),
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [`xl/${name}`, Buffer.from(xml)])));
}

/** A zip of one file that unpacks to this many megabytes of spaces, whatever size it claims. */
export function zipBomb(name, megabytes, claimed = megabytes) {
  const piece = deflateRawSync(Buffer.alloc(2 ** 20, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(megabytes).fill(piece), deflateRawSync("")]);
  const zip = Buffer.from(zipSync({ [name]: packed }, { level: 0 }));
  // The method and the size stand before the file, and again in the directory.
  for (const method of [8, zip.lastIndexOf("PK\x01\x02") + 10]) {
    zip.writeUInt16LE(8, method);
    zip.writeUInt32LE(claimed * 2 ** 20, method + 14);
  }
  return zip;
}

/** A PNG of one pixel that claims 60,000 on each side. */
export async function pictureBomb() {
  const { default: sharp } = await import("sharp");
  const bomb = await sharp(Buffer.alloc(3), { raw: { width: 1, height: 1, channels: 3 } })
    .png()
    .toBuffer();
  bomb.writeUInt32BE(60_000, 16);
  bomb.writeUInt32BE(60_000, 20);
  bomb.writeUInt32BE(crc32(bomb.subarray(12, 29)), 29);
  return bomb;
}
