import { Chess, type Move } from 'chess.js';
import type { Random } from '../../tools/random';

/** A line of chess.js moves, so that nothing in it comes from the reader under test. */
export type RandomLine = { move: Move; variations: RandomLine[] }[];

export function randomLine(random: Random, plies: number, branching: number, fen?: string): RandomLine {
  const chess = new Chess(fen);
  const line: RandomLine = [];
  while (line.length < plies) {
    const sans = chess.moves();
    if (sans.length === 0) break;
    // Castling, promotions and pawn captures are where notations differ most.
    const move = chess.move(random.weighted(sans, (san) => (/O|=/.test(san) ? 40 : /^[a-h]/.test(san) ? 3 : 1)));
    const variations: RandomLine[] = [];
    while (random.chance(branching)) variations.push(randomLine(random, random.between(1, 4), branching, move.before));
    line.push({ move, variations });
  }
  return line;
}

const figurine = (san: string): string => san.replace(/[KQRBN]/g, (letter) => '♔♕♖♗♘'.charAt('KQRBN'.indexOf(letter)));
const pieceLetter = ({ piece }: Move): string => (piece === 'p' ? '' : piece.toUpperCase());

export const NOTATIONS: readonly ((move: Move) => string)[] = [
  ({ san }) => san,
  ({ san }) => san.replace(/[x+#=]/g, ''),
  ({ san }) => san.replaceAll('O', '0').replaceAll('-', '–').replace('x', ':').replace('#', '++'),
  ({ san }) => figurine(san),
  ({ lan }) => lan,
  ({ lan }) => lan.toUpperCase(),
  (move) =>
    `${pieceLetter(move)}${move.from}${move.captured ? 'x' : '-'}${move.to}${move.promotion?.toUpperCase() ?? ''}`,
  (move) => move.san + (move.isEnPassant() ? ' e.p.' : ''),
];

const SPACES = [' ', ' ', ' ', '\n', '\r\n', '\t', '\u00a0', '  '];
const EXTRAS = ['$1', '!?', '+-', '±', '=', 'N', '{a (remark; 1-0}', '{[%clk 0:01:00]}', '; to the end {\n'];

/** Movetext in one notation, with random spacing, numbering, glyphs and comments. */
export function writeLine(line: RandomLine, notation: (move: Move) => string, random: Random): string {
  return line
    .flatMap(({ move, variations }) => {
      const dots = move.color === 'w' ? '.' : random.pick(['...', '…', '. ...']);
      const number = random.chance(0.6) ? `${move.before.split(' ')[5]}${dots}${random.pick(['', ' '])}` : '';
      const extras = random.chance(0.2) ? [random.pick(EXTRAS)] : [];
      return [
        number + notation(move),
        ...extras,
        ...variations.map((variation) => `(${writeLine(variation, notation, random)})`),
      ];
    })
    .map((word) => word + random.pick(SPACES))
    .join('');
}

/** As `outline` gives it for the same tree. */
export const expectedOutline = (line: RandomLine): string =>
  line
    .flatMap(({ move, variations }) => [move.san, ...variations.map((variation) => `(${expectedOutline(variation)})`)])
    .join(' ');

/** Export format, as databases have it. */
export function exportGame(line: RandomLine): string {
  const moves = line.map(({ move }, ply) => (ply % 2 === 0 ? `${ply / 2 + 1}. ${move.san}` : move.san));
  const result = line.at(-1)?.move.san.endsWith('#') ? (line.length % 2 === 1 ? '1-0' : '0-1') : '1/2-1/2';
  return `[Event "?"]\n[White "Ann"]\n[Result "${result}"]\n\n${moves.join(' ')} ${result}\n\n`;
}

const FRAGMENTS = [
  ...'{}()[]";%*$.-+#=x\\ \n\r!?0189aebBNKO\0\ufeff\u200b\ud83d½…',
  ...[
    '\n\n',
    '1-0',
    '1.',
    '...',
    '--',
    'O-O',
    ' e4 ',
    ' $1 ',
    ' {a} ',
    '\n[Event "x"]\n',
    '[FEN "',
    '[Variant "x"]',
    '<br>',
    '\nA title\n',
  ],
];

/** A few random insertions, deletions and copies. */
export function mutate(text: string, random: Random, count: number): string {
  let result = text;
  for (let done = 0; done < count; done++) {
    const at = random.between(0, result.length);
    const from = random.between(0, result.length);
    const inserted = random.pick(['', random.pick(FRAGMENTS), random.pick(FRAGMENTS), result.slice(from, from + 12)]);
    result = result.slice(0, at) + inserted + result.slice(at + random.pick([0, 0, 1, 1, 9]));
  }
  return result;
}
