// The commands that check a repertoire, and the page that follows its files and the games.

import * as vscode from 'vscode';
import type { Whose } from '../../analysis/players';
import type { WantedLine } from '../../board/board';
import { makeUci } from '../../chess/move';
import { type Color, opposite, sideName } from '../../chess/piece';
import type { FoundGame } from '../../collection/collection';
import { outlineOf } from '../../collection/repertoire/compare';
import { lineOfHabit, linesToJudge, Verdicts, weightOf } from '../../collection/repertoire/errors';
import { makeFrame, type PageMessage, ReportPage } from '../../collection/repertoire/page';
import type { Repertoire } from '../../collection/repertoire/repertoire';
import { type Evidence, makeReport } from '../../collection/repertoire/report';
import type { Item } from '../../collection/repertoire/sections';
import { gameAtOffset } from '../../language/document-games';
import { excerpt } from '../../text/words';
import { runBatch } from '../annotation/batch';
import { readEffort } from '../annotation/settings';
import { activeEditor } from '../documents/active';
import { documentOf } from '../documents/document';
import { chooseSubject } from '../insights/choose';
import { showError, showInfo, showWarning } from '../notify';
import type { Services } from '../services';
import { findInEditor } from './open';
import { useAsRepertoire } from './repertoire-files';
import type { WorkspaceCollection } from './service';
import { type Watch, watched } from './watch';

interface Question extends Whose {
  readonly side: Color;
  readonly isOpponent: boolean;
}

/** That of the file in hand, or the only one that is set. With none, the file in hand can become one. */
async function chooseSide(
  collection: WorkspaceCollection,
  title: string,
  argument: unknown,
): Promise<Color | undefined> {
  const active = activeEditor()?.document;
  const uri = argument instanceof vscode.Uri ? argument : active?.languageId === 'pgn' ? active.uri : undefined;
  const sideOfFile = async () => uri && collection.repertoireSideOf(uri.toString());
  const own = await sideOfFile();
  if (own) return own;
  const repertoires = await collection.repertoires.both();
  const choices = repertoires
    .filter(({ moves }) => moves.length > 0)
    .map(({ side }) => ({ label: `My ${sideName(side)} repertoire`, side }));
  if (choices.length > 1) return (await vscode.window.showQuickPick(choices, { title }))?.side;
  if (choices.length === 1) return choices[0]?.side;
  if (!uri) return void showInfo('No repertoire is set. Open its PGN file, and run this command again.');
  await useAsRepertoire(uri);
  return sideOfFile();
}

export async function showRepertoireReport(services: Services, isOpponent: boolean, argument: unknown): Promise<void> {
  const command = isOpponent ? 'Prepare for an Opponent' : 'Check Repertoire';
  const side = await chooseSide(services.collection, command, argument);
  if (!side) return;
  const title = isOpponent
    ? `Who has ${sideName(opposite(side))}?`
    : `Whose games as ${sideName(side)} to compare it with`;
  const extras = isOpponent ? [] : [{ label: "Everybody's games" }];
  const whose = await chooseSubject(undefined, services.collection, title, extras);
  if (whose) await new ReportPanel(services, { player: whose.player, names: whose.names, side, isOpponent }).start();
}

async function openGame(game: FoundGame, orientation: Color): Promise<void> {
  const { document, offset } = await findInEditor(game);
  const placed = gameAtOffset(documentOf(document), offset);
  const moves = placed?.game.mainLine.moves.slice(0, game.ply).map(({ move }) => makeUci(move, true)) ?? [];
  const place = { uri: document.uri.toString(), offset: (placed?.offset ?? 0) + (placed?.game.mainLine.start ?? 0) };
  await vscode.commands.executeCommand('plyline.openBoard', {
    ...place,
    line: { moves, preferences: { orientation } },
  });
}

/** A move that the repertoire lacks is shown as explored from its line, so that adding the line writes it there. */
async function openItem({ row, isGap, games = [] }: Item, orientation: Color, game?: string): Promise<void> {
  // A row with no place in the repertoire opens its first game.
  const found = game === undefined && row.route ? undefined : games[Number(game ?? 0)];
  if (found) return openGame(found, orientation);
  const line: WantedLine = {
    moves: [...row.before.moves, row.move].map((each) => makeUci(each, true)),
    preferences: { orientation, ...(isGap && { tab: 'explorer' }) },
  };
  await vscode.commands.executeCommand('plyline.openBoard', { uri: row.route?.uri, offset: row.route?.offset, line });
}

class ReportPanel {
  private readonly panel: vscode.WebviewPanel;
  private readonly page = new ReportPage();
  private readonly verdicts = new Verdicts();
  private known?: { readonly repertoire: Repertoire; readonly evidence: Evidence };
  private comparing?: Promise<void>;
  private stopJudging?: () => void;
  private isStale = true;
  private isClosed = false;

  constructor(
    private readonly services: Services,
    private readonly question: Question,
  ) {
    const { player = '', side, isOpponent } = question;
    const title = isOpponent ? `Against ${excerpt(player)}` : `${sideName(side)} Repertoire`;
    const options = {
      enableScripts: true,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [],
    };
    // In the first column, so that the board opens beside it and covers nothing.
    const panel = vscode.window.createWebviewPanel('plyline.repertoire', title, vscode.ViewColumn.One, options);
    this.panel = panel;
    panel.iconPath = vscode.Uri.joinPath(services.context.extensionUri, 'media', 'icon.png');
    panel.webview.onDidReceiveMessage((message: PageMessage) =>
      this.receive(message).catch((error: Error) => showWarning(`That failed: ${error.message}`)),
    );
    panel.webview.html = makeFrame();
    panel.onDidChangeViewState(() => this.compare());
    const changes = services.collection.onDidChange(() => {
      this.isStale = true;
      void this.compare();
    });
    panel.onDidDispose(() => {
      this.isClosed = true;
      changes.dispose();
      this.stopJudging?.();
    });
  }

  async start(): Promise<void> {
    if (await watched('Comparing the repertoire with the games', (watch) => this.compare(watch))) await this.judge();
    else this.panel.dispose();
  }

  /** One comparison at a time, and none for a hidden page that has been filled. */
  private compare(watch?: Watch): Promise<void> {
    const { collection } = this.services;
    const { player, names, side, isOpponent } = this.question;
    const run = async (): Promise<void> => {
      while (this.isStale && !this.isClosed && (this.panel.visible || !this.known)) {
        this.isStale = false;
        const repertoire = await collection.repertoires.of(side);
        const whose = { player, names, side: isOpponent ? opposite(side) : side };
        const found = await collection.compare(outlineOf(repertoire), whose, isOpponent, watch);
        const evidence = isOpponent ? { opponent: { ...found, player: player ?? '' } } : { own: { ...found, player } };
        this.known = { repertoire, evidence };
        this.render();
      }
    };
    this.comparing ??= run()
      .catch((error: Error) => void (watch?.signal.aborted || showError(error.message)))
      .finally(() => {
        this.comparing = undefined;
      });
    return this.comparing;
  }

  private async judge(): Promise<void> {
    if (!this.known || this.isClosed || this.stopJudging) return;
    const { repertoire, evidence } = this.known;
    const lines = [...(evidence.opponent?.habits.map(lineOfHabit) ?? []), ...linesToJudge(repertoire)];
    await runBatch(this.services.engines, {
      label: 'Checking the repertoire',
      effort: readEffort(),
      work: ({ reviewer, meter, stop }) => {
        this.stopJudging = stop;
        this.render();
        return this.verdicts.judge(lines, reviewer, meter(lines.map(weightOf), 'line'));
      },
    }).finally(() => {
      this.stopJudging = undefined;
      this.render();
    });
  }

  private render(): void {
    if (!this.known || this.isClosed) return;
    const { repertoire, evidence } = this.known;
    const report = makeReport(repertoire, { ...evidence, verdicts: this.verdicts });
    void this.panel.webview.postMessage(this.page.render(report, this.stopJudging !== undefined));
  }

  private async receive(message: PageMessage): Promise<void> {
    const item = this.page.itemAt(message);
    if (item) return openItem(item, this.question.side, message.game);
    if (message.judge !== undefined) return this.judge();
    if (message.more !== undefined) this.page.unfold(message.more);
    this.render();
  }
}
