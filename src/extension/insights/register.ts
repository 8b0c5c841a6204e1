import * as vscode from 'vscode';
import type { Collection } from '../../collection/collection';
import { identityOf } from '../../collection/insights/choose';
import { makeInsights } from '../../collection/insights/insights';
import { InsightsPage, type PageMessage } from '../../collection/insights/page';
import { type NotedMove, type PlayedGame, playedGame } from '../../collection/insights/played-game';
import type { ReviewedGame } from '../../collection/insights/reviews';
import { makePuzzles, PuzzleWriter } from '../../collection/puzzles/write';
import { type Document, inBackground } from '../../language/document';
import { gamesOf, readAllAhead } from '../../language/document-games';
import type { Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import { addReview } from '../annotation/reviews';
import { findInEditor } from '../collection/open';
import { documentOf, nameOf } from '../documents/document';
import type { Engines } from '../engines/service';
import { showInfo, showWarning } from '../notify';
import { chooseSubject, type Subject } from './choose';
import { reviewEach, type Services } from './run';

export function registerInsights(context: vscode.ExtensionContext, engines: Engines, collection: Collection): void {
  const services = { context, engines };
  const everybody = { label: 'Both sides of every game' };
  context.subscriptions.push(
    vscode.commands.registerCommand('plyline.showInsights', async (argument?: unknown) => {
      const subject = await chooseSubject(argument, collection, 'Show Insights');
      if (subject) await showInsights(services, subject);
    }),
    vscode.commands.registerCommand('plyline.makePuzzles', async (argument?: unknown) => {
      const subject = await chooseSubject(argument, collection, 'Make Puzzles from My Mistakes', [everybody]);
      if (subject) await showPuzzles(services, subject);
    }),
  );
}

async function showInsights(services: Services, subject: Subject): Promise<void> {
  const run = await reviewEach(services, subject, 'Reviewing games', async (reviewed) => {
    const game = await playedGame(reviewed);
    return game && { ...game, searched: reviewed.searched };
  });
  if (!run) return;
  const games = run.results.flatMap((game) => game ?? []);
  const insights = makeInsights(subject.player ?? '', games, run.choice.copies);
  const page = new InsightsPage(insights);
  const options = {
    enableScripts: true,
    enableFindWidget: true,
    retainContextWhenHidden: true,
    localResourceRoots: [],
  };
  const title = `Insights: ${excerpt(insights.player)}`;
  // In the first column, so that the board opens beside it and covers nothing.
  const panel = vscode.window.createWebviewPanel('plyline.insights', title, vscode.ViewColumn.One, options);
  panel.iconPath = vscode.Uri.joinPath(services.context.extensionUri, 'media', 'icon.png');
  panel.webview.html = page.html;
  panel.webview.onDidReceiveMessage(async (message: PageMessage) => {
    if (message.type === 'puzzles') await showPuzzles(services, subject);
    else if (message.type === 'list') await panel.webview.postMessage({ ...message, html: page.list(message.figure) });
    else {
      const move = page.moveAt(message.figure, message.move);
      const game = games.find(({ facts }) => facts === move?.game);
      if (move && game) await openMove(move, game);
    }
  });
}

/** The file may have changed since the page was made, as when it has been annotated. The nearest games are tried first. */
function* findMove(document: Document, near: number, { identity }: PlayedGame, ply: number): Steps<number | undefined> {
  const games = gamesOf(document);
  const first = games.indexAt(near) ?? 0;
  for (const index of [...Array(games.count).keys()].sort((a, b) => Math.abs(a - first) - Math.abs(b - first))) {
    const { offset, game } = yield* games.read(index);
    const node = game.mainLine.moves[ply - 1];
    if (node && identityOf(game) === identity) return offset + node.start;
    yield;
  }
  return undefined;
}

/** The board gets the review too, so that it says what the page says. */
async function openMove({ ply }: NotedMove, game: PlayedGame & Pick<ReviewedGame, 'searched'>): Promise<void> {
  const { file, line, column } = game.facts;
  const uri = vscode.Uri.parse(file);
  const found = await findInEditor({ uri: file, line, column }).catch(() => undefined);
  if (!found) return void showWarning(`${nameOf(uri)} cannot be opened any more.`);
  const [document, near] = [documentOf(found.document), found.offset];
  await readAllAhead(document, near);
  const offset = await inBackground(document, findMove(document, near, game, ply));
  if (offset === undefined)
    return void showWarning(`That game has changed in ${nameOf(uri)}. Show the insights again.`);
  if (game.searched) addReview(document, { offset, lost: false }, game.searched);
  await vscode.commands.executeCommand('plyline.openBoard', { uri: document.uri, offset });
}

async function showPuzzles(services: Services, subject: Subject): Promise<void> {
  const run = await reviewEach(services, subject, 'Making puzzles', (reviewed, reviewer) =>
    makePuzzles(reviewed, reviewer, nameOf(vscode.Uri.parse(reviewed.source.file))),
  );
  if (!run) return;
  const writer = new PuzzleWriter();
  const content = run.results.map((found) => writer.write(found)).join('');
  if (writer.count === 0) return void showInfo(writer.words);
  const document = await vscode.workspace.openTextDocument({ language: 'pgn', content });
  await vscode.window.showTextDocument(document, vscode.ViewColumn.One);
  void showInfo(writer.words, 'Drill').then(
    (drill) => drill && vscode.commands.executeCommand('plyline.drill', { uri: document.uri.toString() }),
  );
}
