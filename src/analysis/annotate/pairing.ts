// Tells which move of a game each listed move has become. Nothing is guessed: a move that is in doubt stays unpaired.

import { makeEval } from '../../pgn/commands';
import { groupBy } from '../../text/aggregate';
import { evaluationsOf, findEvaluation, findNote } from './additions';
import type { Entry } from './entries';
import type { Listed, Mark } from './mark';
import { hashOfKeys, writtenKey } from './move-keys';

/** An entry for each place in the mark's list. */
export type Pairing = (Entry | undefined)[];

/** So many different scores, each on its listed move, prove a run of moves whose earlier moves have changed. */
const PROOF = 3;
/** These limits keep the work linear in a game that repeats itself. */
const [PROOF_MOVES, MOST_RIVALS, MOST_SEARCHED] = [16, 8, 400];

/** Where the mark lists the main line alone, and that still starts with the same moves. */
export function pairUnchanged(text: string, mark: Mark, entries: readonly Entry[]): Pairing | undefined {
  const { listed, letters, movesHash } = mark;
  if (listed.some(({ previous }, index) => previous !== index - 1)) return undefined;
  const line = entries.slice(0, 1);
  const keys: string[] = [];
  for (const entry of entries) {
    if (entry.previous !== line[keys.length] || line.length === listed.length) continue;
    line.push(entry);
    keys.push(entry.key ?? writtenKey(text, entry, letters));
  }
  return hashOfKeys(keys) === movesHash ? line : undefined;
}

/**
 * `keys` are those of the listed moves, after an empty one for the start. `inPlace` has only the pairs whose earlier
 * moves are unchanged too.
 */
export function pairEdited(
  text: string,
  mark: Mark,
  keys: readonly string[],
  entries: readonly Entry[],
): { pairing: Pairing; inPlace: Pairing } {
  const keyOf = (entry: Entry): string => entry.key ?? writtenKey(text, entry, mark.letters);
  const { pairing, reached } = pairByPath(text, mark.listed, keys, entries, keyOf);
  const free = new Set(entries.filter((entry) => !entry.isStart && !reached.has(entry)));
  const inPlace = [...pairing];
  const remainder = { text, listed: mark.listed, keys, keyOf, pairing, free };
  pairRuns(remainder);
  pairByWords(remainder);
  return { pairing, inPlace };
}

const holds = (text: string, entry: Entry, { evaluation, note }: Partial<Listed> = {}): boolean =>
  (evaluation ? findEvaluation(text, entry, evaluation) : note && findNote(text, entry, note)) !== undefined;

/** The same moves lead to both, whichever lines they are in now. */
function pairByPath(
  text: string,
  listed: readonly Listed[],
  keys: readonly string[],
  entries: readonly Entry[],
  keyOf: (entry: Entry) => string,
): { pairing: Pairing; reached: Map<Entry | undefined, number> } {
  // A path is known by the first listed move that it leads to.
  const paths = new Map<string, number>();
  const pathOf = [0];
  for (const [index, { previous }] of listed.entries()) {
    if (index === 0) continue;
    const step = `${pathOf[previous]} ${keys[index]}`;
    if (!paths.has(step)) paths.set(step, index);
    pathOf.push(paths.get(step) ?? index);
  }
  const reached = new Map([[entries[0], 0]]);
  for (const entry of entries) {
    const path = paths.get(`${reached.get(entry.previous)} ${keyOf(entry)}`);
    if (path !== undefined) reached.set(entry, path);
  }
  const entriesAt = groupBy(reached.keys(), (entry) => reached.get(entry));
  const pairing: Pairing = listed.map(() => undefined);
  const isContested = new Set<number>();
  for (const [path, places] of groupBy(listed.keys(), (index) => pathOf[index])) {
    const rivals = (entriesAt.get(path) ?? []) as Entry[];
    for (const [n, place] of places.entries()) {
      if (rivals.length === places.length) pairing[place] = rivals[n];
      else if (rivals.length > 0) {
        isContested.add(place);
        const holders = rivals.length > MOST_RIVALS ? [] : rivals.filter((rival) => holds(text, rival, listed[place]));
        if (holders.length <= places.length && holders.includes(rivals[n] as Entry)) pairing[place] = rivals[n];
      }
    }
  }
  // Where a variation repeats the move that it stands for, the listed line is the one that goes on to its end.
  const continued = new Set(listed.map(({ previous }) => previous));
  const leadsToEnd = new Set<number>();
  for (let index = listed.length - 1; index > 0; index--) {
    const [entry, previous] = [pairing[index], listed[index]?.previous ?? 0];
    if (!entry || (continued.has(index) && !leadsToEnd.has(index))) continue;
    leadsToEnd.add(previous);
    if (isContested.has(previous)) pairing[previous] = entry.previous;
  }
  return { pairing, reached };
}

/** A pairing to be added to, and the entries that are still `free` for it. */
interface Remainder {
  readonly text: string;
  readonly listed: readonly Listed[];
  readonly keys: readonly string[];
  readonly keyOf: (entry: Entry) => string;
  readonly pairing: Pairing;
  readonly free: Set<Entry>;
}

/** After a slip in an early move is put right, the later ones are still there, and so are their scores. */
function pairRuns({ text, listed, keys, keyOf, pairing, free }: Remainder): void {
  const followers = groupBy(free, ({ previous }) => previous);
  const listedFollowers = groupBy(listed.keys(), (index) => listed[index]?.previous);
  const byScore = groupBy(
    free,
    (entry) => keyOf(entry) + evaluationsOf(text, entry).map(({ score }) => makeEval(score))[0],
  );
  function* runFrom(first: number, from: Entry, isForward: boolean): Generator<[number, Entry]> {
    let [index, entry]: [number | undefined, Entry | undefined] = [first, from];
    while (index && entry && !pairing[index] && free.has(entry) && keyOf(entry) === keys[index]) {
      yield [index, entry];
      index = isForward ? listedFollowers.get(index)?.[0] : listed[index]?.previous;
      entry = isForward ? followers.get(entry)?.[0] : entry.previous;
    }
  }
  /** Any two engines agree on a draw and on a mate, so those tell nothing. */
  const tellingScore = ([index, entry]: [number, Entry]): number | undefined => {
    const score = listed[index]?.evaluation;
    return score && 'cp' in score && score.cp !== 0 && findEvaluation(text, entry, score) ? score.cp : undefined;
  };
  const isProven = (first: number, from: Entry): boolean => {
    const values = new Set<number>();
    let count = 0;
    for (const pair of runFrom(first, from, true)) {
      const value = tellingScore(pair);
      if (value !== undefined) values.add(value);
      if (values.size === PROOF || ++count === PROOF_MOVES) break;
    }
    return values.size === PROOF;
  };
  for (const [first, { evaluation }] of listed.entries()) {
    const rivals = (evaluation && !pairing[first] && byScore.get(keys[first] + makeEval(evaluation))) || [];
    const [from, other] = rivals.slice(0, MOST_RIVALS).filter((entry) => isProven(first, entry));
    if (!from || other) continue;
    const run = [...runFrom(first, from, true)];
    // Where the game now goes on differently, the user may have taken over before the moves part.
    if (listedFollowers.has(run.at(-1)?.[0])) run.length = run.findLastIndex(tellingScore) + 1;
    for (const [index, entry] of [...run, ...runFrom(first, from, false)]) {
      pairing[index] = entry;
      free.delete(entry);
    }
  }
}

/** Words that the mark lists only once show where their move is, even if that move has been changed. */
function pairByWords({ text, listed, keys, keyOf, pairing, free }: Remainder): void {
  const twins = groupBy(listed, ({ note }) => note?.hash);
  const commented = [...free].filter(({ comments }) => comments.length > 0).slice(0, MOST_SEARCHED);
  for (const [index, { note, evaluation }] of listed.entries()) {
    if (!note || pairing[index]) continue;
    const isUnique = twins.get(note.hash)?.length === 1;
    const [entry, other] = commented.filter((each) => {
      const hasScore = evaluation && findEvaluation(text, each, evaluation);
      const isLikely = keyOf(each) === keys[index] ? isUnique || hasScore : isUnique && (hasScore || !evaluation);
      return isLikely && free.has(each) && findNote(text, each, note);
    });
    if (!entry || other) continue;
    pairing[index] = entry;
    free.delete(entry);
  }
}
