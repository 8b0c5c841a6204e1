import { callsBad } from '../../analysis/verdict';
import type { History } from '../../chess/history';
import { type Move, NULL_MOVE } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import { type Color, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { Game, MoveNode, ReadOptions } from '../../pgn/game';
import { parseGameInSteps } from '../../pgn/read/parse';
import { splitGamesInSteps } from '../../pgn/read/split';
import { continuations, pathTo } from '../../pgn/tree';
import type { Range } from '../../text/edit';
import { STEP_SIZE, type Steps } from '../../text/steps';
import { listOf } from '../../text/words';
import type { Departure } from '../collection';

/** A move of the repertoire's own side. Its range counts from the start of its file. */
export interface Answer extends Range {
  readonly uri: string;
  readonly move: Move;
  /** With its number, in its game's letters. */
  readonly written: string;
}

interface Entry {
  /** Where the position first comes with a continuation, or else where it first comes. */
  place: { readonly uri: string; readonly offset: number };
  readonly moves: Move[];
  /** The first place at which each different move is the first choice. */
  readonly answers: Answer[];
}

const MOST_NAMED_MOVES = 4;

/** A move marked `?` or `??` shows what not to play. */
export const isAnswer = (node: MoveNode): boolean => !node.glyphs.some(({ nag }) => callsBad(nag));

/** The positions that one side has prepared, from any number of files, joined by transposition. */
export class Repertoire {
  private readonly entries = new Map<string, Entry>();

  constructor(readonly side: Color) {}

  *read(uri: string, text: string, options?: ReadOptions): Steps<void> {
    for (const { start, end } of yield* splitGamesInSteps(text)) {
      yield* this.add(yield* parseGameInSteps(text.slice(start, end), options), uri, start);
      yield;
    }
  }

  /** The rival answers of each position that has some. Alternatives written side by side are meant, and are none. */
  conflicts(): Answer[][] {
    return [...this.entries.values()].map(({ answers }) => answers).filter(({ length }) => length > 1);
  }

  /** Absent if the game has no position of this repertoire. O(moves). */
  departure({ start, moves }: History): Departure | undefined {
    const positions = [start];
    for (const move of moves) positions.push((positions.at(-1) as Position).play(move));
    const ply = positions.findLastIndex(({ key }) => this.entries.has(key));
    const position = positions[ply];
    const entry = position && this.entries.get(position.key);
    if (!position || !entry) return undefined;

    const { side } = this;
    const [name, played, expected] = [`${sideName(side)} repertoire`, moves[ply], entry.moves];
    const leaving = (by: Departure['by'], text: string): Departure => ({
      side,
      ply,
      by,
      text,
      ...entry.place,
    });
    if (played === undefined) return leaving('nobody', `The game has not left your ${name}.`);
    const move = makeNumberedLine(position, [played]);
    if (expected.length === 0) return leaving('end-of-line', `Your ${name} ends before ${move}.`);
    const named = expected.slice(0, MOST_NAMED_MOVES).map((each) => makeNumberedLine(position, [each]));
    if (expected.length > named.length) named.push(`${expected.length - named.length} more`);
    const left = `${sideName(position.turn)} left your ${name} with ${move}.`;
    return position.turn === side
      ? leaving('player', `${left} You had prepared ${listOf(named, 'or')}.`)
      : leaving('opponent', `${left} You had prepared for ${listOf(named)}.`);
  }

  private *add(game: Game, uri: string, offset: number): Steps<void> {
    const { start, mainLine } = game;
    const pending: (MoveNode | undefined)[] = [undefined];
    for (let count = 1; start && mainLine.moves.length > 0 && pending.length > 0; count++) {
      const node = pending.pop();
      const position = node?.after ?? start;
      const isOwnTurn = position.turn === this.side;
      const next = continuations(game, node).filter(
        (each) => each.move !== NULL_MOVE && (!isOwnTurn || isAnswer(each)),
      );
      const place = { uri, offset: offset + (node?.start ?? mainLine.start) };
      const entry = this.entries.get(position.key) ?? { place, moves: [], answers: [] };
      this.entries.set(position.key, entry);
      if (entry.moves.length === 0 && next.length > 0) entry.place = place;
      for (const { move } of next) if (!entry.moves.includes(move)) entry.moves.push(move);
      const [choice] = next;
      if (isOwnTurn && choice && isNewAnswer(entry.answers, choice)) {
        const { move } = choice;
        const written = makeNumberedLine(position, [move], game.letters);
        entry.answers.push({ uri, start: offset + choice.start, end: offset + choice.end, move, written });
      }
      for (const each of next.toReversed()) pending.push(each);
      if (count % STEP_SIZE === 0) yield;
    }
  }
}

/** A line that repeats a position and then plays on has not changed its mind. */
function isNewAnswer(answers: readonly Answer[], choice: MoveNode): boolean {
  if (answers.length === 0) return true;
  if (answers.some(({ move }) => move === choice.move)) return false;
  const { key } = choice.before;
  return !pathTo(choice).some((node) => node !== choice && node.before.key === key);
}
