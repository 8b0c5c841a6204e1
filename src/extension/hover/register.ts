import * as vscode from 'vscode';
import { currentPosition } from '../../chess/history';
import type { Color } from '../../chess/piece';
import { inBackground } from '../../language/document';
import { readAhead } from '../../language/document-games';
import { AnalysisCache } from '../../language/hover/analysis-cache';
import { CARD_COMMANDS, type Card, makeCard, makeErrorCard } from '../../language/hover/card';
import { nameGlyph, nameOpening } from '../../language/hover/names';
import { type Located, locateExactly } from '../../language/locate';
import { documentOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';
import { log } from '../notify';
import type { Services } from '../services';
import { warmUpAtFirstSight } from './warm-up';

export function registerHover({ context, engines, collection }: Services): void {
  const analyses = new AnalysisCache(engines.hover, () => engines.algorithm());

  async function analyse({ start, moves }: Located): Promise<Card['analysis']> {
    try {
      return await analyses.analyse(start, moves);
    } catch (error) {
      log.error(error as Error);
      return { error: (error as Error).message };
    }
  }

  async function provideHover(document: vscode.TextDocument, at: vscode.Position): Promise<vscode.Hover | undefined> {
    const settings = vscode.workspace.getConfiguration('plyline.hover', document);
    if (!settings.get('enabled') || !(await readAhead(documentOf(document), document.offsetAt(at)))) return undefined;
    const offset = document.offsetAt(at);
    const found = locateExactly(documentOf(document), offset);
    if (!found) return undefined;
    const range = toEditorRange(document, found.range);
    if ('error' in found) return makeHover(makeErrorCard(found.error), range);

    const position = currentPosition(found);
    const games = collection.countIfKnown(position);
    const card = makeCard({
      ...found,
      orientation: orientationFor(settings.get('orientation'), position.turn),
      analysis: position.legalMoves().length > 0 ? await analyse(found) : undefined,
      games: await games,
      engineName: engines.name,
      target: { uri: document.uri.toString(), offset },
    });
    return makeHover(card, range);
  }

  context.subscriptions.push(
    // The last to be registered comes first in the hover.
    vscode.languages.registerHoverProvider('*', nameProvider(nameGlyph)),
    vscode.languages.registerHoverProvider('*', nameProvider(nameOpening)),
    vscode.languages.registerHoverProvider('*', { provideHover }),
    warmUpAtFirstSight(engines),
    engines.onDidChange(() => analyses.clear()),
    new vscode.Disposable(() => analyses.clear()),
  );
}

const nameProvider = (name: typeof nameGlyph): vscode.HoverProvider => ({
  async provideHover(document, at) {
    const found = await inBackground(document, name(documentOf(document), document.offsetAt(at)));
    const range = found?.range && toEditorRange(document, found.range);
    return found && new vscode.Hover(new vscode.MarkdownString(found.markdown), range);
  },
});

function orientationFor(setting: string | undefined, turn: Color): Color {
  if (setting === 'sideToMove') return turn;
  return setting === 'black' ? 'black' : 'white';
}

function makeHover(html: string, range: vscode.Range): vscode.Hover {
  const contents = new vscode.MarkdownString(html);
  contents.supportHtml = true;
  contents.isTrusted = { enabledCommands: CARD_COMMANDS };
  return new vscode.Hover(contents, range);
}
