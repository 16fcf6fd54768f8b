import type { Bilingual } from "../../values/language.ts";

export const signInWords: Bilingual<Record<"button" | "open" | "once" | "notStaff" | "close", string>> = {
  en: {
    button: "Sign in to the site",
    open: "Open Qinghe in your browser",
    once: "This link signs you in once, within 15 minutes. Do not pass it on.",
    notStaff: "You are not on the staff list. An admin can add you.",
    close: "Close",
  },
  zh: {
    button: "登录管理后台",
    open: "在浏览器中打开青禾",
    once: "此链接只能在 15 分钟内登录一次，请勿转发。",
    notStaff: "您不在员工名单中，请联系管理员添加。",
    close: "关闭",
  },
};
