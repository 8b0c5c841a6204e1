import { type FenOptions, makeFen, parseFen } from './fen';

const MAX_REPAIRS = 4;

/** A rank with too many or too few squares, with each of its runs of empty squares changed to make eight. */
function rankRepairs(rank: string): string[] {
  const excess = [...rank].reduce((squares, char) => squares + (Number(char) || 1), 0) - 8;
  if (excess === 0) return [];
  const resized = [...rank.matchAll(/\d/g)]
    .filter(([digit]) => Number(digit) >= excess)
    .map(({ 0: digit, index }) => rank.slice(0, index) + (Number(digit) - excess || '') + rank.slice(index + 1));
  const padded = excess < 0 ? [/\d$/.test(rank) ? [] : rank + -excess, /^\d/.test(rank) ? [] : -excess + rank] : [];
  return [...resized, ...padded.flat()];
}

function boardRepairs(board: string): string[] {
  const ranks = board.split('/');
  return ranks.flatMap((rank, index) => rankRepairs(rank).map((repaired) => ranks.with(index, repaired).join('/')));
}

/** The fields without the castling rights and the en passant square that the board rules out. Absent if no FEN. */
function withoutImpossible(fields: readonly string[], options?: FenOptions): string | undefined {
  const read = parseFen(fields.join(' '), options);
  if ('error' in read) return undefined;
  const asRead = makeFen(read.position).split(' ');
  const isDropped = (index: number, what: string): boolean =>
    index < fields.length && read.warnings.some((warning) => warning.startsWith(`The ${what}`));
  const castling = isDropped(2, 'castling') ? fields.with(2, asRead[2] ?? '-') : fields;
  return (isDropped(3, 'en passant') ? castling.with(3, '-') : castling).join(' ');
}

/** The valid FENs that one slip would turn into this faulty or doubtful one. All other fields stay as written. */
export function repairFen(fen: string, options?: FenOptions): string[] {
  const fields = fen.trim().split(/\s+/);
  const tidied = withoutImpossible(fields, options);
  if (tidied) return tidied === fields.join(' ') ? [] : [tidied];
  const [board = '', , castling = ''] = fields;
  const values = [boardRepairs(board), ['w', 'b'], [castling.replace(/[^KQkq]/g, '') || '-'], ['-'], ['0'], ['1']];
  const repairs = fields.flatMap((_, index) =>
    (values[index] ?? []).flatMap((value) => withoutImpossible(fields.with(index, value), options) ?? []),
  );
  return [...new Set(repairs)].slice(0, MAX_REPAIRS);
}
