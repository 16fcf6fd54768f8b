import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

// The build sits one folder deeper than the source.
const beside = new URL("../../", import.meta.url);
const root = existsSync(new URL("package.json", beside)) ? beside : new URL("../", beside);

/** The path of something that ships with the package, such as `migrations`. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(path, root));
}
