import { countUpTo } from './aggregate';

/** Both count from 1. Columns are UTF-16 code units. */
export interface LineColumn {
  readonly line: number;
  readonly column: number;
}

/** Where a whole text starts. Editors do not count a byte order mark as a column. */
export const originOf = (text: string): LineColumn => ({ line: 1, column: text.startsWith('\ufeff') ? 0 : 1 });

function count(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) found++;
  return found;
}

/** The place just after `text`, which starts at `from`. LF, CRLF and a lone CR each end a line. */
export function advance(from: LineColumn, text: string): LineColumn {
  const returns = count(text, '\r');
  const breaks = count(text, '\n') + (returns && returns - count(text, '\r\n'));
  if (breaks === 0) return { line: from.line, column: from.column + text.length };
  const lastBreak = Math.max(text.lastIndexOf('\n'), returns ? text.lastIndexOf('\r') : -1);
  return { line: from.line + breaks, column: text.length - lastBreak };
}

/** Turns offsets in a text into places. Asked in rising order, it reads the text once. */
export function locatorFor(text: string, origin: LineColumn): (offset: number) => LineColumn {
  let [done, place] = [0, origin];
  return (offset) => {
    if (offset < done) [done, place] = [0, origin];
    place = advance(place, text.slice(done, offset));
    done = offset;
    return place;
  };
}

/** For a whole text. It reads the text once, and then takes O(log lines) for each offset. */
export function locatorInAnyOrder(text: string): (offset: number) => LineColumn {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  return (offset) => {
    const line = countUpTo(starts, offset, Number);
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  };
}
