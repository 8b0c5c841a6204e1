// Merges two edits of one game, by its moves. Where they conflict, both stay, with a comment that says so.

import { applyEdits } from '../../text/edit';
import { insertFirst } from '../edit/splice';
import type { Game } from '../game';
import { parseGame } from '../read/parse';
import { splitGames } from '../read/split';
import { errorsOf, hasErrors } from '../tree';
import { contentOf, type MergeOptions, mergeNotes, type NoteContext, pickPiece, saysMore } from './notes';
import { type Branch, cutGame, type GamePieces, newBranch, type Piece } from './pieces';
import { printGame } from './print';
import { align, bothChanged, mapVersions, pick, type Row, type Versions } from './three-way';
import { mergeWords } from './words';

export interface MergedGame {
  readonly text: string;
  readonly hasConflict?: boolean;
  /** What the user should know, though it needs no decision. */
  readonly notice?: string;
}

export interface GameOptions extends MergeOptions {
  readonly lineBreak: string;
  readonly read: (text: string) => Game;
}

export const CONFLICT_NOTE = /\{(Merge conflict: [^{}]*)\}/g;

const conflictNote = (cause: string): string => `{Merge conflict: ${cause.replaceAll('{', '(').replaceAll('}', ')')}.}`;

export const withConflictNote = (game: Game, cause: string): string =>
  applyEdits(game.text, [insertFirst(game, conflictNote(cause))]);

const keyOf = ({ key }: Branch): string => key;
const notesOf = ({ introduction, notes }: Branch): Piece[] => [...introduction, ...notes];

/** Whether a move, glyph or comment of `edited` is not in `old`. */
function addsTo(edited: Branch, old: Branch): boolean {
  const pending: [Branch, Branch | undefined][] = [[edited, old]];
  for (const [one, other] of pending) {
    if (!other || saysMore(notesOf(one), notesOf(other))) return true;
    for (const child of one.children) pending.push([child, other.children.find(({ key }) => key === child.key)]);
  }
  return false;
}

class TreeMerge {
  hasConflict = false;
  /** A list and not a recursion, as a line may be very long. */
  private readonly pending: [Row<Branch>, Branch][] = [];

  constructor(private readonly options: MergeOptions) {}

  merge(games: Versions<GamePieces>): GamePieces {
    const root = newBranch('');
    const part = (name: 'head' | 'tail'): Piece[] =>
      mergeNotes(
        mapVersions(games, (game) => game[name]),
        this.contextOf(root),
      );
    const [head, tail] = [part('head'), part('tail')];
    this.pending.push([mapVersions(games, (game) => game.root), root]);
    for (const [row, merged] of this.pending) this.fill(row, merged);
    return { head, gap: pick(games, ({ gap }) => gap).gap, root, tail };
  }

  private contextOf(branch: Branch): NoteContext {
    return { keepsApart: this.options.keepsApart, conflict: (cause) => this.conflict(branch, cause) };
  }

  private conflict(branch: Branch, cause: string): void {
    this.hasConflict = true;
    const text = conflictNote(cause);
    // The result stands both in a tag and after the moves.
    if (branch.notes.at(-1)?.text !== text) branch.notes.push({ kind: 'comment', text, gap: ' ', follows: 'move' });
  }

  /** For a branch that both sides have. */
  private fill(row: Row<Branch>, merged: Branch): void {
    const { base, ours, theirs } = row;
    const each = <T>(part: (branch: Branch) => T): Row<T> =>
      mapVersions({ base, ours, theirs }, (branch) => branch && part(branch));
    const lists = <T>(part: (branch: Branch) => T[]): Versions<T[]> =>
      mapVersions({ base, ours, theirs }, (branch) => (branch ? part(branch) : []));
    const context = this.contextOf(merged);
    const [introduction = [], notes = []] = (['introduction', 'notes'] as const).map((name) =>
      mergeNotes(
        lists((branch) => branch[name]),
        context,
      ),
    );
    Object.assign(merged, { introduction, notes: [...notes, ...merged.notes], host: pick(row, (b) => b.host).host });
    for (const name of ['open', 'close'] as const) {
      const brackets = each((branch) => branch[name]) as Row<Piece>;
      if (pick(brackets)) merged[name] = pickPiece(brackets);
    }
    if (ours?.move) {
      const moves = each(({ move }) => move) as Row<NonNullable<Branch['move']>>;
      const { number } = pick(moves, (move) => move.number);
      // A side that does without the number after a comment is left to do so.
      const doesWithout = [moves.ours, moves.theirs].some((move) => !move?.number && !move?.spareNumber);
      const spareNumber = doesWithout ? '' : moves.ours?.spareNumber || moves.theirs?.spareNumber || '';
      merged.move = { ...pickPiece(moves), number, spareNumber };
    }
    merged.children = this.children(lists(({ children }) => children));
  }

  private children(lists: Versions<Branch[]>): Branch[] {
    const { base, ours, theirs } = mapVersions(lists, (list) => (list.length === 1 ? list[0] : undefined));
    // Most moves have one reply, which is the same in all three.
    if (base && base.key === ours?.key && base.key === theirs?.key)
      return [this.survivor({ base, ours, theirs }) as Branch];
    const rows = align(lists, {
      edited: (pairs) => pairs.byKey(keyOf),
      added: this.options.keepsApart ? undefined : (pairs) => pairs.byKey(keyOf),
    });
    const firsts = mapVersions(lists, ([first]) => rows.find((row) => first && Object.values(row).includes(first)));
    const survivors = new Map(rows.map((row) => [row, this.survivor(row)]));
    const others = [...survivors.values()].filter((branch) => branch !== undefined);
    if (others.length === 0) return [];
    const leaders = [pick(firsts), firsts.ours, firsts.theirs].filter((row) => row !== undefined);
    let main = leaders.map((row) => survivors.get(row)).find((branch) => branch !== undefined);
    if (!main) {
      // An alternative must not become the line by the other side's deleting what it was an alternative to.
      main = pick(leaders[0] as Row<Branch>);
      this.conflict(main, 'one side deleted this move, and the other gave it an alternative');
    } else if (lists.base.length > 0 && bothChanged(firsts, (row) => row)) {
      this.conflict(main, 'the two sides made different moves the main one here');
    }
    return [main, ...others.filter((branch) => branch !== main)];
  }

  private survivor(row: Row<Branch>): Branch | undefined {
    const branch = pick(row);
    if (row.ours && row.theirs) {
      const merged = newBranch(branch.key);
      this.pending.push([row, merged]);
      return merged;
    }
    if (row.base && !addsTo(branch, row.base)) return undefined;
    if (row.base) this.conflict(branch, 'one side deleted this line, and the other added to it');
    return branch;
  }
}

/** Whether every tag, move, glyph and sentence of `part` is in `whole`, at the same position. */
export function holdsAllOf(whole: GamePieces, part: GamePieces): boolean {
  const places = new Map<string, number>();
  const [held, wanted] = [whole, part].map(({ head, root, tail }) => {
    const contents = [...head, ...tail].flatMap(contentOf).map((content) => `0 ${content}`);
    const pending: [Branch, number][] = [[root, 0]];
    for (const [branch, before] of pending) {
      const step = `${before} ${Number.parseInt(branch.key, 10)}`;
      const place = branch === root ? 0 : (places.get(step) ?? places.size + 1);
      if (branch !== root) places.set(step, place);
      contents.push(`${place}`);
      // What introduces a variation reads as a comment on the move before, once that variation is the line.
      for (const content of branch.introduction.flatMap(contentOf)) contents.push(`${before} ${content}`);
      for (const content of branch.notes.flatMap(contentOf)) contents.push(`${place} ${content}`);
      for (const child of branch.children) pending.push([child, place]);
    }
    return new Set(contents);
  });
  return [...(wanted ?? [])].every((content) => held?.has(content));
}

function mergeByMoves(games: Versions<Game>, options: GameOptions): MergedGame | undefined {
  const { base, ours, theirs } = games;
  if (!ours.start || ours.start.key !== theirs.start?.key || hasErrors(ours) || hasErrors(theirs)) return undefined;
  const { letters } = pick(games, (game) => game.letters);
  const merge = new TreeMerge(options);
  const versions = { ...games, base: base.start?.key === ours.start.key ? base : parseGame('') };
  const merged = merge.merge(mapVersions(versions, (game) => cutGame(game, letters)));
  const text = printGame(merged, options.lineBreak);
  // It is read back, since a file can be stranger than any test.
  const game = parseGame(text, { letters });
  const isSound = !hasErrors(game) && splitGames(text).length === 1 && holdsAllOf(cutGame(game), merged);
  return isSound ? { text, hasConflict: merge.hasConflict } : undefined;
}

/** The texts have no space at either end. `base` is empty for a game that both sides added. */
export function mergeGame(texts: Versions<string>, options: GameOptions): MergedGame {
  if (!bothChanged(texts, (text) => text)) return { text: pick(texts) };
  const games = mapVersions(texts, options.read);
  const byMoves = mergeByMoves(games, options);
  if (byMoves) return byMoves;
  const text = mergeWords(texts);

  const tolerated = Math.max(errorsOf(games.ours).length, errorsOf(games.theirs).length);
  if (text !== undefined && errorsOf(options.read(text)).length <= tolerated) return { text };
  const cause = 'both sides changed this game, and it could not be merged by moves, so it is here twice';
  const both = [texts.ours, withConflictNote(games.theirs, cause)];
  return { text: both.join(options.lineBreak.repeat(2)), hasConflict: true };
}
