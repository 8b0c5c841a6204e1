import { makeScore } from '../../src/chess/score';
import type { Ending, PlayedGame } from './referee';

const LINE_LENGTH = 79;

export const resultOf = ({ winner }: Ending): string => (winner ? (winner === 'white' ? '1-0' : '0-1') : '1/2-1/2');

/** Each move's comment is `{score/depth seconds}` from the mover's side, as other match runners write it. */
export function makePgn(game: PlayedGame, tags: Record<string, string>): string {
  const [, turn, , , , firstMove] = game.fen.split(' ');
  const firstPly = 2 * Number(firstMove) + (turn === 'b' ? 1 : 0);
  const words = game.moves.flatMap(({ san, score, depth, elapsedMs }, index) => {
    const ply = firstPly + index;
    const evaluation = score ? `${makeScore(score)}/${depth ?? 0} ` : '';
    return [`${ply >> 1}${ply % 2 ? '...' : '.'} ${san}`, `{${evaluation}${(elapsedMs / 1000).toFixed(3)}s}`];
  });
  // Some readers take only one comment after a move.
  const opening = words.pop()?.replace(/}$/, ', ') ?? '{';
  words.push(`${opening}${game.reason.replace(/[{}]/g, '')}}`, resultOf(game));

  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last && last.length + word.length < LINE_LENGTH) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  const header = Object.entries({ ...tags, Result: resultOf(game), SetUp: '1', FEN: game.fen });
  return [...header.map(([name, value]) => `[${name} ${JSON.stringify(value)}]`), '', ...lines, '', ''].join('\n');
}
