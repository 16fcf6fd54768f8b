import type { Language } from "../../values/language.ts";

type Both = Record<Language, string>;

const TROUBLES: Record<string, Both> = {
  credentials_refused: {
    en: "Shopify does not accept the credentials. Check that the app is installed, and copy them again.",
    zh: "Shopify 不接受这组凭据。请确认应用已安装，并重新复制凭据。",
  },
  app_not_installed: {
    en: "The app is not installed on this shop. Install it from the Dev Dashboard.",
    zh: "该应用尚未安装到这家店铺，请在 Dev Dashboard 中安装。",
  },
  shop_not_permitted: {
    en: "The app and the shop belong to different organisations. Create the app in the shop's own Dev Dashboard.",
    zh: "应用与店铺不属于同一个组织。请在店铺自己的 Dev Dashboard 中创建应用。",
  },
  shop_not_found: { en: "Shopify knows no shop at this address.", zh: "Shopify 上没有这个地址的店铺。" },
  shop_frozen: { en: "Shopify has frozen the shop until its bill is paid.", zh: "店铺因欠费已被 Shopify 冻结。" },
  shop_locked: { en: "Shopify has locked the shop. Ask its support.", zh: "店铺已被 Shopify 锁定，请联系其客服。" },
  shop_forbidden: { en: "Shopify forbids access to the shop.", zh: "Shopify 禁止访问这家店铺。" },
  shop_inactive: { en: "The shop is not active.", zh: "店铺未启用。" },
  access_denied: {
    en: "The app may no longer read orders. Check its scopes.",
    zh: "应用已无权读取订单，请检查其权限。",
  },
  throttled: { en: "Shopify's limit on requests is used up for now.", zh: "Shopify 的请求额度暂时已用完。" },
  no_answer: { en: "Shopify did not answer.", zh: "Shopify 没有响应。" },
  not_connected: { en: "No Shopify shop is connected.", zh: "尚未连接 Shopify 店铺。" },
};

export function troubleText(code: string): Both {
  return TROUBLES[code] ?? { en: `Shopify answered with an error (${code}).`, zh: `Shopify 返回了错误（${code}）。` };
}

export const ORDER_GONE: Both = {
  en: "Shopify no longer shows it: it was deleted, or is over 60 days old and the app lacks read_all_orders.",
  zh: "Shopify 已不再提供此订单：它已被删除，或已超过 60 天而应用没有 read_all_orders 权限。",
};
