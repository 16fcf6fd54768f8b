import type { Bilingual, Language } from "../values/language.ts";

interface ConsentWords {
  switched: string;
  offer: string;
  remembered: string;
  offerToForget(saved: Language): string;
  forgotten: string;
  nothingSaved: string;
  onlyLanguage: string;
}

export const consentWords: Bilingual<ConsentWords> = {
  en: {
    switched: "I'll answer in English in this conversation.",
    offer:
      "Shall I remember English for your future conversations? Only the language is saved, only if you press the button, and you can ask me to forget it at any time.",
    remembered: "Saved: I'll answer you in English from now on. Say “forget my preference” to undo this.",
    offerToForget: (saved) =>
      `I have one preference saved for you: replies in ${saved === "zh" ? "Chinese" : "English"}. Press the button and I'll delete it.`,
    forgotten: "Your language preference is deleted. I'll answer in the language you write in.",
    nothingSaved: "I have no preference saved for you.",
    onlyLanguage:
      "I can't remember that. The only thing I can save about you is your reply language, and only with your consent.",
  },
  zh: {
    switched: "好的，这次对话我会用中文回复。",
    offer: "需要我记住以后都用中文回复吗？只会保存语言这一项，点击按钮后才会保存，您也可以随时让我删除。",
    remembered: "已保存：以后我会用中文回复您。想取消的话，对我说“忘记我的偏好”即可。",
    offerToForget: (saved) => `我为您保存了一项偏好：用${saved === "zh" ? "中文" : "英文"}回复。点击按钮即可删除。`,
    forgotten: "您的语言偏好已删除。以后我会按您消息的语言回复。",
    nothingSaved: "我没有保存您的任何偏好。",
    onlyLanguage: "这个我无法记住。我唯一能保存的是您的回复语言，而且需要您同意。",
  },
};
