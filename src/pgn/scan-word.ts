import { DASHES, INVISIBLES } from '../chess/characters';
import { MOVE_SOURCE, NULL_MOVE_SOURCE } from '../chess/notation';
import { GLYPH_SOURCE } from './glyphs';
import { RESULT_SOURCE } from './result';
import { matchEnd } from './spacing';

/** `filler` is punctuation that means nothing, such as a comma between moves. */
export type WordKind = 'number' | 'move' | 'glyph' | 'result' | 'filler' | 'prose' | 'unknown';

const sticky = (source: string): RegExp => new RegExp(source, 'y');

const WORD_END = '(?![A-Za-z\\d\\u00c0-\\u00d6\\u00d8-\\u024f\\u0400-\\u04ff\\ufffd])';
/** Text copied from a web page often loses the spaces between moves. */
const MOVE_END = `(?:${WORD_END}|(?<=[+#])|(?=[KQRBN][a-h1-8]?x?[a-h][1-8]|O-O|\\d+\\.|T?N${WORD_END}))`;
const DOTS = '[.…](?:[ \\u00a0]{0,3}[.…]){0,9}';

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

/** An unknown word runs to the next space, bracket or punctuation. */
const UNKNOWN = /.[^\s(){};<,!?]{0,999}/sy;

export interface Word {
  readonly kind: WordKind;
  readonly end: number;
}

/** The token of movetext that starts at `at`. Brackets and comments are the caller's. */
export function scanWord(text: string, at: number): Word {
  for (const [kind, pattern] of RULES) {
    const end = matchEnd(pattern, text, at);
    if (end) return { kind, end };
  }
  return { kind: 'unknown', end: matchEnd(UNKNOWN, text, at) ?? at + 1 };
}
