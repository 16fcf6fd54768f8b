import { expect, test } from "vitest";
import { callsByName } from "../../../core/cases/inbox/bare-names.ts";
import { soundOf } from "../../../core/cases/inbox/chatter.ts";

const soundingLike = (sound, texts) => texts.filter((text) => soundOf(text) === sound);

test("small talk is chatter, even when it names goods that came", () => {
  const texts = [
    "Happy new year",
    "Morning all! Freezing out there today",
    "Did anyone catch the game last night?",
    "Just got the pallet, all good 👍",
    "How was everyone's weekend?",
    "收到，辛苦了",
    "我先去吃饭了",
  ];
  expect(soundingLike("chatter", texts)).toEqual(texts);
});

test("no request hides behind a greeting, praise, or goods with a sociable name", () => {
  const texts = [
    "Morning! The driver never came",
    "Happy new year! are you open on the 2nd?",
    "Love the cups, we'll take 10 more",
    "Thanks. The lids don't fit though",
    "Thanks for nothing",
    "I'm away next week so skip us",
    "Will the snow delay Friday?",
    "Do the cake stands come in white?",
    "dinner napkins x20",
    "Lunch containers keep popping open",
    "Breakfast blend tastes off",
    "Where is my cake?",
    "蛋糕盒什么时候到",
    "这批茶叶吃起来有霉味",
    "质量不错 想再买一对",
    "孩子不喜欢 退了",
    `${"thanks! ".repeat(300)}the kettle leaks`,
  ];
  expect(soundingLike("chatter", texts)).toEqual([]);
});

test("words that name a person, or answer one, are an aside", () => {
  const texts = ["yeah we have 3 cases left", "Tony, did you sign for the pallet?", "can @UTONY check the invoice?"];
  expect(soundingLike("aside", texts)).toEqual(texts);
});

test("a typed name is told from an everyday word in its place", () => {
  const named = [
    "Hi Jun, call me",
    "sam did you order the boxes",
    "did it go in, Sam?",
    "小李 发票收到了吗",
    "张姐，货到了",
    "Marco 那单的采购单你签字了吗",
  ];
  const plain = [
    "Sorry, where is it?",
    "Hi team, any news?",
    "also can you check",
    "你好，你能查一下吗",
    "王经理说可以退",
    "Visa 卡你们收吗",
  ];
  expect([...named, ...plain].filter(callsByName)).toEqual(named);
});
