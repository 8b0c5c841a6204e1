import { isRemarkLine, MOVE_OPCODES, OPCODE_SOURCE, parseEpd } from '../../chess/fen/epd';
import { parsePositionText } from '../../chess/fen/position-text';
import { repairFen } from '../../chess/fen/repair';
import { readMove } from '../../chess/notation/read-move';
import type { Range } from '../../text/edit';
import type { Problem } from '../game';

const FIELD = String.raw`[ \t]+(?!(?:${OPCODE_SOURCE}|moves)\b)[^\s;,|"\]]{1,5}(?![^\s;,|"\]])`;
const COUNTER = String.raw`[ \t]+(?:-?\d\w*|[a-z](?= \d))(?![^\s;,|"\]])`;
/** What is meant as a FEN, however faulty, without the columns or operations around it. */
const FEN_IN_LINE = new RegExp(String.raw`(?<![\w/])\w+(?:/\w+){6,8}(?:${FIELD}){0,3}(?:${COUNTER}){0,2}`);

/** The problems of one line of a FEN or EPD file. Their ranges count from its start, and most have `suggestions`. */
export function checkPositionLine(line: string): Problem[] {
  if (isRemarkLine(line)) return [];
  const read = parsePositionText(line);
  if ('error' in read) return [{ ...faultyFen(line), severity: 'error', code: 'bad-fen', message: read.error }];
  const warnings = read.warnings.map(
    (message): Problem => ({ ...faultyFen(line), severity: 'warning', code: 'doubtful-fen', message }),
  );
  return [...warnings, ...checkOperations(line)];
}

/** The FEN with its repairs, or the whole line where the FEN has none. */
function faultyFen(line: string): Range & Pick<Problem, 'suggestions'> {
  const { 0: fen = '', index: start = 0 } = FEN_IN_LINE.exec(line) ?? {};
  const end = start + fen.length;
  const suggestions = repairFen(fen).filter(
    (repaired) => !('error' in parsePositionText(line.slice(0, start) + repaired + line.slice(end))),
  );
  if (suggestions.length > 0) return { start, end, suggestions };
  return { start: line.length - line.trimStart().length, end: line.trimEnd().length };
}

function checkOperations(line: string): Problem[] {
  const epd = /m\b/i.test(line) ? parseEpd(line) : undefined;
  if (!epd || 'error' in epd) return [];
  return MOVE_OPCODES.flatMap((opcode) =>
    (epd.operations.get(opcode) ?? []).flatMap((move): Problem[] => {
      const read = readMove(epd.position, move);
      // Suites also put other things here, such as `#3` for a mate in three.
      if (!('error' in read) || read.code === 'not-a-move') return [];
      const start = Math.max(0, line.indexOf(move, line.search(new RegExp(`[\\s;]${opcode}\\b`, 'i'))));
      const { code, error: message, suggestions } = read;
      return [{ start, end: start + move.length, severity: 'error', code, message, suggestions }];
    }),
  );
}
