import { isRemarkLine, parseEpd } from '../chess/fen/epd';
import { parsePositionText } from '../chess/fen/position-text';
import { readMove } from '../chess/notation/read-move';
import type { Problem } from '../pgn/game';
import type { Steps } from '../text/steps';
import { shifted } from './document';

/** The operations whose operands are alternative moves in the line's position. */
const MOVE_OPCODES = ['bm', 'am', 'pm', 'sm'];

/** The problems of a FEN or EPD file. `checkLine` may stand for `checkPositionLine` with a cache. */
export function* positionListProblems(text: string, checkLine = checkPositionLine): Steps<Problem[]> {
  const found: Problem[] = [];
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    for (const problem of checkLine(line)) found.push(shifted(problem, index));
    yield;
  }
  return found;
}

/** The problems of one line of a FEN or EPD file, with ranges that count from the start of the line. */
export function checkPositionLine(line: string): Problem[] {
  const text = line.trim();
  if (isRemarkLine(text)) return [];
  const start = line.indexOf(text);
  const range = { start, end: start + text.length };
  const read = parsePositionText(text);
  if ('error' in read) return [{ ...range, severity: 'error', code: 'bad-fen', message: read.error }];
  return [
    ...read.warnings.map((message): Problem => ({ ...range, severity: 'warning', code: 'doubtful-fen', message })),
    ...checkOperations(line),
  ];
}

function checkOperations(line: string): Problem[] {
  const epd = MOVE_OPCODES.some((opcode) => line.includes(opcode)) ? parseEpd(line) : undefined;
  if (!epd || 'error' in epd) return [];
  return MOVE_OPCODES.flatMap((opcode) =>
    (epd.operations.get(opcode) ?? []).flatMap((operand): Problem[] => {
      const move = operand.replace(/,$/, '');
      const read = readMove(epd.position, move);
      // Suites also put other things here, such as `#3` for a mate in three.
      if (!('error' in read) || read.code === 'not-a-move') return [];
      const start = Math.max(0, line.indexOf(move, line.search(new RegExp(`[\\s;]${opcode}\\s`))));
      return [{ start, end: start + move.length, severity: 'error', code: read.code, message: read.error }];
    }),
  );
}
