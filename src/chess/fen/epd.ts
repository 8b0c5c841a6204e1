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

/** The operations whose operands are alternative moves in the line's position. */
export const MOVE_OPCODES = ['bm', 'am', 'pm', 'sm'];

/** The source of a regular expression for the opcodes that cannot be taken for a move. It has no groups. */
export const OPCODE_SOURCE = `${MOVE_OPCODES.join('|')}|dm|id|pv|ce|ac[dnsm]|eco|nic|hmvc|fmvn|noop|c[09]`;

const KNOWN_OPCODE = new RegExp(`^(?:${OPCODE_SOURCE})$`, 'i');
const LABELLED_OPCODE = new RegExp(`(?<=^|[\\s;])(${OPCODE_SOURCE}) ?[:=]|"(?:[^"\\\\]|\\\\.)*"`, 'gi');
/** What stands beside the moves of a `bm`: marks and evaluations after a space, move numbers, and joining words. */
const BESIDE_MOVES = /^(?:[-+#!?=/]+|\d*\.+|e\.?p\.?|ch|mate|or|and)?$/;

/** Whether a word starts another operation, though no semicolon has ended this one. */
function startsOperation(word: string, opcode: string, wasQuoted: boolean, isQuoteNext: boolean): boolean {
  if (/^D\d+$/.test(word)) return /^D\d+$/.test(opcode) || wasQuoted;
  if (/^c[1-8]$/.test(word)) return isQuoteNext;
  if (!KNOWN_OPCODE.test(word)) return false;
  // Text that is not in quotes may hold any word.
  return wasQuoted || (opcode === 'id' ? /^[abd]m$/.test(word) : !/^(?:c\d|v\d)$/.test(opcode));
}

const movesOf = (operands: readonly string[]): string[] =>
  operands
    .flatMap((operand) => operand.split(/[\s,]|(?<=[1-8+#!?])\/(?=[a-hKQRBNO]..?)(?![QRBN]\W*$)/))
    .map((word) => word.replace(/^\d+\.+/, ''))
    .filter((word) => !BESIDE_MOVES.test(word));

function parseOperations(text: string): Map<string, string[]> | string {
  const operations = new Map<string, string[]>();
  const tokens = [...text.replace(LABELLED_OPCODE, (whole, name) => (name ? `${name} ` : whole)).matchAll(OPERAND)];
  const isQuoted = (index: number): boolean => (tokens[index]?.[1] ?? tokens[index]?.[2]) !== undefined;
  let opcode = '';
  let operands: string[] | undefined;
  for (const [index, [word, quoted, curlyQuoted]] of tokens.entries()) {
    if (operands?.length && startsOperation(word, opcode, isQuoted(index - 1), isQuoted(index + 1)))
      operands = undefined;
    if (word === ';') operands = undefined;
    else if (operands) operands.push(quoted?.replace(/\\(["\\])/g, '$1') ?? curlyQuoted ?? word);
    else if (/^[a-z]\w*$/i.test(word)) {
      opcode = KNOWN_OPCODE.test(word) ? word.toLowerCase() : word;
      operands = [];
      operations.set(opcode, operands);
    } else if (operations.size === 0) return `"${excerpt(word)}" is neither a FEN field nor an EPD operation.`;
    else operands = [];
  }
  for (const [name, words] of operations) if (MOVE_OPCODES.includes(name)) operations.set(name, movesOf(words));
  return operations;
}

const COLUMN_HEADINGS = /^(?=[^/]*$)(?:.*[,;|\t] ?"?fen\b|"?fen"? ?[,;|\t])/i;

/** Whether a line of a FEN or EPD file is blank, a comment, or the headings of a data set's columns. */
export const isRemarkLine = (line: string): boolean =>
  /^\s*(?:[#%;]|\/\/|$)/.test(withoutInvisibles(line)) || COLUMN_HEADINGS.test(line);

/** Reads an EPD line, or a FEN with or without operations after it. */
export function parseEpd(line: string, options?: FenOptions): Epd | { readonly error: string } {
  const text = plainText(line);
  const fields = FIELDS.exec(text)?.[0] ?? '';
  const counters = COUNTERS.exec(text.slice(fields.length))?.[0] ?? '';
  const rest = withoutInvisibles(line).slice(fields.length + counters.length);
  const operations = parseOperations(rest);
  // With no semicolon and no operand, what follows is more likely a mistyped field, which parseFen can name.
  const isEpd =
    typeof operations !== 'string' && (rest.includes(';') || /^\s+[a-z]{2}\w*[\s:=]+[^-\s]|^\s+[cd]\d\s/i.test(rest));
  const hasFourFields = fields.trim().split(/\s+/).length === 4;
  if (!isEpd || (!hasFourFields && !/^\s*;|^\s+(bm|am|id|dm)\b/i.test(rest))) {
    const fen = parseFen(text, options);
    return 'error' in fen ? fen : { ...fen, operations: new Map() };
  }
  const clocks = counters || ` ${operations.get('hmvc')?.[0] ?? 0} ${operations.get('fmvn')?.[0] ?? 1}`;
  const fen = parseFen(hasFourFields ? fields + clocks : fields, options);
  return 'error' in fen ? fen : { ...fen, operations };
}
