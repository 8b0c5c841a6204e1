// Writes merged games as PGN: one game for each position that they start from.

import type { Whose } from '../../analysis/players';
import { judgesMove } from '../../analysis/verdict';
import { type Color, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { makeComment } from '../../pgn/convert/comment';
import { fillRows, GLUE } from '../../pgn/edit/wrap';
import { MAX_GAME_LENGTH } from '../../pgn/game';
import { makeTags } from '../../pgn/lex/tag';
import { startTags } from '../../pgn/read/header';
import { sumOf } from '../../text/aggregate';
import { finish } from '../../text/steps';
import { counted } from '../../text/words';
import { type GameHeader, TREE_TAG } from '../header';
import { describeTally } from '../tally';
import { growTree, MOST_MOVES, type Tree, type TreeNode } from './grow';
import type { MergeOptions, Root } from './lines';

export interface Merged {
  readonly text: string;
  readonly games: number;
  readonly moves: number;
  /** A tree is longer than the longest game that Plyline reads. */
  readonly isTooLong: boolean;
}

/** Among more games than this, their names would be most of the text. */
const MOST_NAMED_GAMES = 20_000;
const MOST_NAMED_ORDERS = 3;

function describeGame({ white, black, date, result }: GameHeader): string {
  const players = (white || black) && `${white || '?'} - ${black || '?'}`;
  return [players, date.slice(0, 4), result === '*' ? '' : result].filter(Boolean).join(', ');
}

class TreeWriter {
  private readonly words: string[] = [];
  private isAfterMove = false;

  constructor(
    private readonly root: Root,
    private readonly tree: Tree,
    private readonly side: Color,
  ) {}

  movetext(): string {
    const { top } = this.tree;
    this.comment(`${describeTally(this.side, top.tally)}. Results are for ${sideName(this.side)}.`);
    for (const words of this.root.comments) this.comment(words);
    this.line(top.next, true);
    return `${this.words.join(' ')} *`;
  }

  /** The alternatives to a variation's first move stand beside that variation, and not in it. */
  private line(first: TreeNode | undefined, isMain: boolean): void {
    for (let node = first; node; node = node.next) {
      this.move(node);
      if (node === first && !isMain) continue;
      for (let other = node.sibling; other; other = other.sibling) {
        const { words } = this;
        const opening = words.length;
        this.isAfterMove = false;
        this.line(other, false);
        words[opening] = `(${words[opening]}`;
        words[words.length - 1] += ')';
        this.isAfterMove = false;
      }
    }
  }

  private move(node: TreeNode): void {
    const { notes, parent, tally, header } = node;
    if (notes) for (const words of new Set(notes.flatMap(({ before }) => before))) this.comment(words);
    this.words.push(this.numbered(node, this.isAfterMove, GLUE));
    this.isAfterMove = true;
    if (notes) {
      const nags = [...new Set(notes.flatMap(({ nags }) => nags))];
      // One author's ! beside another's ? would read as !?.
      for (const nag of nags) if (!judgesMove(nag) || nag === nags.find(judgesMove)) this.words.push(`$${nag}`);
    }
    const isCounted = tally.games > 0 && (node.sibling || tally.games !== parent?.tally.games);
    const game = isCounted && header && this.tree.top.tally.games <= MOST_NAMED_GAMES && describeGame(header);
    if (isCounted) this.comment(game ? `1 game: ${game}` : describeTally(this.side, tally));
    const orders = this.tree.transpositions.get(node);
    if (orders) this.comment(this.describeOrders(node, orders));
    if (notes) for (const words of new Set(notes.flatMap(({ after }) => after))) this.comment(words);
  }

  private comment(words: string): void {
    this.words.push(makeComment(words));
    this.isAfterMove = false;
  }

  private numbered({ ply, san }: TreeNode, isAfterMove: boolean, gap: string): string {
    const { turn, fullmoves } = this.root.start;
    const half = ply - (turn === 'white' ? 1 : 0);
    if (half % 2 === 1 && isAfterMove) return san;
    return `${fullmoves + (half >> 1)}${half % 2 === 0 ? '.' : '...'}${gap}${san}`;
  }

  /** The most played order points to the others, and each of those to it. */
  private describeOrders(node: TreeNode, orders: readonly TreeNode[]): string {
    const describe = (end: TreeNode): string => {
      const moves: string[] = [];
      for (let at = end; at.parent; at = at.parent) moves.push(this.numbered(at, at.ply > 1, ' '));
      return moves.reverse().join(' ') + (end.tally.games > 0 ? ` (${counted(end.tally.games, 'game')})` : '');
    };
    const [main = node] = orders;
    if (node !== main) return `Transposes to ${describe(main)}.`;
    const more = orders.length - 1 - MOST_NAMED_ORDERS;
    const named = orders.slice(1, 1 + MOST_NAMED_ORDERS).map(describe);
    return `Also reached by ${named.join('; ')}${more > 0 ? `; and ${more} more` : ''}.`;
  }
}

function treeTags(start: Position, games: number, { player, side }: Whose): string {
  const nameOf = (color: Color): string => (color === side && player) || '?';
  return makeTags({
    Event: player ? `Games of ${player}${side ? ` as ${sideName(side)}` : ''}` : 'Merged games',
    ...{ Site: '?', Date: '????.??.??', Round: '?', White: nameOf('white'), Black: nameOf('black'), Result: '*' },
    [TREE_TAG]: `${games}`,
    ...startTags(start),
  });
}

/** Absent if the trees would have more than `MOST_MOVES` moves. A player's tree has only the moves that were played. */
export function writeTrees(
  roots: readonly Root[],
  whose: Whose,
  options: MergeOptions,
  onProgress?: (share: number) => void,
): Merged | undefined {
  const { minGames = whose.player === undefined ? 0 : 1 } = options;
  const merged = { text: '', games: 0, moves: 0, isTooLong: false };
  const total = sumOf(roots, ({ lines }) => lines.length);
  let done = 0;
  const onLines = (count: number): void => {
    done += count;
    onProgress?.(done / total);
  };
  for (const root of roots) {
    const tree = growTree(root, minGames, MOST_MOVES - merged.moves, onLines);
    if (!tree) return undefined;
    merged.games += tree.top.tally.games;
    if (tree.moves === 0) continue;
    const movetext = new TreeWriter(root, tree, whose.side ?? 'white').movetext();
    const text = `${treeTags(root.start, tree.top.tally.games, whose)}\n${finish(fillRows(movetext))}\n\n`;
    merged.text += text;
    merged.moves += tree.moves;
    merged.isTooLong ||= text.length > MAX_GAME_LENGTH;
  }
  return merged;
}
