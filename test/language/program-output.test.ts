import { Chess } from 'chess.js';
import { expect, it } from 'vitest';
import { makeFen } from '../../src/chess/fen/fen';
import { parsePositionText } from '../../src/chess/fen/position-text';
import { positionsIn } from '../../src/language/program-output';

const KINGS = '4k3/8/8/8/8/8/4P3/4K3 b - - 3 9';
const START = new Chess().fen();
const CASTLES = 'position startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 e1g1';

/** Each link's text, and the FEN that the board would show for it. */
const linksIn = (line: string) =>
  positionsIn(line).map((printed) => {
    const read = 'error' in printed ? printed : parsePositionText(printed.position);
    return [
      line.slice(printed.start, printed.end),
      'error' in read ? read.error : makeFen(read.start.playAll(read.moves)),
    ];
  });

it.each([
  [`Fen: ${KINGS}`, [[KINGS, KINGS]]],
  [`Board('${KINGS}')`, [[KINGS, KINGS]]],
  [`{"fen":"${KINGS.replaceAll('/', '\\/')}"}`, [[KINGS.replaceAll('/', '\\/'), KINGS]]],
  [
    `expected ${KINGS}, got ${START}.`,
    [
      [KINGS, KINGS],
      [START, START],
    ],
  ],
  [`>> ${CASTLES}`, [[CASTLES, 'r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4']]],
  ['bad: 8/8/8/8/8/8/8/K7 w - - 0 1', [['8/8/8/8/8/8/8/K7 w - - 0 1', expect.stringMatching(/no king/)]]],
  ['/usr/lib/node/8/bin/a/b/c/d 2024/01/02', []],
])('finds the positions in %s', (line, links) => expect(linksIn(line)).toEqual(links));
