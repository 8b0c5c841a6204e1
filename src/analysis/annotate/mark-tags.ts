// Where a mark stands: in the tag `Plyline`, and if it is long, on in `PlylineB`, `PlylineC` and so on.

import { Lexer } from '../../pgn/lex/lexer';
import type { Range } from '../../text/edit';
import { matchEnd } from '../../text/spacing';
import { spaceBefore } from './entries';

/** Scid drops a tag whose value has more than 232 characters. */
const DIGITS_A_TAG = 224;
const MARK_TAG = /\[Plyline([A-Z]*)\s+"([^"]*)"\s*\]/y;
/** A shortcut past the plain tags that stand before most marks. */
const OTHER_TAGS = /(?:\s{0,9}\[(?!Plyline)[A-Za-z]\w* "[^"\\\r\n]*"\]){1,500}(?=\r?\n\[Plyline)/y;

export interface MarkTag extends Range {
  readonly followsTag: boolean;
}

export interface WrittenMark {
  /** All its parts, put together. */
  readonly value: string;
  /** In the order of the text. Tags that stand together are one. */
  readonly tags: readonly [MarkTag, ...MarkTag[]];
}

/** In base 26, since chess.js refuses a digit in a tag's name. */
const suffixOf = (place: number): string =>
  place === 0 ? '' : suffixOf(Math.floor(place / 26)) + String.fromCharCode(65 + (place % 26));

export function makeMarkTags(value: string): string[] {
  const parts = value.match(new RegExp(`.{1,${DIGITS_A_TAG}}`, 'g')) ?? [];
  return parts.map((part, index) => `[Plyline${suffixOf(index)} "${part}"]`);
}

type Part = MarkTag & { readonly suffix: string; readonly value: string };

/** A game has more than one where a damaged mark was left alone. */
export function writtenMarks(text: string): WrittenMark[] {
  const groups: Part[][] = [];
  const last = text.lastIndexOf('[Plyline');
  if (last < 0) return [];
  const from = matchEnd(OTHER_TAGS, text, 0) ?? 0;
  let followsTag = from > 0;
  for (const lexer = new Lexer(text, from); lexer.end <= last && lexer.next(); followsTag = lexer.kind === 'tag') {
    const { kind, start, end } = lexer;
    MARK_TAG.lastIndex = start;
    const [, suffix = '', value] = (kind === 'tag' && MARK_TAG.exec(text)) || [];
    if (value === undefined) continue;
    const part = { start, end, followsTag, value, suffix };
    const group = groups.at(-1);
    // Other programs may put tags in any order.
    if (group && (suffix || group.every((each) => each.suffix))) group.push(part);
    else groups.push([part]);
  }
  return groups.map((parts) => {
    const values = parts
      .toSorted((one, other) => one.suffix.length - other.suffix.length || (one.suffix < other.suffix ? -1 : 1))
      .map(({ value }) => value);
    return { value: values.join(''), tags: joinNeighbours(text, parts) };
  });
}

function joinNeighbours(text: string, parts: readonly Part[]): WrittenMark['tags'] {
  const tags: MarkTag[] = [];
  for (const part of parts) {
    const last = tags.at(-1);
    if (last?.end === spaceBefore(text, part.start).start) tags[tags.length - 1] = { ...last, end: part.end };
    else tags.push(part);
  }
  return tags as [MarkTag, ...MarkTag[]];
}
