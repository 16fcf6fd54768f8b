import { expect, test } from "vitest";
import { groupRewordings } from "../../../core/reports/rewordings.ts";

test.each([
  ["Is there a student discount?", "有学生优惠吗？", 1],
  ["Do you offer gift wrapping?", "Can you gift wrap it?", 1],
  ["Do you offer gift wrapping?", "Do you sell gift cards?", 2],
  ["Do you ship to Japan?", "Do you ship to Singapore?", 2],
  ["Is the blue ceramic teapot lid safe in a dishwasher?", "Is the blue ceramic teapot lid safe in a microwave?", 2],
  ["???", "!!!", 2],
])("“%s” and “%s” count as %i", async (first, second, groups) => {
  expect(await groupRewordings([{ text: first }, { text: second }])).toHaveLength(groups);
});
