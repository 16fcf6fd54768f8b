import { type Tag, tagsIn } from "./markup.ts";
import { numeral } from "./numerals.ts";

export function childOf(parent: Tag | undefined, name: string): Tag | undefined {
  return tagsIn(parent, name)[0];
}

export function valueIn(parent: Tag | undefined, name: string): string | undefined {
  return childOf(parent, name)?.attributes["w:val"];
}

export function byAttribute(tags: Tag[], attribute: string): Map<string | undefined, Tag> {
  return new Map(tags.map((tag) => [tag.attributes[attribute], tag]));
}

/** Word stores no clause numbers. It counts them as it shows the document, and so does this. */
export class WordNumbering {
  private readonly lists: Map<string | undefined, Tag>;
  private readonly definitions: Map<string | undefined, Tag>;
  private readonly counts = new Map<Tag, number[]>();
  private readonly restarted = new Set<Tag>();

  constructor(numbering: Tag | undefined) {
    this.lists = byAttribute(tagsIn(numbering, "w:num"), "w:numId");
    this.definitions = byAttribute(tagsIn(numbering, "w:abstractNum"), "w:abstractNumId");
  }

  /** The label of the next paragraph in this list, such as "2.1", "第三条" or a bullet. */
  next(listId: string | undefined, depth: number): string {
    const list = this.lists.get(listId);
    const definition = this.definitionOf(list);
    if (!list || !definition || !(depth >= 0 && depth < 9)) return "";
    const overrides = byAttribute(tagsIn(list, "w:lvlOverride"), "w:ilvl");
    const levels = byAttribute(tagsIn(definition, "w:lvl"), "w:ilvl");
    const levelAt = (at: number): Tag | undefined => childOf(overrides.get(`${at}`), "w:lvl") ?? levels.get(`${at}`);
    const startAt = (at: number): number =>
      Number(valueIn(overrides.get(`${at}`), "w:startOverride") ?? valueIn(levelAt(at), "w:start") ?? 1);

    const counts = (this.counts.get(definition) ?? []).slice(0, depth + 1);
    const override = overrides.get(`${depth}`);
    const restarts = override && childOf(override, "w:startOverride") && !this.restarted.has(override);
    if (override) this.restarted.add(override);
    counts[depth] = restarts ? startAt(depth) : (counts[depth] ?? startAt(depth) - 1) + 1;
    this.counts.set(definition, counts);

    if (valueIn(levelAt(depth), "w:numFmt") === "bullet") return "•";
    const isLegal = childOf(levelAt(depth), "w:isLgl");
    return (valueIn(levelAt(depth), "w:lvlText") ?? "").slice(0, 100).replace(/%([1-9])/g, (_, digit) => {
      const format = isLegal ? undefined : valueIn(levelAt(digit - 1), "w:numFmt");
      return numeral(counts[digit - 1] ?? startAt(digit - 1), format ?? "decimal");
    });
  }

  private definitionOf(list: Tag | undefined): Tag | undefined {
    const definition = this.definitions.get(valueIn(list, "w:abstractNumId"));
    const link = valueIn(definition, "w:numStyleLink");
    return link ? [...this.definitions.values()].find((each) => valueIn(each, "w:styleLink") === link) : definition;
  }
}
