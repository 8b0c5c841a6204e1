/** Gives a whole number below `count`. */
export type Pick = (count: number) => number;

/** Miscopies the move at `at`, or gives nothing where this slip can't be made there. */
export type Slip = (moves: readonly string[], at: number, pick: Pick) => string[] | undefined;

const TARGET_FILE = /[a-h](?=[1-8](?:=.)?[+#]?$)/;
const TARGET_RANK = /[1-8](?=(?:=.)?[+#]?$)/;
const FILES = 'abcdefgh';
const RANKS = '12345678';

const oneOf = (choices: string, pick: Pick): string => choices.charAt(pick(choices.length));

const neighbour = (names: string, name: string, pick: Pick): string =>
  oneOf(names.charAt(names.indexOf(name) - 1) + names.charAt(names.indexOf(name) + 1), pick);

const rewrite =
  (change: (san: string, pick: Pick) => string): Slip =>
  (moves, at, pick) => {
    const san = moves[at] ?? '';
    const changed = change(san, pick);
    return changed === san ? undefined : moves.with(at, changed);
  };

/** What goes wrong on scoresheets and in typing them up. Capture and check marks stay as the true move had them. */
export const SLIPS: Readonly<Record<string, Slip>> = {
  'file off by one': rewrite((san, pick) => san.replace(TARGET_FILE, (file) => neighbour(FILES, file, pick))),
  'rank off by one': rewrite((san, pick) => san.replace(TARGET_RANK, (rank) => neighbour(RANKS, rank, pick))),
  'rank counted from the far side': rewrite((san) => san.replace(TARGET_RANK, (rank) => `${9 - Number(rank)}`)),
  'any other file or rank': rewrite((san, pick) =>
    pick(2) ? san.replace(TARGET_FILE, oneOf(FILES, pick)) : san.replace(TARGET_RANK, oneOf(RANKS, pick)),
  ),
  'wrong or missing piece letter': rewrite((san, pick) =>
    san.replace(/^[KQRBN](?=x?[a-h][1-8])/, oneOf('KQRBN ', pick).trim()),
  ),
  'which rook or knight left out': rewrite((san) => san.replace(/^([QRN])[a-h1-8](?=x?[a-h][1-8])/, '$1')),
  'two moves of one side swapped': (moves, at) => {
    const [first, second] = [moves[at], moves[at + 2]];
    return first && second && first !== second ? moves.with(at, second).with(at + 2, first) : undefined;
  },
  'one move skipped': (moves, at) => moves.toSpliced(at, 1),
  'a pair of moves skipped': (moves, at) => moves.toSpliced(at, 2),
};
