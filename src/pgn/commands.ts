import type { Score } from '../chess/score';
import { makeSquare, parseSquare, type Square } from '../chess/square';
import { plainText } from '../text/characters';
import type { Range } from '../text/edit';
import type { Comment } from './game';

/** A `[%name value]` inside a comment. Its range includes the brackets and counts from the start of the game. */
export interface Command extends Range {
  readonly name: string;
  readonly value: string;
}

/** A move, or a line with its comments before the first move. */
interface Commented {
  readonly comments: readonly Comment[];
}

const BRUSHES = { G: 'green', R: 'red', Y: 'yellow', B: 'blue' } as const;
export type Brush = (typeof BRUSHES)[keyof typeof BRUSHES];

/** An arrow, or a marked square where `to` is absent. */
export interface Shape {
  readonly brush: Brush;
  readonly from: Square;
  readonly to?: Square;
}

const COMMAND = /\[\s?%(\w+)(?!\w)([^[\]]*)\]/g;

function collect({ text, start }: Comment, commands: Command[], wanted?: string): Command[] {
  if (!text.includes(wanted ?? '%')) return commands;
  COMMAND.lastIndex = 0;
  for (let match = COMMAND.exec(text); match; match = COMMAND.exec(text)) {
    const { 1: name = '', 2: value = '', index } = match;
    if (name !== (wanted ?? name)) continue;
    commands.push({ start: start + 1 + index, end: start + 1 + COMMAND.lastIndex, name, value: value.trim() });
  }
  return commands;
}

export const commandsIn = (comment: Comment): Command[] => collect(comment, []);

export function commandsOf({ comments }: Commented, name: string): Command[] {
  const commands: Command[] = [];
  for (const comment of comments) collect(comment, commands, name);
  return commands;
}

const ONLY_COMMANDS = /^\s*(?:\[%\w[^[\]]*\]\s*){0,20}$/;

/** False for most moves of a database, at little cost. */
export const hasWords = ({ comments }: Commented): boolean => comments.some(({ text }) => !ONLY_COMMANDS.test(text));

/** A comment's words alone, on one line. */
export const withoutCommands = (text: string): string => text.replace(COMMAND, ' ').replace(/\s+/g, ' ').trim();

/** What the value of an `[%eval]` says. */
export interface Evaluation {
  /** Absent for a mate that has been given, and where the value stands for no score. */
  readonly score?: Score;
  readonly depth?: number;
}

const PLAIN_PAWNS = /^-?\d{1,6}\.\d+$/;
const PAWNS = /^([+-]?(?:\d{1,6}(?:[.,]\d*)?|\.\d+))(?:[,/](\d+))?$/;
const MATE = /^([+-]?)(?:M#?|#|mate(?:in)?)([+-]?)(\d{1,4})(?:[,/](\d+))?$/i;
const CENTIPAWNS_AND_DEPTH = /^([+-]?\d{1,6})[,/](\d+)$/;

/** ChessBase counts mates down from 30000 by plies, in older files from 32767. That itself is no score. */
export function chessBaseScore(value: number): Score | undefined {
  const size = Math.abs(value);
  if (size < 29_000 || size > 32_767) return { cp: value || 0 };
  const plies = (size > 30_000 ? 32_767 : 30_000) - size;
  return plies === 0 ? undefined : { mate: Math.sign(value) * Math.ceil(plies / 2) };
}

const fromPawns = (pawns: string): Score => ({ cp: Math.round(Number(pawns) * 100) || 0 });

/**
 * Reads `0.31`, `+0.31,18`, `#-2` and `M3`. `31,18` is ChessBase's centipawns and depth, unless the comma is known to
 * be a decimal one.
 */
export function parseEval(value: string, { decimalComma = false } = {}): Evaluation | undefined {
  if (PLAIN_PAWNS.test(value)) return { score: fromPawns(value) };
  const text = plainText(value).replace(/\s*([,/])\s*|(?<=[a-z#+-])\s+/gi, '$1');
  const depthOf = (digits: string | undefined): number | undefined => (digits ? Number(digits) : undefined);
  const [, centipawns, searched] = (!decimalComma && CENTIPAWNS_AND_DEPTH.exec(text)) || [];
  if (centipawns) return { score: chessBaseScore(Number(centipawns)), depth: depthOf(searched) };
  const [, pawns, depth] = PAWNS.exec(text) ?? [];
  if (pawns) return { score: fromPawns(pawns.replace(',', '.')), depth: depthOf(depth) };
  const [, signBefore, signAfter, moves, mateDepth] = MATE.exec(text) ?? [];
  if (!moves) return undefined;
  const mate = Number(moves) * (signBefore === '-' || signAfter === '-' ? -1 : 1);
  return { score: mate ? { mate } : undefined, depth: depthOf(mateDepth) };
}

export function makeEval(score: Score): string {
  const value = 'mate' in score ? `#${score.mate}` : (score.cp / 100).toFixed(2);
  return `[%eval ${value}]`;
}

const TIME = /^(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d+)?)$/;

/** Reads `1:04:58.7`, `4:58` or `58`, as seconds. */
function parseTime(value: string): number | undefined {
  const match = TIME.exec(value) ?? TIME.exec(value.replace(/\s/g, ''));
  return match ? (Number(match[1] ?? 0) * 60 + Number(match[2] ?? 0)) * 60 + Number(match[3]) : undefined;
}

/** In seconds: `clk` is the time left after a move, `emt` the time that it took. */
export function timeOf(owner: Commented, name: 'clk' | 'emt'): number | undefined {
  const [command] = commandsOf(owner, name);
  return command && parseTime(command.value);
}

/** Reads the value of `[%cal]` or `[%csl]`. A colour that PGN does not define is drawn green. */
export function parseShapes(value: string): Shape[] {
  return Array.from(value.matchAll(/([A-Z])\s?([a-h][1-8])\s?([a-h][1-8])?/g), ([, letter, from = '', to]) => ({
    brush: BRUSHES[letter as keyof typeof BRUSHES] ?? 'green',
    from: parseSquare(from) ?? 0,
    ...(to && to !== from && { to: parseSquare(to) }),
  }));
}

export const shapesOf = (owner: Commented): Shape[] =>
  [...commandsOf(owner, 'csl'), ...commandsOf(owner, 'cal')].flatMap(({ value }) => parseShapes(value));

/** `[%csl Rf7][%cal Ge2e4]`, with either left out when it would be empty. */
export function makeShapes(shapes: readonly Shape[]): string {
  const command = (name: string, chosen: readonly Shape[]): string => {
    const items = chosen.map(
      ({ brush, from, to }) =>
        brush.charAt(0).toUpperCase() + makeSquare(from) + (to === undefined ? '' : makeSquare(to)),
    );
    return items.length > 0 ? `[%${name} ${items.join(',')}]` : '';
  };
  const squares = shapes.filter(({ to }) => to === undefined);
  const arrows = shapes.filter(({ to }) => to !== undefined);
  return command('csl', squares) + command('cal', arrows);
}
