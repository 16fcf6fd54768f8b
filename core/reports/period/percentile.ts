/** Interpolated like a spreadsheet's `PERCENTILE`, and rounded. It reorders `values`. */
export function percentile(values: number[], share: number): number | null {
  if (values.length === 0) return null;
  const place = share * (values.length - 1);
  const above = nthSmallest(values, Math.ceil(place));
  let below = place % 1 === 0 ? above : (values[0] as number);
  for (let at = 1; at < place; at++) below = Math.max(below, values[at] as number);
  return Math.round(below + (place % 1) * (above - below));
}

/** Quickselect, since a sort would be most of a report's time. It leaves the smaller values before the nth. */
function nthSmallest(values: number[], nth: number): number {
  for (let start = 0, end = values.length - 1; start < end; ) {
    const pivot = values[start + Math.floor(Math.random() * (end - start + 1))] as number;
    let low = start;
    let high = end;
    while (low <= high) {
      while ((values[low] as number) < pivot) low++;
      while ((values[high] as number) > pivot) high--;
      if (low > high) break;
      const swapped = values[low] as number;
      values[low++] = values[high] as number;
      values[high--] = swapped;
    }
    if (nth <= high) end = high;
    else start = nth >= low ? low : end;
  }
  return values[nth] as number;
}
