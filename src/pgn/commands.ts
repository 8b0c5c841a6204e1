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

export function commandsIn(comment: Comment): Command[] {
  if (!comment.text.includes('%')) return [];
  return Array.from(comment.text.matchAll(COMMAND), ({ 0: whole, 1: name = '', 2: value = '', index }) => {
    const start = comment.start + 1 + index;
    return { start, end: start + whole.length, name, value: value.trim() };
  });
}

export const commandsOf = ({ comments }: Commented, name: string): Command[] =>
  comments.flatMap(commandsIn).filter((command) => command.name === name);

/** A comment's words alone, on one line. */
export const withoutCommands = (text: string): string => text.replace(COMMAND, ' ').replace(/\s+/g, ' ').trim();

/** Reads `0.31`, `+0.31,18` and `#-2`, and ChessBase's `31,18`, which is in centipawns. `#0` is no score. */
export function parseEval(value: string): { score: Score; depth?: number } | undefined {
  const match = /^(#?[+-]?|[+-]#)(\d{1,6}(?:\.\d*)?|\.\d+)(?:\s*[,/]\s*(\d+))?$/.exec(plainText(value));
  if (!match) return undefined;
  const [, prefix = '', digits = '', depthDigits] = match;
  const amount = Number(digits) * (prefix.includes('-') ? -1 : 1);
  const depth = depthDigits === undefined ? undefined : Number(depthDigits);
  if (prefix.includes('#')) return Number.isInteger(amount) && amount ? { score: { mate: amount }, depth } : undefined;
  const isCentipawns = depth !== undefined && !digits.includes('.');
  return { score: { cp: Math.round(isCentipawns ? amount : amount * 100) || 0 }, depth };
}

/** The score after a move, from White's side. */
export function evalOf(owner: Commented): Score | undefined {
  return commandsOf(owner, 'eval')
    .map(({ value }) => parseEval(value)?.score)
    .find(Boolean);
}

export function makeEval(score: Score, depth?: number): string {
  const value = 'mate' in score ? `#${score.mate}` : (score.cp / 100).toFixed(2);
  return `[%eval ${value}${depth === undefined ? '' : `,${depth}`}]`;
}

/** Reads `1:04:58.7`, `4:58` or `58`, as seconds. */
function parseTime(value: string): number | undefined {
  const parts = value.replace(/\s/g, '');
  if (!/^(?:\d+:){0,2}\d+(?:\.\d+)?$/.test(parts)) return undefined;
  return parts.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0);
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
