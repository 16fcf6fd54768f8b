import { expect, test } from "vitest";
import { readPolicyFile } from "../../../../core/policies/import/read-file.ts";

const read = (name, content) => readPolicyFile(name, Buffer.from(content));
const sectionsOf = ({ document }) =>
  document.sections.map(({ zh, en }) => zh ?? en).map(({ heading, text }) => (heading ? `${heading}: ${text}` : text));

test.each([
  "江浙沪1~2天送达，其他省份3~5天送达。",
  "A repair takes 2~4 weeks and costs $15~30, or ~$40 by ~June.",
  "Boxes of 30*40*50 cm or 2m*3m*1m go by freight.",
  "Write <order number> on parcels of <5 kg.",
  "[^1]: 运费自理",
])("Markdown keeps “%s” as it was written", async (text) => {
  expect(sectionsOf(await read("a.md", text))).toEqual([text]);
});

test.each([
  ["a.md", "Within ~~60~~14 days.", "struck_out"],
  ["a.html", "Within <del>60</del><ins>14</ins> days.", "struck_out"],
  ["a.html", 'Within <span style="TEXT-DECORATION: underline line-through">60</span>14 days.', "struck_out"],
  ["a.html", '<style>.c1,.c3{text-decoration:line-through}</style>Within <b class="x c3">60</b>14 days.', "struck_out"],
  ["a.html", '<p style="color:red; display : none !important">60</p>Within 14 days.', "hidden"],
  ["a.html", "<style>/* old */ #offer{visibility:hidden}</style><p id=offer>60</p>Within 14 days.", "hidden"],
  ["a.html", '<p class="d-none">60</p><p class="hidden md:block">Within 14 days.</p>', "hidden"],
  ["a.html", "<style>@media print{.a{display:none}}</style><p class=a>Within 14 days.<p hidden>60", "hidden"],
  ["a.html", "<nav>60</nav><aside>Within 14 days.</aside>", "page_furniture"],
  ["a.html", '<img src="offer.png" alt="60">Within 14 days.', "picture"],
  ["a.md", "Within 14 days.\n\n## 60", "empty_heading"],
])("%s “%s” gives what a reader sees, and lists the rest", async (name, content, reason) => {
  const file = await read(name, content);
  expect(sectionsOf(file)).toEqual(["Within 14 days."]);
  expect(file.leftOut).toEqual([{ reason, text: "60" }]);
});

test.each([
  '<h2><button aria-expanded="false" aria-controls="a">Norway?</button></h2><div id="a" hidden>$18.</div>',
  '<h2>Norway?</h2><div hidden="until-found">$18.</div>',
  '<h2>Norway?</h2><div role="tabpanel" hidden>$18.</div>',
  "<details><summary>Norway?</summary>$18.</details>",
  "<details><summary><h3>Norway?</h3></summary><p>$18.</p></details>",
  '<style>.panel{display:none}</style><button class="accordion">Norway?</button><div class="panel">$18.</div>',
  '<div class="faq-question">Norway?</div><div class="faq-answer" style="display:none">$18.</div>',
  '<dl><dt>Norway?</dt><dd style="display:none">$18.</dd></dl>',
])("the fold-out %s keeps its question with its answer", async (html) => {
  expect(sectionsOf(await read("a.html", html))).toEqual(["Norway?: $18."]);
});

test("text after a fold-out belongs to the heading above it", async () => {
  const html = "<h2>Delivery</h2><details><summary>Norway?</summary>$18.</details><p>We insure every parcel.</p>";
  expect(sectionsOf(await read("a.html", html))).toEqual([
    "Delivery: We insure every parcel.",
    "Delivery › Norway?: $18.",
  ]);
});

test.each([
  ["a.md", "| | Basic | Plus |\n|-|-|-|\n| Glass | | ✓ |", "– | Basic | Plus\nGlass | – | ✓"],
  ["a.html", "<table><tr><td>Tea<td rowspan=2>15<td>Us<tr><td>Urn<td>You</table>", "Tea | 15 | Us\nUrn | 15 | You"],
  ["a.html", "<table><tr><td>A<td>B<td>C<tr><td colspan=2>Free<td>$9</table>", "A | B | C\nFree | Free | $9"],
  ["a.html", "<table><tr><td>A<td>B<td rowspan=99999>C<tr><td><s>$5</s><td>$9</table>", "A | B | C\n– | $9 | C"],
  ["a.html", "<table><tr><td>Glass<td><img alt=No><td><img alt=Yes></table>", "Glass | No | Yes"],
  ["a.md", "1. Tea.\n2. Urns.\n5. Cups.", "1. Tea.\n2. Urns.\n5. Cups."],
  ["a.md", "1. Tea.\n1. Urns.\n   - Large.", "1. Tea.\n2. Urns.\n• Large."],
  ["a.html", "<ol start=3 type=i><li><p>Tea.<li>Urns.</ol>", "iii. Tea.\niv. Urns."],
  ["a.md", "1. ~~Tea.~~\n2. Urns.", "2. Urns."],
  ["a.html", "Up to 10<sup>2</sup> cm.", "Up to 10^2 cm."],
  ["a.html", '<a href="mailto:help@example.com?subject=Hi">Write</a> to us.', "Write (help@example.com) to us."],
  ["a.md", "Write to <help@example.com>.", "Write to help@example.com."],
])("%s “%s” keeps its columns, numbers and addresses", async (name, content, text) => {
  expect(sectionsOf(await read(name, content))).toEqual([text]);
});

test("each part of a long table names its columns, and no row is lost", async () => {
  const rows = Array.from({ length: 300 }, (_, zone) => `<tr><td>Zone ${zone}<td>$8.00<td>$21.00`).join("");
  const header = "<tr><td rowspan=2>Zone<td colspan=2>Price<tr><td>Standard<td>Express";
  const parts = sectionsOf(await read("a.html", `<table>${header}${rows}</table>`));
  expect(parts.length).toBeGreaterThan(2);
  for (const part of parts) expect(part).toMatch(/^Zone \| Price \| Price\nZone \| Standard \| Express\nZone \d/);
  expect(parts.join().match(/Zone \d+ \| \$8.00 \| \$21.00/g)).toHaveLength(300);
});

test.each([
  [
    "Returns\nWithin 14 days, if unused\nWarranty\nOne year.",
    ["Returns: Within 14 days, if unused", "Warranty: One year."],
  ],
  ["Terms\n\nReturns\nwithin 14 days.\n\nCost:\nFree.", ["Returns: within 14 days.", "Cost:: Free."]],
  ["Terms\n=====\nReturns (EU)\n-------\nWithin 14 days.", ["Returns (EU): Within 14 days."]],
  [
    "须知\n一、退货\n七天内可退，运费自理\n二、保修\n保修一年。",
    ["一、退货: 七天内可退，运费自理", "二、保修: 保修一年。"],
  ],
  [
    "Terms\n\nReturns\n14 days\n\nWarranty\nOne year\nParts only",
    ["Returns: 14 days", "Warranty: One year\nParts only"],
  ],
  ["Help\n\nDo you ship to Norway?\nYes.", ["Do you ship to Norway?: Yes."]],
  [
    "Goods bought in a sale may be sent back to\nus within 14 days.",
    ["Goods bought in a sale may be sent back to us within 14 days."],
  ],
])("the headings of the text “%s” stay apart from its paragraphs", async (text, sections) => {
  expect(sectionsOf(await read("a.txt", text))).toEqual(sections);
});
