import { defineConfig } from "drizzle-kit";

export default defineConfig({
  dialect: "postgresql",
  casing: "snake_case",
  schema: ["./core/**/tables.ts", "./admin/site/auth/tables.ts"],
  out: "./migrations",
});
