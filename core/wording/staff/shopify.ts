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

const OWN_FAULT: Both = { en: "Shopify had a fault of its own.", zh: "Shopify 自身出现故障。" };
const MISUNDERSTOOD: Both = {
  en: "Shopify and Qinghe did not understand each other. If this lasts, Qinghe may need upgrading.",
  zh: "Shopify 与青禾未能理解对方的数据。如果持续出现，可能需要升级青禾。",
};

/** The code itself goes to the log. */
export function troubleText(code: string): Both {
  return TROUBLES[code] ?? (/^http_5|^internal_server_error$/.test(code) ? OWN_FAULT : MISUNDERSTOOD);
}

export const ORDER_GONE: Both = {
  en: "Shopify no longer shows it: it was deleted, or is over 60 days old and the app lacks read_all_orders.",
  zh: "Shopify 已不再提供此订单：它已被删除，或已超过 60 天而应用没有 read_all_orders 权限。",
};

export function unreadOrderText(code: string): Both {
  const { en, zh } = troubleText(code);
  return { en: `${en} The order will be read again.`, zh: `${zh}稍后会重新读取该订单。` };
}

const ORDER_PARTS: Record<string, Both> = {
  items: { en: "its items", zh: "商品明细" },
  currency: { en: "its currency", zh: "币种" },
  address: { en: "its address", zh: "收货地址" },
  shipments: { en: "its parcels", zh: "物流信息" },
  outsideRefunds: { en: "its refunds", zh: "退款记录" },
};

/** Why an order's account was refused, by the path of the field at fault. */
export function unfitOrderText(path: string, itemsMax: number): Both {
  if (path === "items")
    return {
      en: `It has no items, or more than ${itemsMax} lines. Deal with this order in Shopify.`,
      zh: `此订单没有商品，或超过 ${itemsMax} 行，请在 Shopify 中处理。`,
    };
  const part = ORDER_PARTS[path.split(".")[0] ?? ""] ?? { en: "its amounts or dates", zh: "金额或日期" };
  return {
    en: `Qinghe cannot make sense of ${part.en}. Deal with this order in Shopify.`,
    zh: `青禾无法识别此订单的${part.zh}，请在 Shopify 中处理。`,
  };
}

/** Each scope that the app should have, and what is lost without it. */
export const SCOPE_USES: Record<string, Both> = {
  write_orders: {
    en: "Refunds, cancellations and address changes cannot be carried out in Shopify.",
    zh: "无法在 Shopify 中执行退款、取消订单和修改地址。",
  },
  read_all_orders: { en: "Orders past 60 days cannot be read.", zh: "无法读取 60 天以前的订单。" },
  read_customers: {
    en: "B2B companies are not synced, and an order with no e-mail address has no customer.",
    zh: "不同步 B2B 公司，没有邮箱的订单也无法对应到客户。",
  },
  read_products: {
    en: "Products are not synced, so exchanges have no choices and items have no category for your rules to exclude.",
    zh: "不同步商品：换货时没有可选规格，商品也没有可供规则排除的类别。",
  },
  read_returns: {
    en: "Returns and exchanges made in Shopify are not seen.",
    zh: "看不到在 Shopify 中办理的退货和换货。",
  },
  read_payment_terms: { en: "Payment terms and due dates are not seen.", zh: "看不到账期和付款到期日。" },
  write_draft_orders: { en: "Replacements cannot be sent through Shopify.", zh: "无法通过 Shopify 补发商品。" },
  read_merchant_managed_fulfillment_orders: {
    en: "Qinghe cannot tell whether your own warehouse has begun to pack an order.",
    zh: "无法得知自有仓库是否已开始打包。",
  },
  read_third_party_fulfillment_orders: {
    en: "Qinghe cannot tell whether an outside warehouse has begun to pack an order.",
    zh: "无法得知第三方仓库是否已开始打包。",
  },
  read_fulfillments: { en: "A delivery can take half an hour to show.", zh: "签收状态最多会延迟半小时。" },
  read_shopify_payments_disputes: {
    en: "A dispute can take a day to show, though it is always seen before an action.",
    zh: "付款争议最多会延迟一天显示，但执行操作前一定会核对。",
  },
};

export const GAPS = {
  buyers: {
    en: "Buyers' e-mail addresses, names and addresses cannot be read, so orders are not matched to the customers you have. Shopify allows it on plans above Basic, to apps with access to protected customer data.",
    zh: "无法读取买家的邮箱、姓名和地址，因此订单不能与已有客户对应。需要高于 Basic 的套餐，且应用有权访问受保护的客户数据。",
  },
} satisfies Record<string, Both>;

export function retiredVersionText(asked: string, served: string): Both {
  return {
    en: `Shopify has retired API version ${asked}, and answers in ${served}. Upgrade Qinghe.`,
    zh: `Shopify 已停用 ${asked} 版 API，改用 ${served} 版响应。请升级青禾。`,
  };
}
