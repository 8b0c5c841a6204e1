// Reads a time control, in the standard's seconds or as organisers and players write it.

import type { Game } from '../../pgn/game';
import { knownTag } from '../../pgn/tree';

/** Of the first period, in seconds. A delay counts as an increment. */
export interface TimeControl {
  readonly base: number;
  readonly increment: number;
}

export const DAY = 86_400;

const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
const UNITS: readonly (readonly [name: RegExp, seconds: number])[] = [
  [/^(?:d|days?|tage?n?|jours?)$/, DAY],
  [/^(?:h|hrs?|hours?|std|stunden?|heures?|horas?)$/, 3600],
  [/^(?:m|mn|min\p{L}*|мин\p{L}*|['′’])$/u, 60],
  [/^(?:s|se[ckg]\p{L}*|сек\p{L}*|''|["″”])$/u, 1],
];
const AMOUNT = new RegExp(String.raw`${NUMBER}[ -]?(\p{L}+|''|['′’"″”])?`, 'gu');
/** `40/5400`, but not the `/40` of `90/40` or `90 min/40`, which `PER_MOVES` takes. */
const MOVES_FIRST = /^(\d+) ?\/ ?(?=(\d+))/;
const PER_MOVES =
  /(?:(?<!\b(?:g|game|sd|d|inc) ?)\/|\bfor\b(?: the)?(?: first)?) ?\d+(?! ?(?:\d|m(?:in|\b)|h|s))|\b(?:move|zug|coup) \d+|\d+ ?(?:moves|züge|coups|jugadas)/g;
const INCREMENT = new RegExp(String.raw`(?:[+|]|\bd(?:elay)?|(?<=\d)d|\binc(?:rement)?) ?[/:]? ?${NUMBER}`, 'g');
const CLOCK_FACE = /^(\d+):([0-5]\d):([0-5]\d)(?![\d/])/;

/** Servers and match programs keep to the standard. A broadcast or a study has what somebody typed. */
const SERVER =
  /lichess\.org(?!\/(?:study|broadcast))|chess\.com(?!\/events)|freechess|\bfics\b|\bicc\b|playchess|chess24|stockfishchess/i;
const USUAL_BULLET = [15, 30, 60, 120];
const MOST_MINUTES = 150;
/** No increment is larger. */
export const LARGEST_INCREMENT = 60;

const numberIn = (text = '0'): number => Number(text.replace(',', '.'));

/** For a number with no unit, in a game with no clocks. */
function looksLikeMinutes(game: Game, { base, increment }: TimeControl): boolean {
  const site = knownTag(game, 'Site');
  const isMatch = knownTag(game, 'GameDuration') || /program/i.test(knownTag(game, 'WhiteType') ?? '');
  if (SERVER.test(site ?? '') || isMatch || /bullet/i.test(knownTag(game, 'Event') ?? '')) return false;
  if (base > MOST_MINUTES || !Number.isInteger(base + increment)) return false;
  if (increment === 0) return site !== undefined || !USUAL_BULLET.includes(base);
  // Nobody plays a game of 15 seconds with an increment of 10.
  return base <= (increment === 1 ? 5 : increment < 15 ? 119 : MOST_MINUTES);
}

/** The first period of `180+2`, `40/5400:1800`, `90+30`, `G/90;d5` or `15 min + 5 sec`. `clock` is an early reading. */
export function timeControlOf(game: Game, clock: number | undefined): TimeControl | undefined {
  const written = knownTag(game, 'TimeControl')?.toLowerCase() ?? '';
  const text = written
    .replace(CLOCK_FACE, (_, hours, minutes, seconds) => `${3600 * hours + 60 * minutes + 1 * seconds} s`)
    .replace(MOVES_FIRST, (whole, first, second) => (second === '40' && Number(first) > 40 ? whole : ''))
    .replace(PER_MOVES, ' ');
  const amounts = Array.from(text.matchAll(AMOUNT), ({ 0: whole, 1: number, 2: name = '', index }) => {
    // In `G/90d5` the letter starts a delay.
    const unit =
      name === 'd' && /\d/.test(text.charAt(index + whole.length))
        ? undefined
        : UNITS.find(([each]) => each.test(name))?.[1];
    return { value: numberIn(number), unit, start: index, end: index + whole.length };
  });
  const [first, second, ...rest] = amounts;
  if (!first) return undefined;
  const added = Array.from(text.matchAll(INCREMENT), ({ 0: whole, index }) => index + whole.length);
  const increment = [second, ...rest].findLast(
    (each) =>
      each &&
      each.value <= LARGEST_INCREMENT &&
      (each.unit ? each.unit === 1 : added.some((end) => each.start < end && end <= each.end)),
  );
  const control = { base: first.value, increment: increment?.value ?? 0 };
  if (first.unit) {
    const hasMinutes = first.unit === 3600 && second && second.start <= first.end + 1 && second.unit !== 1;
    return { ...control, base: first.value * first.unit + (hasMinutes ? 60 * second.value : 0) };
  }
  // In seconds, an early clock shows no more than the base and an increment or two.
  const isMinutes =
    /^g|\bsd\b/.test(text) ||
    (clock === undefined
      ? looksLikeMinutes(game, control)
      : clock > Math.max(8 * control.base, control.base + 2 * control.increment));
  return isMinutes ? { ...control, base: 60 * control.base } : control;
}
