import { strToU8, zipSync } from "fflate";
import { columnOf } from "../../../shop/import/workbook.ts";
import { InputError } from "../../../values/input-error.ts";
import type { LeftOut } from "../blocks.ts";
import { type Tag, tagsIn, tagsUnder, textOf, writeXml } from "./markup.ts";
import { type Parts, rootOf, unpack } from "./package.ts";

type Unseen = "hidden" | "struck_out";

interface Shown {
  bytes: Uint8Array;
  sheetNames: string[];
  leftOut: LeftOut[];
}

/** The workbook as a person sees it: the library that reads its cells knows nothing of how they look. */
export function asShown(bytes: Uint8Array): Shown {
  try {
    return new WorkbookEditor(unpack(bytes)).settle();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      "the file is damaged, password-protected or not an .xlsx workbook",
      "文件已损坏、设有密码，或不是 .xlsx 工作簿",
    );
  }
}

/** Some programs write every name with a prefix. */
const isNamed = (name: string, wanted: string): boolean => name === wanted || name.endsWith(`:${wanted}`);
const all = (parent: Tag | undefined, wanted: string): Tag[] =>
  parent ? tagsUnder(parent).filter(({ name }) => isNamed(name, wanted)) : [];
const isSet = (value: string | undefined): boolean => value === "1" || value === "true";
const isStruck = (font: Tag | undefined): boolean =>
  all(font, "strike").some(({ attributes }) => isSet(attributes.val ?? "1"));
const isHidden = ({ attributes: { hidden, ht, width } }: Tag): boolean => isSet(hidden) || Number(ht ?? width) === 0;

class WorkbookEditor {
  private readonly leftOut: LeftOut[] = [];
  private readonly parts: Parts;
  private strings: Tag[] = [];
  /** By cell style. */
  private looks: (Unseen | undefined)[] = [];

  constructor(parts: Parts) {
    this.parts = parts;
  }

  settle(): Shown {
    const relations = all(rootOf(this.parts["xl/_rels/workbook.xml.rels"]), "Relationship").map(({ attributes }) => ({
      id: attributes.Id,
      kind: attributes.Type?.split("/").at(-1),
      path: `xl/${attributes.Target?.replace(/^\/xl\//, "")}`,
    }));
    const pathOf = (wanted: string): string =>
      relations.find(({ kind }) => kind === wanted)?.path ?? `xl/${wanted}.xml`;
    this.learnLooks(rootOf(this.parts[pathOf("styles")]));
    const shared = rootOf(this.parts[pathOf("sharedStrings")]);
    this.strings = all(shared, "si");
    const sheetNames = all(rootOf(this.parts["xl/workbook.xml"]), "sheet").flatMap(({ attributes }) => {
      const { name = "", state = "visible" } = attributes;
      const [, id] = Object.entries(attributes).find(([key]) => isNamed(key, "id")) ?? [];
      const path = relations.find((each) => each.id === id && each.kind === "worksheet")?.path ?? "";
      const sheet = rootOf(this.parts[path]);
      if (!sheet) return [];
      if (state === "visible") this.settleSheet(sheet);
      else {
        this.leftOut.push({ reason: "hidden", text: name });
        for (const data of all(sheet, "sheetData")) data.children = [];
      }
      this.parts[path] = strToU8(writeXml(sheet));
      return [name];
    });
    if (shared) this.parts[pathOf("sharedStrings")] = strToU8(writeXml(shared));
    return { bytes: zipSync(this.parts, { level: 0 }), sheetNames, leftOut: this.leftOut };
  }

  private learnLooks(styles: Tag | undefined): void {
    const fonts = tagsIn(all(styles, "fonts")[0]);
    const blank = all(styles, "numFmt").filter(({ attributes }) => attributes.formatCode === ";;;");
    this.looks = tagsIn(all(styles, "cellXfs")[0]).map(({ attributes: { fontId, numFmtId } }) => {
      if (blank.some(({ attributes }) => attributes.numFmtId === numFmtId)) return "hidden";
      return isStruck(fonts[Number(fontId)]) ? "struck_out" : undefined;
    });
  }

  private settleSheet(sheet: Tag): void {
    const hiddenColumns = all(sheet, "col").filter(isHidden);
    for (const row of all(sheet, "row")) {
      const omitted: Record<Unseen, string[]> = { hidden: [], struck_out: [] };
      for (const [at, cell] of all(row, "c").entries()) {
        const column = columnOf(cell.attributes.r ?? "") || at + 1;
        const isInHidden = hiddenColumns.some(
          ({ attributes: { min, max } }) => Number(min) <= column && column <= Number(max),
        );
        const reason = isHidden(row) || isInHidden ? "hidden" : this.looks[Number(cell.attributes.s ?? 0)];
        const content = (cell.attributes.t === "s" && this.strings[Number.parseInt(textOf(cell), 10)]) || cell;
        // A run with a font of its own does not take the cell's.
        const runs = reason === "hidden" ? [] : all(content, "r");
        for (const run of runs) {
          const [font] = all(run, "rPr");
          if (font ? !isStruck(font) : !reason) continue;
          omitted.struck_out.push(textOf(run));
          for (const words of all(run, "t")) words.children = [];
        }
        if (!reason || runs.length > 0) continue;
        omitted[reason].push(textOf(content));
        Object.assign(cell, { children: [], attributes: cell.attributes.r ? { r: cell.attributes.r } : {} });
      }
      for (const reason of ["hidden", "struck_out"] as const) {
        const text = omitted[reason].join(" ").trim();
        if (text) this.leftOut.push({ reason, text });
      }
    }
    fillMerged(sheet);
  }
}

/** A cell that is merged downwards is repeated in each row that it covers and that is shown. */
function fillMerged(sheet: Tag): void {
  const rows = new Map(all(sheet, "row").map((row) => [Number(row.attributes.r), row]));
  for (const { attributes } of all(sheet, "mergeCell")) {
    const [, letters = "", top, bottom] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(attributes.ref ?? "") ?? [];
    const source = tagsIn(rows.get(Number(top))).find((cell) => cell.attributes.r === `${letters}${top}`);
    for (let number = Number(top) + 1; source && number <= Number(bottom) && rows.has(number); number++) {
      const [row, r] = [rows.get(number), `${letters}${number}`];
      if (!row || isHidden(row)) continue;
      row.children = [
        ...tagsIn(row).filter((cell) => cell.attributes.r !== r),
        { ...source, attributes: { ...source.attributes, r } },
      ].sort((a, b) => columnOf(a.attributes.r ?? "") - columnOf(b.attributes.r ?? ""));
    }
  }
}
