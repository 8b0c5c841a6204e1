import { type Question, readQuestion } from '../../analysis/json/position';
import type { FenOptions } from '../../chess/fen/fen';
import { readText } from '../../node/files/input';
import type { ReadOptions } from '../../pgn/game';
import { InputError } from '../terminal/exit';

export const POSITION_HELP =
  'a FEN, an EPD line, a link that holds a FEN, startpos, moves such as "1. e4 c5", or a UCI "position ..." line';

const MAX_INPUT_LENGTH = 1_000_000;

/** The words are joined, so a FEN works without quotes. A lone `-` is standard input. */
export async function readPositionArgument(
  words: readonly string[],
  { move, ...options }: FenOptions & ReadOptions & { move?: string } = {},
): Promise<Question> {
  const text = words.join(' ');
  const parsed = readQuestion(text === '-' ? await readText('-', MAX_INPUT_LENGTH) : text, move, options);
  if ('error' in parsed) throw new InputError(parsed.error);
  for (const warning of parsed.warnings) console.error(`plyline: warning: ${warning}`);
  return parsed;
}
