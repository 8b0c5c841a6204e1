import { findPosition, REACH } from '../chess/find-position';
import { currentPosition } from '../chess/history';
import type { Position } from '../chess/position';
import { chessFences, fenceForm } from '../language/embedded';
import { readFields } from '../language/figures/fields';
import type { Game, ReadOptions } from '../pgn/game';
import { parseGame } from '../pgn/read/parse';
import { splitGames } from '../pgn/read/split';
import { allLines, findTag } from '../pgn/tree';
import type { Range } from '../text/edit';
import { shifted } from '../text/edit';

/** By `Position.key`, the stretches of text that stand for the position. */
export type Mentions = Map<string, Range[]>;

const BOARD_OR_START = /(?:\/[1-8pnbrqk]{1,8}){7}|\bposition startpos\b/gi;

/** What stands for a game's start: its FEN, or else the first line of its text. */
export function startRange({ tags, text }: Game): Range {
  const { index = 0, 0: line = '' } = /\S.*/.exec(text) ?? {};
  return findTag(tags, 'FEN')?.valueRange ?? { start: index, end: index + line.length };
}

/** The positions of a Markdown text: each FEN, and each line's first visit to a position in the games of its fences. */
export function mentionsIn(markdown: string, options: ReadOptions): Mentions {
  const mentions: Mentions = new Map();
  const add = ({ key }: Position, { start, end }: Range, offset: number): void => {
    const ranges = mentions.get(key) ?? [];
    ranges.push(shifted({ start, end }, offset));
    mentions.set(key, ranges);
  };
  const addMoves = (game: Game, offset: number): void => {
    for (const { moves } of allLines(game)) {
      const firstVisits = new Map(moves.toReversed().map((node) => [node.after.key, node]));
      for (const node of firstVisits.values()) add(node.after, node, offset);
    }
  };
  for (const { language, start, end } of chessFences(markdown)) {
    const text = markdown.slice(start, end);
    const form = fenceForm(language, text);
    const fields = form === 'fields' ? readFields(text, options) : undefined;
    if (fields && 'movetext' in fields && fields.movetext)
      addMoves(fields.movetext.game, start + fields.movetext.offset);
    for (const game of form === 'games' ? splitGames(text) : []) {
      addMoves(parseGame(text.slice(game.start, game.end), options), start + game.start);
    }
  }
  for (const { 0: line, index: lineStart } of markdown.matchAll(/.+/g)) {
    for (const { 0: match, index } of line.matchAll(BOARD_OR_START)) {
      const from = Math.max(0, index - REACH);
      const found = findPosition(line.slice(from, index + REACH), index + match.length - 1 - from, { touching: true });
      if (found && !('error' in found)) add(currentPosition(found), found.range, lineStart + from);
    }
  }
  for (const ranges of mentions.values()) ranges.sort((one, other) => one.start - other.start);
  return mentions;
}
