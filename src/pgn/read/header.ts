import { parseEpd } from '../../chess/fen/epd';
import { makeFen, parseFen, START_FEN } from '../../chess/fen/fen';
import { repairFen } from '../../chess/fen/repair';
import { Position } from '../../chess/position';
import { excerpt } from '../../text/words';
import type { Game, Tag } from '../game';
import { makeTag, readTag } from '../lex/tag';
import { findTag } from '../tree';
import type { Problems } from './problems';

/** Matched against the name in lower case, without spaces or punctuation. */
const STANDARD = /^(standard|normal|regular|classic(al)?|orthodox|(from|custom)?position|odds|thematic|none|)$/;
const CHESS960 = /^(960|9lx|fische?r+andom(960)?|fischer|d?frc|freestyle|wildfr|double960|doublefischerr?andom)$/;

/** The tags whose value decides how a game is read or listed. Others, such as Annotator, do get repeated. */
const SINGLE_TAGS = ['FEN', 'Variant', 'Result', 'White', 'Black'];

export function addTag(tags: Tag[], text: string, start: number, end: number, problems: Problems): void {
  const tag = readTag(text, start, end);
  if (tag.fault) {
    const repaired = tag.name ? [makeTag(tag.name, tag.value)] : [];
    const message = `This tag lacks its ${tag.fault}. It was read as ${excerpt(makeTag(tag.name, tag.value))}.`;
    problems.add('warning', 'malformed-tag', tag, message, repaired);
  }
  if (tag.name) tags.push(tag);
}

export function checkDuplicateTags(tags: readonly Tag[], problems: Problems): void {
  const events = tags.filter(({ name }) => name === 'Event');
  if (events[1]) {
    const message = `${events.length} Event tags come with no moves or result between them, so they count as one game. Put * after each game's tags.`;
    problems.add('warning', 'duplicate-tag', events[1], message);
    return;
  }
  for (const name of SINGLE_TAGS) {
    const first = tags.find((tag) => tag.name === name);
    const rival = first && tags.find((tag) => tag.name === name && tag.value !== first.value);
    if (!rival) continue;
    const message = `This game already has a ${name} tag, "${excerpt(first.value)}", which is the one that counts.`;
    problems.add('warning', 'duplicate-tag', rival, message, ['']);
  }
}

/** The tags from which `readStart` gives this position. The usual start needs none. */
export function startTags(start: Position): Record<string, string | undefined> {
  const FEN = makeFen(start);
  return FEN === START_FEN ? {} : { Variant: start.isChess960 ? 'Chess960' : undefined, SetUp: '1', FEN };
}

/** The position that the tags start the game from, or the variant that keeps it from being read. */
export function readStart(tags: readonly Tag[], problems: Problems): Pick<Game, 'start' | 'unsupported'> {
  const variant = findTag(tags, 'Variant');
  const variantName = variant?.value.toLowerCase().replace(/chess|[\s\p{P}]/gu, '') ?? '';
  const chess960 = CHESS960.test(variantName);
  if (variant && !chess960 && !STANDARD.test(variantName)) {
    const message = `This game is ${excerpt(variant.value)}. Only standard chess and Chess960 are read, so it is left alone.`;
    problems.add('info', 'unsupported-variant', variant.valueRange, message);
    return { unsupported: variant.value };
  }
  const fen = findTag(tags, 'FEN');
  if (!fen || /^\s*[-?]?\s*$/.test(fen.value)) return { start: Position.start() };
  const strict = parseFen(fen.value, { chess960 });
  const read = 'error' in strict && fen.value.includes(';') ? parseEpd(fen.value, { chess960 }) : strict;
  if ('error' in read) {
    const repairs = repairFen(fen.value, { chess960 });
    problems.add('error', 'bad-fen', fen.valueRange, `The FEN is not valid. ${read.error}`, repairs);
    return {};
  }
  for (const warning of read.warnings) problems.add('warning', 'doubtful-fen', fen.valueRange, warning);
  return { start: read.position };
}
