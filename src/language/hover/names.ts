import { type Opening, openingAlong, openingOf } from '../../chess/openings';
import { glyphMeaning } from '../../pgn/glyphs';
import { findTag, placeAt } from '../../pgn/tree';
import { type Range, shifted } from '../../text/edit';
import { escapeMarkdown } from '../../text/escape';
import type { Steps } from '../../text/steps';
import type { Document } from '../document';
import { type PlacedGame, readGameAt } from '../document-games';
import { printableSign } from '../figures/print';
import { locateExactly } from '../locate';

/** A line of Markdown for a hover, and the text that it is about. */
export interface Name {
  readonly markdown: string;
  readonly range?: Range;
}

/** Says what the glyph at `offset` means. */
export function* nameGlyph(document: Document, offset: number): Steps<Name | undefined> {
  const found = yield* readGameAt(document, offset);
  if (!found) return undefined;
  const at = offset - found.offset;
  const { line, node } = placeAt(found.game, at);
  // A glyph such as "better is" comes before the first move of its line.
  const glyph = (node ?? line.moves[0])?.glyphs.find(({ start, end }) => start <= at && at <= end);
  if (!glyph) return undefined;
  const [sign, nag] = [printableSign(glyph.nag), `$${glyph.nag}`];
  const meaning = glyphMeaning(glyph.nag) ?? 'This glyph has no standard meaning';
  const markdown = `**${escapeMarkdown(sign ?? nag)}** ${escapeMarkdown(sign ? `${meaning} (${nag})` : meaning)}`;
  return { markdown, range: shifted(glyph, found.offset) };
}

/** Names the opening at a move, at a FEN, and at a game's ECO tag. */
export function* nameOpening(document: Document, offset: number): Steps<Name | undefined> {
  const found = yield* readGameAt(document, offset);
  yield;
  const opening = (found && openingAtTag(found, offset)) ?? openingAtPosition(document, offset);
  // The first look loads the table of names, which is enough for one turn.
  yield;
  return opening && { markdown: `**${opening.eco}** ${escapeMarkdown(opening.name)}` };
}

function openingAtTag({ game, offset: base }: PlacedGame, offset: number): Opening | undefined {
  const tag = findTag(game.tags, 'ECO');
  if (!game.start || !tag || offset < base + tag.start || offset > base + tag.end) return undefined;
  return openingAlong(game.start, game.mainLine.moves);
}

function openingAtPosition(document: Document, offset: number): Opening | undefined {
  const found = locateExactly(document, offset);
  return found && !('error' in found) ? openingOf(found.start, found.moves) : undefined;
}
