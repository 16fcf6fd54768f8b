import type { Address } from "../../../shop/addresses/address.ts";

/** An address as Shopify takes it: with codes for the country and the province. */
export interface ShopAddress {
  firstName: string;
  lastName: string;
  address1: string;
  address2: string;
  city: string;
  zip: string;
  phone: string;
  countryCode: string;
  provinceCode: string | null;
}

const PROVINCES: Record<string, string> = {
  US: `AL Alabama,AK Alaska,AZ Arizona,AR Arkansas,CA California,CO Colorado,CT Connecticut,DE Delaware,
    DC District of Columbia,FL Florida,GA Georgia,HI Hawaii,ID Idaho,IL Illinois,IN Indiana,IA Iowa,KS Kansas,
    KY Kentucky,LA Louisiana,ME Maine,MD Maryland,MA Massachusetts,MI Michigan,MN Minnesota,MS Mississippi,MO Missouri,
    MT Montana,NE Nebraska,NV Nevada,NH New Hampshire,NJ New Jersey,NM New Mexico,NY New York,NC North Carolina,
    ND North Dakota,OH Ohio,OK Oklahoma,OR Oregon,PA Pennsylvania,PR Puerto Rico,RI Rhode Island,SC South Carolina,
    SD South Dakota,TN Tennessee,TX Texas,UT Utah,VT Vermont,VA Virginia,WA Washington,WV West Virginia,WI Wisconsin,
    WY Wyoming`,
  CA: `AB Alberta,BC British Columbia,MB Manitoba,NB New Brunswick,NL Newfoundland and Labrador,NS Nova Scotia,
    NT Northwest Territories,NU Nunavut,ON Ontario,PE Prince Edward Island,QC Quebec,SK Saskatchewan,YT Yukon`,
  AU: `ACT Australian Capital Territory,NSW New South Wales,NT Northern Territory,QLD Queensland,SA South Australia,
    TAS Tasmania,VIC Victoria,WA Western Australia`,
  CN: `AH Anhui/安徽,BJ Beijing/北京,CQ Chongqing/重庆,FJ Fujian/福建,GS Gansu/甘肃,GD Guangdong/广东,GX Guangxi/广西,
    GZ Guizhou/贵州,HI Hainan/海南,HE Hebei/河北,HL Heilongjiang/黑龙江,HA Henan/河南,HB Hubei/湖北,HN Hunan/湖南,
    NM Inner Mongolia/内蒙古,JS Jiangsu/江苏,JX Jiangxi/江西,JL Jilin/吉林,LN Liaoning/辽宁,NX Ningxia/宁夏,
    QH Qinghai/青海,SN Shaanxi/陕西,SD Shandong/山东,SH Shanghai/上海,SX Shanxi/山西,SC Sichuan/四川,TJ Tianjin/天津,
    XJ Xinjiang/新疆,YZ Tibet/Xizang/西藏,YN Yunnan/云南,ZJ Zhejiang/浙江`,
};

const ALIASES = { usa: "US", unitedstatesofamerica: "US", uk: "GB", uae: "AE", prc: "CN", 中国大陆: "CN" };
/** Groups of countries and reserved codes, to which no parcel goes. */
const NOT_COUNTRIES = ["CP", "CQ", "DG", "EA", "EU", "EZ", "IC", "QO", "UN", "XA", "XB", "ZZ"];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

const keyOf = (name: string): string => name.normalize("NFKD").toLowerCase().replace(/\P{L}/gu, "");

let countries: Map<string, string> | undefined;

function countryCodeOf(name: string): string | undefined {
  countries ??= countriesByName();
  return countries.get(keyOf(name));
}

function countriesByName(): Map<string, string> {
  const namers = ["en", "zh"].flatMap((language) =>
    (["long", "short"] as const).map((style) => new Intl.DisplayNames(language, { type: "region", style })),
  );
  const isCurrent = (code: string): boolean =>
    namers[0]?.of(code) !== code && new Intl.Locale(`und-${code}`).region === code && !NOT_COUNTRIES.includes(code);
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(isCurrent);
  const named = codes.flatMap((code) =>
    [code, ...namers.map((namer) => namer.of(code) ?? code)].map((name) => [keyOf(name), code] as const),
  );
  return new Map([...named, ...Object.entries(ALIASES)]);
}

function provinceCodeOf(countryCode: string, region: string): string | undefined {
  const wanted = keyOf(region).replace(/(?:province|省|市|(?:壮族|回族|维吾尔)?自治区)$/, "");
  return PROVINCES[countryCode]
    ?.split(",")
    .map((entry) => entry.trim().replace(" ", "/").split("/"))
    .find((names) => names.some((name) => keyOf(name) === wanted))?.[0];
}

/** Null if its country or province cannot be told for certain. No part of an address is dropped or guessed. */
export function shopAddressOf(address: Address): ShopAddress | null {
  const { name, line1, line2 = "", city, region, postcode, country, phone = "" } = address;
  const countryCode = countryCodeOf(country);
  const provinceCode = region ? provinceCodeOf(countryCode ?? "", region) : null;
  if (!countryCode || provinceCode === undefined) return null;
  const words = name.split(/\s+/);
  const names = { firstName: words.slice(0, -1).join(" "), lastName: words.at(-1) ?? "" };
  return { ...names, address1: line1, address2: line2, city, zip: postcode, phone, countryCode, provinceCode };
}
