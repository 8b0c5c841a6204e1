import { MOVE_SOURCE, NULL_MOVE_SOURCE } from '../../chess/notation/syntax';
import { DASHES, INVISIBLES } from '../../text/characters';
import { matchEnd } from '../../text/spacing';
import { GLYPH_SOURCE } from '../glyphs';
import { RESULT_SOURCE } from '../result';

/** `filler` is punctuation that means nothing, such as a comma between moves. */
export type WordKind = 'number' | 'move' | 'glyph' | 'result' | 'filler' | 'prose' | 'unknown';

const sticky = (source: string): RegExp => new RegExp(source, 'y');

const WORD_END = '(?![A-Za-z\\d\\u00c0-\\u00d6\\u00d8-\\u024f\\u0400-\\u04ff\\ufffd])';
/** Text copied from a web page often loses the spaces between moves. */
const NEXT_WORD = `(?:Кр|[A-ZА-Я])[a-h]?[1-8]?x?[a-h][1-8]|[a-h](?:x[a-h])?[1-8]|O-O|0-0|\\d+(?:\\.|[a-hKQRBNO][a-h1-8x-])|${RESULT_SOURCE}|T?N${WORD_END}`;
const MOVE_END = `(?:${WORD_END}|(?<=[+#])|(?=${NEXT_WORD}))`;
const DOTS = '[.…](?:[ \\u00a0]{0,3}[.…]){0,9}';

const RULES: readonly (readonly [WordKind, RegExp])[] = [
  ['result', sticky(RESULT_SOURCE)],
  ['move', sticky(`(?:[a-h]x)?[a-h][18]=[A-ZА-Я](?=${NEXT_WORD})`)],
  ['move', sticky(`(?![1-9:${DASHES}])${MOVE_SOURCE}${MOVE_END}`)],
  ['move', sticky(`[PNBRQ]?@[a-h][1-8][+#]?${WORD_END}`)],
  ['move', sticky(`${NULL_MOVE_SOURCE}(?![+${DASHES}])${WORD_END}`)],
  // ICCF's numeric notation, which would pass for move numbers.
  ['unknown', /[1-8]{4}[1-4]?(?=\s|$)(?!\s?[.…])/y],
  ['number', sticky(`\\d{1,6}(?:[ \\u00a0]?${DOTS}|(?=[a-hA-Z][a-h1-8x-])|${WORD_END}(?![/${DASHES}]))|${DOTS}`)],
  ['glyph', sticky(`(?!N[${INVISIBLES}])${GLYPH_SOURCE}`)],
  // Word turns the null move's `--` into one dash.
  ['move', sticky(`[${DASHES}](?:(?<=[.…]\\s?.)|(?<!-)(?=\\s+\\d+\\.|\\s*\\)))(?=[\\s)])`)],
  ['prose', sticky(`(?:matt?o?|мат|[Rr]emise?|nulle|tablas|patta|ничья)${WORD_END}\\.?`)],
  ['filler', sticky(`[,+#|${DASHES}](?![${DASHES}])|e\\.p\\.`)],
  [
    'prose',
    /(?:and )?(?:(?:white|black) )?(?:resign(?:s|ed)?|(?:wins|won|lost)(?: on time)?|draw(?:n| agreed)?|(?:check|stale)?mate|check)\b\.?/iy,
  ],
];

/** An unknown word runs to the next space, bracket or punctuation. */
const UNKNOWN = /.(?:(?!\\?\[\/)[^\s(){};<,!?]){0,999}/sy;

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

/** A way of writing that puts spaces inside a move, where they could also separate two tokens. */
interface Habit {
  /** After a move number, this can only be the habit. */
  readonly proof: RegExp;
  readonly move: RegExp;
}

const DASH = ` [${DASHES}] `;
const END = '[+#]?(?![\\w=-])';
const KNIGHT = new RegExp(`N [a-h1-8]?x?[a-h][1-8]${END}`, 'y');

const HABITS: readonly Habit[] = [
  // `N f3` is otherwise a novelty and a pawn move.
  { proof: KNIGHT, move: KNIGHT },
  // `e7 - e5` is otherwise two moves with a dash between them.
  {
    proof: new RegExp(`([a-h])2${DASH}\\1[34]|N[bg]1${DASH}[acfh]3`, 'y'),
    move: new RegExp(`[KQRBN]?[a-h][1-8]${DASH}[a-h][1-8](?:=?[QRBN])?${END}`, 'y'),
  },
];

/** Remembers which of those habits a game has shown. */
export class SpacedMoves {
  private readonly shown = new Set<Habit>();

  endOfMoveAt(text: string, at: number, followsNumber: boolean): number | undefined {
    for (const habit of HABITS) {
      if (followsNumber && matchEnd(habit.proof, text, at)) this.shown.add(habit);
      const end = this.shown.has(habit) ? matchEnd(habit.move, text, at) : undefined;
      if (end) return end;
    }
    return undefined;
  }
}
