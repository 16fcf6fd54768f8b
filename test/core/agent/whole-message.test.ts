import { expect, test } from "vitest";
import { raisesLegalMatter } from "../../../core/cases/inbox/legal.ts";
import { wantsOnlyAPerson } from "../../../core/cases/inbox/whole-message.ts";

test("only a message that is wholly a request for a person stands ahead of the model", () => {
  const wholly = [
    "转人工",
    "人工",
    "轉人工！",
    "你好，麻烦帮我转一下人工客服，谢谢",
    "可以转人工吗？",
    "talk to a human",
    "Hi, can I speak with a real person please?",
    "I’d like to talk to a member of staff",
    "agent!!",
  ];
  const more = [
    "这个壶需要人工清洗吗",
    "图片是真人实拍吗",
    "你是真人吗",
    "人工吗？",
    "客服",
    "不用转人工",
    "人工客服几点下班",
    "How do I contact customer service?",
    "Are you a human?",
    "human?",
    "I don't want to talk to a person",
    "Refund QH-1001 or get me a human",
    "Can I give it to someone?",
    "Can you give me a chat operator manual",
    "thanks",
  ];
  expect(wholly.filter((text) => !wantsOnlyAPerson({ text }))).toEqual([]);
  expect(more.filter((text) => wantsOnlyAPerson({ text }))).toEqual([]);
});

test("the guard on legal matters knows threats, and leaves look-alikes to the reader", () => {
  const legal = ["I will sue you", "You'll hear from my lawyer", "Is this even legal?", "我要起诉你们", "我打12315了"];
  const plain = ["A gift for my lawyer", "Send it to Sue", "Do you sell legal pads?", "有报警器吗", "订单 QH-12315"];
  expect(legal.filter((text) => !raisesLegalMatter(text))).toEqual([]);
  expect(plain.filter(raisesLegalMatter)).toEqual([]);
});
