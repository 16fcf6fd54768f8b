import type { Bilingual } from "../../values/language.ts";

interface OrderFormWords {
  quoteTitle: string;
  intro: string;
  noneRemoves: string;
  product(row: number): string;
  productHint: string;
  howMany(row: number): string;
  whichGoods: string;
  customer: string;
  purchaseOrder: string;
  deliverTo: string;
  ofNewAddress(part: string): string;
  newAddressHint: string;
}

export const orderFormWords: Bilingual<OrderFormWords> = {
  en: {
    quoteTitle: "Quote",
    intro: "You will see the goods and their prices before anything is ordered, and can add more then.",
    noneRemoves: "0 takes it off.",
    product: (row) => `Add product ${row}`,
    productHint: "Type a name or SKU. If several match, you choose next.",
    howMany: (row) => `Quantity of product ${row}`,
    whichGoods: "Say which product this quantity is for.",
    customer: "Account",
    purchaseOrder: "PO number",
    deliverTo: "Deliver to",
    ofNewAddress: (part) => `New address: ${part.toLowerCase()}`,
    newAddressHint: "Leave these empty to use the address above.",
  },
  zh: {
    quoteTitle: "报价",
    intro: "下单之前，您还可以核对商品和价格，也可以继续添加。",
    noneRemoves: "填 0 即去掉。",
    product: (row) => `添加商品 ${row}`,
    productHint: "填写名称或 SKU。有多个匹配时，下一步再选。",
    howMany: (row) => `商品 ${row} 的数量`,
    whichGoods: "请填写这个数量对应的商品。",
    customer: "订购账户",
    purchaseOrder: "采购单号",
    deliverTo: "收货地址",
    ofNewAddress: (part) => `新地址：${part}`,
    newAddressHint: "使用上面的地址时，这几项请留空。",
  },
};
