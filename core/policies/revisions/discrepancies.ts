import Nzh from "nzh";
import { type Bilingual, LANGUAGES, type Language } from "../../values/language.ts";
import type { PolicyDocument, Section } from "./document.ts";

export type Discrepancy =
  | { kind: "one_language"; section: Section; language: Language }
  | { kind: "numbers"; section: Section; only: Bilingual<number[]> }
  | { kind: "rule"; section: Section; language: Language; windowDays: number };

const ENGLISH_NUMBERS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

const NUMERAL = "[零〇一二两三四五六七八九十百千万]+";
const CHINESE_UNIT = "(?:工作日|自然日|天|日|周|星期|月|年|小时|元|块)";

// A number in words counts only before a unit: "一般", "最后一天" and "no one" hold none.
const IN_CHINESE = new RegExp(
  String.raw`(?<!最后|任何|[第每同这那前另])${NUMERAL}(?=\s*(?:[至到]${NUMERAL})?个?${CHINESE_UNIT})`,
  "g",
);
const IN_ENGLISH = new RegExp(
  String.raw`\b(?:(${ENGLISH_TENS.join("|")})[- ]?)?(${ENGLISH_NUMBERS.join("|")})?\b` +
    String.raw`(?=(?: to \w+)?[- ](?:working |business |calendar )?(?:day|week|month|year|hour|yuan|dollar))`,
  "gi",
);

export function numbersIn(written: string): Set<number> {
  const text = written.normalize("NFKC");
  const digits = (text.match(/\d+(?:,\d{3})*(?:\.\d+)?/g) ?? []).map((number) => Number(number.replaceAll(",", "")));
  const chinese = (text.match(IN_CHINESE) ?? []).map((number) =>
    Number(Nzh.cn.decodeS(number.replaceAll("两", "二").replaceAll("〇", "零"))),
  );
  const english = [...text.toLowerCase().matchAll(IN_ENGLISH)].flatMap(([, tens, units]) =>
    tens || units ? [(tens ? 20 + 10 * ENGLISH_TENS.indexOf(tens) : 0) + ENGLISH_NUMBERS.indexOf(units ?? "zero")] : [],
  );
  return new Set([...digits, ...chinese, ...english]);
}

/** Where the Chinese text, the English text and the rules do not say the same. */
export function findDiscrepancies({ sections, rules }: PolicyDocument): Discrepancy[] {
  const windowSection = sections.find(({ id }) => id === rules?.explainedIn.window) ?? sections[0];
  return sections.flatMap((section) => {
    const numbers = {
      zh: numbersIn(Object.values(section.zh ?? {}).join("\n")),
      en: numbersIn(Object.values(section.en ?? {}).join("\n")),
    };
    const only = {
      zh: [...numbers.zh].filter((number) => !numbers.en.has(number)),
      en: [...numbers.en].filter((number) => !numbers.zh.has(number)),
    };
    const written = LANGUAGES.filter((language) => section[language]);
    const found: Discrepancy[] = [];
    if (written.length === 1) found.push({ kind: "one_language", section, language: written[0] as Language });
    else if (only.zh.length + only.en.length > 0) found.push({ kind: "numbers", section, only });
    for (const language of written) {
      if (rules && section === windowSection && !numbers[language].has(rules.windowDays))
        found.push({ kind: "rule", section, language, windowDays: rules.windowDays });
    }
    return found;
  });
}
