// Withdrawing consent must be as easy as giving it, so these are broad. A false match only shows a button.

/** "Stop remembering my language", and any other talk of keeping or dropping it. */
export function speaksOfSavedLanguage(text: string): boolean {
  return (
    /remember|forget|\b(?:sav|stor|delet|remov|eras|clear|reset)|[记記忘删]|保存|清除|取消|重置/i.test(text) &&
    /\blanguage|语言|語言|\b(?:english|chinese)\W*$|[中英][文语]\S{0,3}$/i.test(text)
  );
}
