/** An entry of the largest size has fewer values than this, and none nests a fifth as deep. */
const MAX = { depth: 100, containers: 100_000, commas: 400_000 };

/** A shorter text is cheap to parse whatever it holds. */
const CHECK_ABOVE = 4096;

/** Where the string that opens at `start` closes. */
function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json[quote - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  return json.length;
}

/** Whether some JSON nests deeper, or holds more values, than any entry. Parsing it could take a hundred times its size. */
export function exceedsAnyEntry(json: string): boolean {
  if (json.length <= CHECK_ABOVE) return false;
  let [depth, containers, commas] = [0, 0, 0];
  for (let at = 0; at < json.length; at++) {
    const mark = json[at];
    if (mark === '"') at = endOfString(json, at);
    else if (mark === '}' || mark === ']') depth--;
    else if (mark === ',' && ++commas > MAX.commas) return true;
    else if ((mark === '{' || mark === '[') && (++depth > MAX.depth || ++containers > MAX.containers))
      return true;
  }
  return false;
}
