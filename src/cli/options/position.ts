import { type PositionText, parsePositionText } from '../../chess/fen/position-text';
import { readText } from '../../node/files/input';
import { InputError } from '../terminal/exit';

export const POSITION_HELP = 'a FEN, an EPD line, a link that holds a FEN, startpos, or a UCI "position ..." line';

const MAX_INPUT_LENGTH = 1_000_000;

/** The words are joined, so a FEN works without quotes. A lone `-` is standard input. */
export async function readPositionArgument(words: readonly string[], { chess960 = false } = {}): Promise<PositionText> {
  const text = words.join(' ');
  const parsed = parsePositionText(text === '-' ? await readText('-', MAX_INPUT_LENGTH) : text, { chess960 });
  if ('error' in parsed) throw new InputError(parsed.error);
  for (const warning of parsed.warnings) console.error(`plyline: warning: ${warning}`);
  return parsed;
}
