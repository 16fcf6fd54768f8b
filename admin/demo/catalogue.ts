import type { ProductAccount, VariantOption } from "../../core/shop/catalogue/product.ts";

const colour = (value: string, valueZh: string): VariantOption => ({ name: "Colour", nameZh: "颜色", value, valueZh });
const size = (value: string, valueZh: string): VariantOption => ({ name: "Size", nameZh: "尺寸", value, valueZh });

const [GREEN, BLUE, GREY] = [colour("Green", "绿色"), colour("Blue", "蓝色"), colour("Grey", "灰色")];
const [SMALL, MEDIUM, LARGE] = [size("Small", "小号"), size("Medium", "中号"), size("Large", "大号")];

function variant(id: string, priceMinor: number, ...options: VariantOption[]): ProductAccount["variants"][number] {
  return { id, priceMinor, options, available: true };
}

function plain(id: string, name: string, nameZh: string, priceMinor: number): ProductAccount {
  return { id, name, nameZh, variants: [variant(id.toUpperCase(), priceMinor)] };
}

/** An order of a product has its first variant, so each choice is the same price, cheaper, dearer or sold out. */
export const DEMO_PRODUCTS: ProductAccount[] = [
  {
    id: "apron",
    name: "Linen apron",
    nameZh: "亚麻围裙",
    variants: [
      variant("APRON-GREEN-M", 9900, GREEN, MEDIUM),
      variant("APRON-GREEN-S", 8900, GREEN, SMALL),
      variant("APRON-GREEN-L", 11_900, GREEN, LARGE),
      variant("APRON-BLUE-M", 9900, BLUE, MEDIUM),
      variant("APRON-BLUE-S", 8900, BLUE, SMALL),
      { ...variant("APRON-BLUE-L", 11_900, BLUE, LARGE), available: false },
    ],
  },
  {
    id: "cushion",
    name: "Floor cushion",
    nameZh: "蒲团坐垫",
    variants: [
      variant("CUSHION-GREY-M", 15_800, GREY, MEDIUM),
      variant("CUSHION-GREY-S", 12_800, GREY, SMALL),
      { ...variant("CUSHION-GREY-L", 19_800, GREY, LARGE), available: false },
      variant("CUSHION-BLUE-M", 15_800, BLUE, MEDIUM),
      variant("CUSHION-BLUE-L", 19_800, BLUE, LARGE),
    ],
  },
  plain("vase", "Stoneware vase", "粗陶花瓶", 7600),
  plain("teapot", "Celadon teapot", "青瓷茶壶", 12_900),
  plain("cups", "Pair of glass cups", "玻璃对杯", 5900),
  plain("tray", "Bamboo tray", "竹茶盘", 8800),
  plain("kettle", "Gooseneck kettle", "细嘴电热水壶", 18_900),
  plain("engraved", "Engraved caddy", "刻字茶叶罐", 16_800),
  plain("clay", "Yixing clay pot", "宜兴紫砂壶", 90_000),
  plain("iron", "Cast iron stove", "铸铁茶炉", 80_000),
  plain("silver", "Silver strainer", "银茶滤", 70_000),
];
