import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { catalogueTemplate, readCatalogue } from "../../../core/shop/catalogue/file.ts";
import { importCatalogue } from "../../../core/shop/catalogue/import.ts";
import { variantsByIds } from "../../../core/shop/catalogue/lookups.ts";
import { variantName } from "../../../core/shop/catalogue/product.ts";
import { openStore } from "../../support/desk.ts";
import { fileOf } from "../../support/imports.ts";

const read = (content) => readCatalogue(fileOf(content), "utf-8", "USD");

const ROWS = `shirt,Shirt,Size,S,SH-S,shopify,0,deny,20.00,active,a.jpg
shirt,,,M,SH-M,shopify,-2,continue,20.00,,
shirt,,,L,SH-L,shopify,4,deny,22.50,,
shirt,,,,,,,,,,b.jpg
card,Card,Title,Default Title,,,0,deny,5.00,active,
old,Old hat,Title,Default Title,HAT,shopify,9,deny,8.00,archived,`;

test.each([
  "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Status,Image Src",
  "URL handle,Title,Option1 name,Option1 value,SKU,Inventory tracker,Inventory quantity,Continue selling when out of stock,Price,Status,Product image URL",
])("Shopify's product export gives what can be sold, under either spelling of its headers", async (header) => {
  const { products, withoutId } = await read(`${header}\n${ROWS}`);
  const variants = products.flatMap((product) => product.variants);
  expect(variants.map(({ id, priceMinor, available, options }) => [id, priceMinor, available, options.length])).toEqual(
    [
      ["SH-S", 2000, false, 1],
      ["SH-M", 2000, true, 1],
      ["SH-L", 2250, true, 1],
      ["card", 500, true, 0],
      ["HAT", 800, false, 0],
    ],
  );
  expect(withoutId).toBe(1);
});

test("every fault of a catalogue is named by row and column", async () => {
  const file = "product_id,name,variant_id,price,available\na,Cup,A,1.00,yes\nb,Pot,A,free,perhaps\n,Lid,C,2.00,no";
  const { message } = await read(file).catch((error) => error);
  expect(message.match(/row \d, column "\w+"/g).sort()).toEqual([
    'row 3, column "available"',
    'row 3, column "price"',
    'row 3, column "variant_id"',
    'row 4, column "product_id"',
  ]);
});

test("importing again changes only what differs, keeps Chinese names, and withdraws a variant left out", async () => {
  const shop = await openStore();
  const importing = (content, options) => importCatalogue(shop.store, "cli", "qinghe", fileOf(content), options);
  const held = () => shop.within((tx) => variantsByIds(tx, ["POT-1-GREEN", "POT-1-BLUE"]));
  expect(await importing(stringify(catalogueTemplate("en")), { dryRun: true })).toMatchObject({ added: 1 });
  expect(await held()).toEqual([]);
  await importing(stringify(catalogueTemplate("en")));
  expect(await importing(stringify(catalogueTemplate("zh")))).toMatchObject({ unchanged: 1 });

  const later = "Handle;Title;Option1 Name;Option1 Value;SKU;Price\nPOT-1;Teapot;Colour;Blue;POT-1-BLUE;99,50";
  expect(await importing(later)).toMatchObject({ changed: 1, withdrawn: 1, withoutStock: 1 });
  expect((await held()).map((each) => [variantName(each, "zh"), each.priceMinor, each.available])).toEqual([
    ["茶壶（蓝色）", 9950, true],
    ["茶壶（绿色）", 12_900, false],
  ]);
});
