const WORDS = [
  String.raw`(?:for )?staff[- ]only|\.staff|internal(?: use)?(?: only)?|internal notes?`,
  "仅[限供]?(?:内部)?(?:员工|内部)(?:查看|可见|使用|参考)?|内部(?:使用|资料|备注|专用)?",
].join("|");
const EITHER_OR_BOTH = `(?:${WORDS})(?: ?[/|｜] ?(?:${WORDS}))?`;
const MARK = new RegExp(String.raw`[(（[【{] ?${EITHER_OR_BOTH} ?[)）\]】}]|^ ?${EITHER_OR_BOTH} ?[:：]`, "gi");
const NOTHING_ELSE = new RegExp(`^${EITHER_OR_BOTH}$`, "i");

/** A title or heading such as "Goodwill (staff only)" or "【内部】补偿标准", without its mark. */
export function readStaffMark(heading: string): { text: string; staffOnly: boolean } {
  const text = heading.replace(MARK, "").trim();
  if (text === heading.trim()) return { text: heading, staffOnly: NOTHING_ELSE.test(text.replace(/ ?\{#.*/, "")) };
  return { text: text || heading, staffOnly: true };
}
