import { DASHES, INVISIBLES } from '../chess/characters';
import { MOVE_SOURCE, NULL_MOVE_SOURCE } from '../chess/notation';
import { GLYPH_SOURCE } from './glyphs';
import { RESULT_SOURCE } from './result';

/** `filler` is punctuation that means nothing, such as a comma between moves. */
export type WordKind = 'number' | 'move' | 'glyph' | 'result' | 'filler' | 'prose' | 'unknown';

const sticky = (source: string): RegExp => new RegExp(source, 'y');

const WORD_END = '(?![A-Za-z\\d\\u00c0-\\u00d6\\u00d8-\\u024f\\u0400-\\u04ff\\ufffd])';
/** Text copied from a web page often loses the spaces between moves. */
const MOVE_END = `(?:${WORD_END}|(?<=[+#])|(?=[KQRBN][a-h1-8]?x?[a-h][1-8]|O-O|\\d+\\.|T?N${WORD_END}))`;
const DOTS = '[.…](?:[ \\u00a0]{0,3}[.…]){0,9}';

/** Tried first, because they are nearly all there is in a database. */
const PLAIN_MOVE = /(?:[KQRBN][a-h]?x?|[a-h]x)?[a-h][1-8]\+?(?=[ \r\n][^ex=:×хE(QR])/y;
const PLAIN_NUMBER = /[1-9]\d{0,2}\.(?= ?[A-Za-z])/y;

const RULES: readonly (readonly [WordKind, RegExp])[] = [
  ['result', sticky(RESULT_SOURCE)],
  ['move', sticky(`(?![1-9:${DASHES}])${MOVE_SOURCE}${MOVE_END}`)],
  ['move', sticky(`[PNBRQ]?@[a-h][1-8][+#]?${WORD_END}`)],
  ['move', sticky(`${NULL_MOVE_SOURCE}(?![+${DASHES}])${WORD_END}`)],
  ['number', sticky(`\\d{1,6}(?:[ \\u00a0]?${DOTS}|(?=[a-hKQRBNO][a-h1-8x-])|${WORD_END}(?![/${DASHES}]))|${DOTS}`)],
  ['glyph', sticky(`(?!N[${INVISIBLES}])${GLYPH_SOURCE}`)],
  // Word turns the null move's `--` into one dash.
  ['move', sticky(`[${DASHES}](?:(?<=[.…]\\s?.)|(?<!-)(?=\\s+\\d+\\.|\\s*\\)))(?=[\\s)])`)],
  ['filler', sticky(`[,+#|${DASHES}](?![${DASHES}])|e\\.p\\.`)],
  [
    'prose',
    /(?:and )?(?:(?:white|black) )?(?:resign(?:s|ed)?|(?:wins|won|lost)(?: on time)?|draw(?:n| agreed)?|(?:check|stale)?mate|check)\b\.?/iy,
  ],
];

/** An unknown word runs to the next space or bracket. */
const UNKNOWN = /.[^\s(){};]{0,999}/sy;

export interface Word {
  kind: WordKind;
  end: number;
}

/** Fills `word`, which is reused, because this runs for every move of a database. */
export function scanWord(text: string, at: number, word: Word): void {
  const isDigit = text.charCodeAt(at) <= 57;
  if (matches(isDigit ? PLAIN_NUMBER : PLAIN_MOVE, isDigit ? 'number' : 'move', text, at, word)) return;
  for (const [kind, pattern] of RULES) if (matches(pattern, kind, text, at, word)) return;
  matches(UNKNOWN, 'unknown', text, at, word);
}

function matches(pattern: RegExp, kind: WordKind, text: string, at: number, word: Word): boolean {
  pattern.lastIndex = at;
  if (!pattern.test(text)) return false;
  word.kind = kind;
  word.end = pattern.lastIndex;
  return true;
}
