import * as vscode from 'vscode';
import { type Opening, openingOf } from '../../chess/openings';
import { inBackground } from '../../language/document';
import type { PlacedGame } from '../../language/document-games';
import { gameAtOffset, readAhead, readGameAt } from '../../language/document-games';
import { locateExactly } from '../../language/locate';
import { glyphMeaning, glyphSymbol } from '../../pgn/glyphs';
import { findTag, placeAt } from '../../pgn/tree';
import { escapeMarkdown } from '../../text/escape';
import type { Steps } from '../../text/steps';
import { documentOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';

/** Says what a glyph means. */
export const glyphHoverProvider: vscode.HoverProvider = {
  async provideHover(document, position) {
    if (!(await readAhead(documentOf(document), document.offsetAt(position)))) return undefined;
    const found = gameAtOffset(documentOf(document), document.offsetAt(position));
    if (!found) return undefined;
    const at = document.offsetAt(position) - found.offset;
    const { line, node } = placeAt(found.game, at);
    // A glyph such as "better is" comes before the first move of its line.
    const glyph = (node ?? line.moves[0])?.glyphs.find(({ start, end }) => start <= at && at <= end);
    if (!glyph) return undefined;
    const symbol = glyphSymbol(glyph.nag);
    const nag = `$${glyph.nag}`;
    const meaning = glyphMeaning(glyph.nag) ?? 'This glyph has no standard meaning';
    const text = `**${escapeMarkdown(symbol)}** ${escapeMarkdown(symbol === nag ? meaning : `${meaning} (${nag})`)}`;
    return new vscode.Hover(new vscode.MarkdownString(text), toEditorRange(document, glyph, found.offset));
  },
};

/** Names the opening at a move, at a FEN, and at a game's ECO tag. */
export const openingHoverProvider: vscode.HoverProvider = {
  async provideHover(document, position) {
    const opening = await inBackground(document, readOpeningAt(document, document.offsetAt(position)));
    return opening && new vscode.Hover(new vscode.MarkdownString(`**${opening.eco}** ${escapeMarkdown(opening.name)}`));
  },
};

function* readOpeningAt(document: vscode.TextDocument, offset: number): Steps<Opening | undefined> {
  const found = yield* readGameAt(documentOf(document), offset);
  yield;
  const opening = openingAtTag(found, offset) ?? openingAtPosition(document, offset);
  // The first look loads the table of names, which is enough for one turn.
  yield;
  return opening;
}

function openingAtTag(found: PlacedGame | undefined, offset: number): Opening | undefined {
  const tag = found && findTag(found.game.tags, 'ECO');
  if (!found?.game.start || !tag || offset < found.offset + tag.start || offset > found.offset + tag.end)
    return undefined;
  return openingOf(
    found.game.start,
    found.game.mainLine.moves.map(({ move }) => move),
  );
}

function openingAtPosition(document: vscode.TextDocument, offset: number): Opening | undefined {
  const found = locateExactly(documentOf(document), offset);
  return found && !('error' in found) ? openingOf(found.start, found.moves) : undefined;
}
