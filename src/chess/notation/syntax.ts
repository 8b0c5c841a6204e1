import { DASHES, INVISIBLES, plainText } from '../../text/characters';
import { parseRole, ROLES, type Role } from '../piece';
import { type Square, squareAt } from '../square';
import { type Letters, letterOf, roleOfLetter } from './letters';

/** What the text of a move says, before any position is consulted. */
export interface MovePattern {
  /** Absent where a start square stands for whichever piece is on it, as in `g1f3`. */
  readonly role?: Role;
  readonly fromFile?: number;
  readonly fromRank?: number;
  /** Several for a pawn capture that names only files, such as `exd`. */
  readonly targets: readonly Square[];
  readonly promotion?: Role;
  readonly capture: boolean;
}

export type WrittenMove = { readonly capture: boolean; readonly check: '' | '+' | '#' } & (
  | { readonly kind: 'null' }
  | { readonly kind: 'castling'; readonly long: boolean }
  | {
      readonly kind: 'move';
      /** The first character, which may be a piece, a file, or a piece in another language. */
      readonly initial: string;
      /** The reading that takes letter case at its word. */
      readonly exact?: MovePattern;
      /** The reading with the first letter in the other case: `nf3` as `Nf3`, `Exd5` as `exd5`. */
      readonly recased?: MovePattern;
      /** The rest of the move, if the first letter may be a piece in another language. */
      readonly foreign?: MovePattern;
      /** A foreign letter after the square, as in `e8=D`. */
      readonly foreignPromotion?: string;
      readonly allCapitals: boolean;
      /** Those that can only name a piece, in whatever language: `S` in `Sf3`, `D` in `e8=D`, but not `b` in `bc4`. */
      readonly pieceLetters: readonly string[];
    }
);

const GAP = `[${INVISIBLES}]{0,3}`;
const SPACE = '[ \\u00a0\\u2009\\u202f]';
const FIGURINE = '[\\u2654-\\u265f]';
/** With the Cyrillic letters that look the same, which Russian keyboards leave in Latin text. */
const FILE = '[a-hA-Hасе]';
const CAPTURE = '[xX:×х]';
const JOIN = `(?:${SPACE}?${CAPTURE}${SPACE}?|[${DASHES}])`;
/** For use inside a character class: the piece letters of letters.ts that are not ASCII. */
const OTHER_LETTERS = 'А-ЯклфŞŽΑ-Ω';
const LETTER = `(?:[КKкk][рp]|КР|[A-Za-z${OTHER_LETTERS}])`;
/** The letter, the digit, and the Cyrillic and Greek letters. */
const CASTLE = '[O0oОоΟ]';
const CASTLE_JOIN = `${GAP}(?:[${DASHES}]|${SPACE}[${DASHES}]${SPACE})${GAP}`;
const PROMOTED = `(?:[A-Za-z${OTHER_LETTERS}]|${FIGURINE}${GAP})`;
const PROMOTION = `(?:${[
  `(?:[=/]${PROMOTED}|${SPACE}?=${SPACE}?[QRB]|=${SPACE}N)(?![a-z])`,
  `(?:(?!e\\.?p|O-O)${PROMOTED}|${SPACE}[QR])(?![a-zA-Z\\d])`,
  '=?\\([QRBNDTLS]\\)',
].join('|')})`;
const PAWN_FROM = `(?:[Pp♙♟]${GAP})?(?:${FILE}[27]?${JOIN}?)?`;
const EN_PASSANT = `${SPACE}?(?:e\\.${SPACE}?p\\.?|ep\\.?|E\\.?P\\.?|\\(e\\.?p\\.?\\))(?![a-zA-Z])`;
/** A plus that starts `+-`, `+=` or `+/-` is an evaluation, not a check. */
const CHECK = `(?:[#†‡≠]|\\+(?!/?[=${DASHES}])|\\+(?=[=${DASHES}]/?\\+)|ch\\b|mate\\b|[Xх](?![^\\s!?)])){0,2}`;

const FORMS = [
  // O-O, 0-0-0, OO
  `${CASTLE}(?:${CASTLE_JOIN}${CASTLE}){1,2}|[Oo]{2,3}|000?(?![.\\d])`,
  // e8=Q, dxe8Q, e7e8q
  `${PAWN_FROM}${FILE}[18]${PROMOTION}`,
  // e4, Nbxd7, Ng1-f3, g1f3
  `(?:[KQRB]${SPACE}|${FIGURINE}${GAP}${SPACE}?|${LETTER}${GAP})?${FILE}?[1-8]?(?:${GAP}${JOIN}${GAP})?${FILE}${GAP}[1-8]:?`,
  // exd, ed
  `[a-h]${CAPTURE}[a-h]|ab|b[ac]|c[bd]|d[ce]|e[df]|f[eg]|g[fh]|hg`,
];

/** The source of a regular expression for one move in any notation, with its check mark. It has no groups. */
export const MOVE_SOURCE = `(?:${FORMS.join('|')})${CHECK}(?:${EN_PASSANT}${CHECK})?`;

export const NULL_MOVE_SOURCE = `(?:[${DASHES}]{2}|[Zz]0|0000|@@@@|<>|[Nn]ull|[Pp]ass)`;

const NULL_MOVE_TEXT = new RegExp(`^(?:${NULL_MOVE_SOURCE}|-)\\+?$`);
/** Russian books mark a mate with a cross. */
const SUFFIX = /(?:[+#†‡≠!?]|ch$|mate$|(?<=\d)[xх](?=[!?]*$)|\(?e\.?p\.?\)?)+$/i;
/** Piece letter, start file, start rank, joining sign, target file, target rank, promotion. */
const PARTS = new RegExp(
  `^(${LETTER})??([a-h])?([1-8])?([-x])?([a-h])([1-8]|(?<=^[a-h]x?[a-h])$)(?:[=/]?\\(?(${LETTER})\\)?)?$`,
  'i',
);
const LOOK_ALIKES: Readonly<Record<string, string>> = { а: 'a', с: 'c', е: 'e', х: 'x', '×': 'x', ':': 'x' };
/** In the order of Unicode. */
const FIGURINE_ROLES: readonly Role[] = ['king', 'queen', 'rook', 'bishop', 'knight', 'pawn'];
const LONGEST_MOVE = 40;

const fileIndex = (letter: string): number => letter.toLowerCase().charCodeAt(0) - 97;

/** Turns look-alikes into files and capture signs, and figurines into letters. */
function withPlainLetters(text: string, letters: Letters): string {
  return text.replace(/[асех×:\u2654-\u265f]/g, (char) => {
    return LOOK_ALIKES[char] ?? letterOf(letters, FIGURINE_ROLES[(char.charCodeAt(0) - 0x2654) % 6] ?? 'pawn');
  });
}

function parsePieceMove(text: string, check: WrittenMove['check'], letters: Letters): WrittenMove | undefined {
  const body = withPlainLetters(text, letters);
  const parts = PARTS.exec(body.replace(/(?<=\d)x$/, ''));
  if (!parts) return undefined;
  const [, letter, file, rank, , toFile = '', toRank, promoted] = parts;
  if (!toRank && !file) return undefined;
  const ranks = toRank ? [Number(toRank) - 1] : [0, 1, 2, 3, 4, 5, 6, 7];
  // People who write their own letters elsewhere still promote to `Q`.
  const promotion = promoted ? (roleOfLetter(letters, promoted) ?? parseRole(promoted)) : undefined;
  const rest: MovePattern = {
    fromFile: file ? fileIndex(file) : undefined,
    fromRank: rank ? Number(rank) - 1 : undefined,
    targets: ranks.map((index) => squareAt(fileIndex(toFile), index)),
    promotion,
    capture: /x/i.test(body),
  };
  const initial = letter ?? body.charAt(0);
  const isCapital = initial !== initial.toLowerCase();
  // A lone letter before the target is a file, a piece, or both: `bxc3` and `Bxc3`.
  const afterLetter = letter ? rest : file && toRank ? { ...rest, fromFile: undefined } : undefined;
  const role = roleOfLetter(letters, initial);
  const asPiece = role && afterLetter && { role, ...afterLetter };
  // No pawn's move is written `bb5`.
  const repeatsFile = !rank && file?.toLowerCase() === toFile.toLowerCase();
  const asPawn = letter || repeatsFile ? undefined : { role: file && rank ? undefined : ROLES[0], ...rest };
  const namesPiece = afterLetter && (isCapital || letter) && text.startsWith(initial);
  return {
    kind: 'move',
    capture: rest.capture,
    check,
    initial,
    exact: isCapital ? asPiece : asPawn,
    recased: isCapital ? asPawn : asPiece,
    foreign: !role && (isCapital || letter) ? afterLetter : undefined,
    foreignPromotion: promoted && !promotion ? promoted : undefined,
    allCapitals: toFile !== toFile.toLowerCase(),
    pieceLetters: [...(namesPiece ? [initial] : []), ...(promoted && !/[QRBN]/i.test(promoted) ? [promoted] : [])],
  };
}

function parseUncached(text: string, letters: Letters): WrittenMove | undefined {
  const plain = plainText(text).replace(/\s/g, '');
  if (NULL_MOVE_TEXT.test(plain)) return { kind: 'null', capture: false, check: '' };
  const suffix = SUFFIX.exec(plain)?.[0] ?? '';
  const check = /[#‡≠xх]|mate/i.test(suffix) ? '#' : /[+†]|ch/i.test(suffix) ? '+' : '';
  const body = plain.slice(0, plain.length - suffix.length);
  if (/^[O0oОоΟ](?:-?[O0oОоΟ]){1,2}$/.test(body)) {
    return { kind: 'castling', long: body.replaceAll('-', '').length === 3, capture: false, check };
  }
  return parsePieceMove(body, check, letters);
}

/** A database of any size spells its moves in a few thousand ways, so each spelling is taken apart once. */
const known = new Map<string, WrittenMove>();
const MAX_KNOWN = 50_000;

/** Reads SAN, long algebraic, UCI and figurines, in either case. */
export function parseWrittenMove(text: string, letters: Letters = 'english'): WrittenMove | undefined {
  const key = letters === 'english' ? text : `${letters} ${text}`;
  let written = known.get(key);
  if (written || text.length > LONGEST_MOVE) return written;
  written = parseUncached(text, letters);
  if (known.size >= MAX_KNOWN) known.clear();
  // V8 keeps a long slice as a view of its source, which the cache would then keep alive.
  if (written && text.length <= 12) known.set(key, written);
  return written;
}
