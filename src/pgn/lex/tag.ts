import { lineEnd, matchEnd, skipSpacesBack } from '../../text/spacing';
import type { Tag } from '../game';
import { bareFenAt } from './pasted';

const QUOTES = '"“”„‟«»″\'‘’';
const NAME = '[A-Za-z\\d_\\u00c0-\\u024f\\u0400-\\u04ff][\\w+#=:.?\\-\\u00c0-\\u024f\\u0400-\\u04ff]{0,80}';
/** The names that games begin with, as alternatives for a regular expression. */
export const ROSTER = 'Event|Site|Date|Round|White|Black|Result|FEN|SetUp';

/** The source of a regular expression for a tag up to its opening quote. It has no groups. */
export const TAG_START_SOURCE = `\\[\\s{0,40}${NAME}(?:\\s{0,40}["“”„«]|\\s{1,40}['‘])`;

export const PLAIN_TAG = /\[[A-Za-z]\w* "[^"\\\r\n]*"\]/y;
const TAG_START = new RegExp(TAG_START_SOURCE, 'y');
const UNQUOTED_ROSTER_TAG = new RegExp(`\\[(?:${ROSTER})(?: [^\\]\\r\\n]{0,200})?\\]`, 'y');
const UNQUOTED_TAG = /\[(?:[A-Za-z]{2}|")[^\]\r\n]{0,200}\]/y;
const NAME_IN_TAG = new RegExp(`^\\[\\s*(${NAME})?\\s*`);
/** A value runs at most to the end of its line or to the next tag on it. */
const VALUE_LIMIT = new RegExp(`[\\r\\n]|\\](?=[ \\t]{0,40}${TAG_START_SOURCE})|$`, 'g');
const WRAPPED_VALUE = /(?:(?:\r\n?|\n)[^[\r\n"][^\r\n"]{0,200}){1,3}"[ \t]*\]|(?:\r\n?|\n)"?\]/y;
/** From the surest end of a tag to the most doubtful. A value may itself hold quotes and brackets. */
const CLOSINGS = [
  /(?<!\\)"[ \t]{0,9}\](?=\s{0,9}(?:$|[\d{*;<]|[KQRBN]?x?[a-h][1-8]))/,
  new RegExp(`[${QUOTES}][ \\t\\u00a0]{0,9}\\]`),
  /\]/,
];

function looseTagEnd(text: string, valueStart: number): number {
  VALUE_LIMIT.lastIndex = valueStart;
  const limit = VALUE_LIMIT.exec(text);
  const stretch = text.slice(valueStart, limit?.[0] === ']' ? limit.index + 1 : limit?.index);
  for (const closing of CLOSINGS) {
    const match = closing.exec(stretch);
    if (match) return valueStart + match.index + match[0].length;
  }
  const end = lineEnd(text, valueStart);
  return matchEnd(WRAPPED_VALUE, text, end) ?? skipSpacesBack(text, end);
}

/** Where the tag that starts at `at` ends, if one does. Among other tags, even one with no quotes counts. */
export function tagEnd(text: string, at: number, amongTags: boolean): number | undefined {
  const plainEnd = matchEnd(PLAIN_TAG, text, at);
  if (plainEnd) return plainEnd;
  const valueStart = matchEnd(TAG_START, text, at);
  return valueStart
    ? looseTagEnd(text, valueStart)
    : matchEnd(amongTags ? UNQUOTED_TAG : UNQUOTED_ROSTER_TAG, text, at);
}

export const startsTag = (text: string, at: number): boolean => matchEnd(TAG_START, text, at) !== undefined;

export const makeTag = (name: string, value: string): string => `[${name} "${value.replace(/["\\]/g, '\\$&')}"]`;

/** A row for each tag that has a value. */
export const makeTags = (tags: Readonly<Record<string, string | undefined>>): string =>
  Object.entries(tags)
    .map(([name, value]) => (value ? `${makeTag(name, value)}\n` : ''))
    .join('');

/** Takes apart a tag that the lexer found. `fault` is set where a part is missing, so the value may be incomplete. */
export function readTag(text: string, start: number, end: number): Tag & { readonly fault?: string } {
  if (matchEnd(PLAIN_TAG, text, start) === end) {
    const space = text.indexOf(' ', start);
    const valueRange = { start: space + 2, end: end - 2 };
    return { start, end, name: text.slice(start + 1, space), value: text.slice(space + 2, end - 2), valueRange };
  }
  const fen = bareFenAt(text, start);
  if (fen) {
    const { valueStart, value } = fen;
    return { start, end, name: 'FEN', value, valueRange: { start: valueStart, end: valueStart + value.length } };
  }
  const source = text.slice(start, end);
  const [head = '', name = ''] = NAME_IN_TAG.exec(source) ?? [];
  const opens = QUOTES.includes(source[head.length] ?? ']');
  const hasBracket = source.endsWith(']');
  const valueStart = head.length + (opens ? 1 : 0);
  const inner = Math.max(valueStart, skipSpacesBack(source, source.length - (hasBracket ? 1 : 0)));
  const closes = inner > valueStart && QUOTES.includes(source.charAt(inner - 1));
  const valueEnd = closes ? inner - 1 : inner;
  const value = source
    .slice(valueStart, valueEnd)
    .replace(/\\(["\\])/g, '$1')
    .replace(/[\r\n]+/g, ' ');
  const missing = [
    !name && 'name',
    !opens && !closes && 'quotes',
    opens !== closes && `${opens ? 'closing' : 'opening'} quote`,
    !hasBracket && 'closing bracket',
  ].find(Boolean);
  const valueRange = { start: start + valueStart, end: start + valueEnd };
  return { start, end, name, value, valueRange, fault: missing || undefined };
}
