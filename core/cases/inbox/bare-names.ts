import { procedures } from "../../procedures/built-in.ts";
import { speaksOfTrade } from "./chatter.ts";

// Slack marks only a mention. A name that is merely typed is known by where it stands, and by being no everyday word.

const EXAMPLES = Object.values(procedures)
  .flatMap(({ examples }) => examples.map(({ text }) => text))
  .join("\n");
const OPENERS = `qinghe all team everyone everybody folks guys friends yeah yep nope okay well oops ugh wow hmm lol haha
  btw fyi anyway however honestly seriously unfortunately apologies alright afternoon evening reminder update support
  yesterday tonight monday tuesday wednesday thursday friday saturday sunday apparently ideally currently meanwhile`;
const EVERYDAY = new Set(`${EXAMPLES} ${OPENERS}`.match(/\b[a-z]+/g));
for (const name of ["bill", "mark", "may", "sue", "will"]) EVERYDAY.delete(name);

const GREETING = "(?:[Hh](?:ey|i|ello|iya)|[Mm]orning|[Gg]ood (?:morning|afternoon)|[Tt]hanks|[Tt]hank you)";
const TO_YOU = "(?:(?:did|do|can|could|are|were|have|will|would) (?:you|u|we)\\b|[你您帮])";
const PLACES = [
  new RegExp(
    `^(?:${GREETING},? )?(?:M[rs]s?\\.? )?([A-Z][a-z]+)(?: [A-Z][a-z]+)?(?: ?[,—–]| - |: (?=did|can|do|are)| (?=(?:we|I)\\b)| ?${TO_YOU}) ?\\S+`,
  ),
  new RegExp(`^${GREETING} (?:([A-Z][a-z]+)\\b|([a-z]+)[,!])`),
  new RegExp(`^([a-z]+)(?:,? ?${TO_YOU}|, (?:wh(?:at|ere|en|o)|is|pls|please)\\b)`),
  /^@(\p{L}+)[ ,]/u,
  /^([A-Z][a-z]+) ?\p{sc=Han}[^。!?]*[你您](?!们)/u,
  /, ([A-Z][a-z]+)\?$/,
];

const SURNAME =
  "[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金贾夏方邹孟熊秦邱江尹薛雷侯龙陶贺顾毛郝龚邵万钱戴严孔常汤高]";
const CHINESE = new RegExp(
  `^(?:[你您]好,? ?)?(?:[小老]${SURNAME}|${SURNAME}\\p{sc=Han}?(?:经理|总监?|老师|师傅|主管|会计|老板|店长|先生|女士|小姐|[姐哥工])|` +
    "(?:[小阿]\\p{sc=Han}|\\p{sc=Han}[姐哥]|(\\p{sc=Han})\\1)(?=[, :你您])|\\p{sc=Han}{2,3}(?=[,:].*你(?!们)))(?![说让的是和跟要])",
  "u",
);

/** Whether a message opens by calling someone by name, as "Tony, …" and "王经理，…" do. */
export function callsByName(written: string): boolean {
  const text = written.slice(0, 500).normalize("NFKC").trim();
  const chinese = CHINESE.exec(text)?.[0];
  if (chinese) return !EXAMPLES.includes(chinese) && !speaksOfTrade(chinese);
  return PLACES.some((place) => {
    const name = place.exec(text)?.slice(1).find(Boolean)?.toLowerCase();
    return name !== undefined && !EVERYDAY.has(name) && !speaksOfTrade(name.replace("bill", ""));
  });
}
