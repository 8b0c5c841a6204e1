import { plainText, withoutInvisibles } from '../../text/characters';
import { excerpt } from '../../text/words';
import type { Position } from '../position';
import { type FenOptions, parseFen } from './fen';

export interface Epd {
  readonly position: Position;
  /** Each opcode's operands, without their quotes: `bm` to `['Nf3', 'e4']`, `id` to `['WAC.001']`. */
  readonly operations: ReadonlyMap<string, readonly string[]>;
  readonly warnings: string[];
}

/** The board, the side, and whichever later FEN fields are there. */
const FIELDS = /^\s*[^\s;]+(?:\s+[^\s;]+(?:\s+[-KQA-Hkqa-h]{1,4}(?![^\s;])(?:\s+(?:-|[a-h][1-8])(?![^\s;]))?)?)?/;
const COUNTERS = /^(?:\s+\d+(?![^\s;,|])){0,2}/;
const OPERAND = /"((?:[^"\\]|\\.)*)"|“([^”]*)”|;|[^\s;]+/g;

function parseOperations(text: string): Map<string, string[]> | string {
  const operations = new Map<string, string[]>();
  let operands: string[] | undefined;
  for (const [word, quoted, curlyQuoted] of text.matchAll(OPERAND)) {
    if (word === ';') operands = undefined;
    else if (operands) operands.push(quoted?.replace(/\\(["\\])/g, '$1') ?? curlyQuoted ?? word);
    else if (/^[a-z]\w*$/i.test(word)) {
      operands = [];
      operations.set(word, operands);
    } else if (operations.size === 0) return `"${excerpt(word)}" is neither a FEN field nor an EPD operation.`;
    else operands = [];
  }
  return operations;
}

/** Whether a line of a FEN or EPD file is blank or a comment. */
export const isRemarkLine = (line: string): boolean => /^\s*(?:[#%;]|\/\/|$)/.test(line);

/** Reads an EPD line, or a FEN with or without operations after it. */
export function parseEpd(line: string, options?: FenOptions): Epd | { readonly error: string } {
  const text = plainText(line);
  const fields = FIELDS.exec(text)?.[0] ?? '';
  const counters = COUNTERS.exec(text.slice(fields.length))?.[0] ?? '';
  const rest = withoutInvisibles(line).slice(fields.length + counters.length);
  const operations = parseOperations(rest);
  // With no semicolon and no operand, what follows is more likely a mistyped field, which parseFen can name.
  const isEpd =
    typeof operations !== 'string' && (rest.includes(';') || /^\s+[a-z]{2}\w*\s+[^-\s]|^\s+c\d\s/.test(rest));
  const hasFourFields = fields.trim().split(/\s+/).length === 4;
  if (!isEpd || (!hasFourFields && !/^\s*;|^\s+(bm|am|id|dm)\s/.test(rest))) {
    const fen = parseFen(text, options);
    return 'error' in fen ? fen : { ...fen, operations: new Map() };
  }
  const clocks = counters || ` ${operations.get('hmvc')?.[0] ?? 0} ${operations.get('fmvn')?.[0] ?? 1}`;
  const fen = parseFen(hasFourFields ? fields + clocks : fields, options);
  return 'error' in fen ? fen : { ...fen, operations };
}
