export const DEMO_SAVED_REPLIES = [
  {
    title: "Looking into it 正在处理",
    en: "Hello {customer}, this is {staff}. I am looking into this, and will write again here as soon as I know more.",
    zh: "{customer}您好，我是 {staff}。我正在核实，有进展会第一时间在这里告诉您。",
  },
  {
    title: "Ask for a photo 请客户发照片",
    en: "I am sorry that it arrived like that. Could you send a photo of the item and its packaging in this thread?",
    zh: "很抱歉商品出了问题。方便在这里发一张商品和外包装的照片吗？",
  },
  {
    title: "Ask for the order 询问订单号",
    en: "Which order is this about? Its number starts with QH.",
    zh: "请问是哪一笔订单？订单号以 QH 开头。",
  },
  {
    title: "Anything else? 结束语",
    en: "I am glad that is settled. If anything else comes up, just write here.",
    zh: "很高兴问题解决了。之后如有需要，直接在这里留言就好。",
  },
];
