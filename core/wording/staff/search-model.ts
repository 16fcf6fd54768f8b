import type { Bilingual } from "../../values/language.ts";

interface SearchModelWords {
  off: string;
  downloading(percent: number): string;
  loading: string;
  ready: string;
  failed(cause: string): string;
}

export const searchModelWords: Bilingual<SearchModelWords> = {
  en: {
    off: "The search model is off, so search works on words alone.",
    downloading: (percent) => `Downloading the search model: ${percent}%. Until then, search works on words alone.`,
    loading: "Loading the search model. Until then, search works on words alone.",
    ready: "Search works by meaning and by words.",
    failed: (cause) => `The search model is not available, so search works on words alone. ${cause}`,
  },
  zh: {
    off: "搜索模型已关闭，仅按关键词搜索。",
    downloading: (percent) => `正在下载搜索模型：${percent}%。完成前仅按关键词搜索。`,
    loading: "正在加载搜索模型。完成前仅按关键词搜索。",
    ready: "已按语义和关键词搜索。",
    failed: (cause) => `搜索模型不可用，仅按关键词搜索。${cause}`,
  },
};
