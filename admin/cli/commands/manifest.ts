import { appManifest } from "../../../bot/manifest.ts";
import { readConfig } from "../config.ts";

export function printManifest(): void {
  const { QINGHE_PUBLIC_URL: url } = readConfig();
  console.log(JSON.stringify(appManifest(url?.startsWith("https:") ? url : undefined), null, 2));
}
