// Writes a game in the export format of the PGN standard, which every program reads.

import { makeFen } from '../../chess/fen/fen';
import { makeSan } from '../../chess/notation/san';
import { Position } from '../../chess/position';
import { forEachInSteps, STEP_SIZE, type Steps } from '../../text/steps';
import { fillRows, GLUE } from '../edit/wrap';
import type { Comment, Game, Line, MoveNode, Result } from '../game';
import { tokens } from '../lex/lexer';
import { makeTag } from '../lex/tag';
import { bookNumberShift } from '../read/numbering';
import { parseResult } from '../result';
import { tagValue } from '../tree';
import { makeComment } from './comment';

/** The Seven Tag Roster in its order, with what stands for an unknown value. */
const ROSTER = Object.entries({
  Event: '?',
  Site: '?',
  Date: '????.??.??',
  Round: '?',
  White: '?',
  Black: '?',
  Result: '*',
});
const REWRITTEN = [...ROSTER.map(([name]) => name.toLowerCase()), 'setup', 'fen'];

/** The prose that stood around a game's text, as in a forum post or in Markdown. */
export interface Surroundings {
  readonly before?: string;
  readonly after?: string;
}

type Remark = Pick<Comment, 'start' | 'text'>;

/** The Result tag and the marker after the moves. Where only one of them is decided, both say so. */
function resultsOf(game: Game): { tag: string; marker: Result } {
  const written = tagValue(game, 'Result') ?? '';
  const tagged = parseResult(written);
  const marker = [game.result?.value, tagged].find((value) => value && value !== '*') ?? '*';
  return { marker, tag: /^[\s?*]*$/.test(written) ? marker : (tagged ?? written) };
}

function makeTags(game: Game, start: Position, result: string): string {
  const values = new Map<string, string>();
  let others = '';
  for (const { name, value } of game.tags) {
    const key = name.toLowerCase();
    // Only the first tag of each name is rewritten, so that no value is lost.
    if (REWRITTEN.includes(key) && !values.has(key)) values.set(key, value);
    else others += `${makeTag(name, value)}\n`;
  }
  values.set('result', result);
  let roster = '';
  for (const [name, unknown] of ROSTER) roster += `${makeTag(name, values.get(name.toLowerCase()) || unknown)}\n`;
  if (!values.get('fen')?.includes('/')) return roster + others;
  const numbered = Position.fromSetup({ ...start.toSetup(), fullmoves: start.fullmoves + bookNumberShift(game) });
  const variant = start.isChess960 && tagValue(game, 'Variant') === undefined ? '[Variant "Chess960"]\n' : '';
  return `${roster}${others}${variant}[SetUp "1"]\n${makeTag('FEN', makeFen(numbered))}\n`;
}

/** The words of a token that the game's tree does not hold. A server's `(0:12)` becomes the command for it. */
function remarkOf(kind: string, text: string): string | undefined {
  if (kind === 'prose' || kind === 'escape') return /[\p{L}\d]/u.test(text) ? text.replace(/^%/, '') : undefined;
  if (kind === 'result') return text === '*' ? undefined : text;
  const time = kind === 'filler' && /^\((.*)\)$/.exec(text)?.[1]?.split(':');
  if (!time) return undefined;
  const [hours, minutes = '', seconds] = time.length === 2 ? ['0', ...time] : time;
  return `[%emt ${hours}:${minutes.padStart(2, '0')}:${seconds}]`;
}

/** What stands outside the moves and their comments, in the order of the text. */
function* remarksOf(game: Game): Steps<Remark[]> {
  const remarks: Remark[] = [...game.outerComments];
  const { text: whole, mainLine, problems } = game;
  // Moves in standard SAN have nothing else between them, and prose would be a problem.
  const mayHaveMore =
    problems.length > 0 || `${whole.slice(0, mainLine.start)}${whole.slice(mainLine.end)}`.includes('%');
  if (game.hasStandardSan && !mayHaveMore) return remarks;
  yield* forEachInSteps(tokens(game.text), ({ kind, start, end }) => {
    const text = start === game.result?.start ? undefined : remarkOf(kind, game.text.slice(start, end));
    if (text) remarks.push({ start, text });
  });
  return remarks.sort((a, b) => a.start - b.start);
}

/** Writes the moves on one row, with a plain space wherever it may be broken. */
class MovetextWriter {
  text = '';
  private gap = '';
  private isAfterMove = false;
  private remarksDone = 0;
  private movesDone = 0;
  private readonly shift: number;

  constructor(
    private readonly game: Game,
    private readonly remarks: readonly Remark[],
  ) {
    this.shift = bookNumberShift(game);
  }

  *line({ comments, moves }: Line): Steps<void> {
    for (const comment of comments) this.comment(comment);
    for (const node of moves) {
      this.move(node);
      let done = 0;
      for (const variation of node.variations) {
        for (; (node.comments[done]?.start ?? Infinity) < variation.start; done++) this.comment(node.comments[done]);
        this.remarksBefore(variation.start);
        const hasMoves = variation.moves.length > 0;
        if (hasMoves) this.add('(', '');
        yield* this.line(variation);
        this.remarksBefore(variation.end);
        if (hasMoves) [this.text, this.isAfterMove] = [`${this.text})`, false];
      }
      for (; done < node.comments.length; done++) this.comment(node.comments[done]);
      if (++this.movesDone % STEP_SIZE === 0) yield;
    }
  }

  remarksBefore(offset: number): void {
    while (this.remarksDone < this.remarks.length) {
      const { start, text } = this.remarks[this.remarksDone] as Remark;
      if (start >= offset) return;
      this.add(makeComment(text));
      this.remarksDone++;
    }
  }

  add(word: string, gap = ' '): void {
    this.text += this.gap + word;
    this.gap = gap;
    this.isAfterMove = false;
  }

  private comment(comment: Comment | undefined): void {
    if (!comment) return;
    this.remarksBefore(comment.start);
    this.add(makeComment(comment.text));
  }

  private move({ start, end, before, move, glyphs }: MoveNode): void {
    this.remarksBefore(start);
    const san = this.game.hasStandardSan ? this.game.text.slice(start, end) : makeSan(before, move);
    const dots = before.turn === 'white' ? '.' : this.isAfterMove ? '' : '...';
    this.add(dots ? `${before.fullmoves + this.shift}${dots}${GLUE}${san}` : san);
    for (const { nag } of glyphs) this.add(`$${nag}`);
    this.isAfterMove = true;
  }
}

/**
 * The game with the Seven Tag Roster, English SAN and `$` glyphs, in rows, then a blank line. All its words are kept.
 * It must have been read to its end from `start`.
 */
export function* makeStandardPgn(game: Game, start: Position, { before, after }: Surroundings = {}): Steps<string> {
  const { tag, marker } = resultsOf(game);
  const writer = new MovetextWriter(game, yield* remarksOf(game));
  if (before) writer.add(makeComment(before));
  yield* writer.line(game.mainLine);
  writer.remarksBefore(Infinity);
  if (after) writer.add(makeComment(after));
  writer.add(marker);
  return `${makeTags(game, start, tag)}\n${yield* fillRows(writer.text)}\n\n`;
}
