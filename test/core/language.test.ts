import { expect, test } from "vitest";
import { detectLanguage } from "../../core/values/language.ts";

test.each([
  ["SH-WHT 4桶，CN-OAT 6桶，TWL-GRY 5包 谢谢", "zh"],
  ["4 of SH-WHT please, the one marked 美白", "en"],
  ["QH-1001", null],
  ["注文はいつ届きますか", "en"],
])("%s is answered in %s", (text, language) => {
  expect(detectLanguage(text)).toBe(language);
});
