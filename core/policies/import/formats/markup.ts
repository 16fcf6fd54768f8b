import { Parser } from "htmlparser2";
import { refusePast } from "../limits.ts";

export interface Tag {
  name: string;
  attributes: Record<string, string>;
  children: (Tag | string)[];
}

/** HTML or XML as a tree. Its depth is limited while it is parsed, so it is safe to walk by recursion. */
export function parseMarkup(source: string, dialect: "html" | "xml"): Tag {
  const root: Tag = { name: "", attributes: {}, children: [] };
  const open = [root];
  new Parser(
    {
      onopentag(name, attributes) {
        refusePast("depth", open.length);
        const tag = { name, attributes, children: [] };
        open.at(-1)?.children.push(tag);
        open.push(tag);
      },
      ontext: (text) => open.at(-1)?.children.push(text),
      onclosetag: () => open.pop(),
    },
    { xmlMode: dialect === "xml" },
  ).end(source);
  return root;
}

export function tagsIn(parent: Tag | undefined, name?: string): Tag[] {
  return (parent?.children ?? []).filter(
    (child): child is Tag => typeof child !== "string" && (!name || child.name === name),
  );
}

/** In the document's order. */
export function tagsUnder(parent: Tag, found: Tag[] = []): Tag[] {
  for (const tag of tagsIn(parent)) {
    found.push(tag);
    tagsUnder(tag, found);
  }
  return found;
}

export function textOf(node: Tag | string): string {
  return typeof node === "string" ? node : node.children.map(textOf).join("");
}

export function writeXml(node: Tag | string): string {
  if (typeof node === "string") return node.replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const inside = node.children.map(writeXml).join("");
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${writeXml(value)}"`);
  return node.name ? `<${node.name}${attributes.join("")}>${inside}</${node.name}>` : inside.trim();
}
