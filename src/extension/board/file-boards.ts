// PGN files that are open as a board alone: the same page and the same board, as a custom text editor.

import * as vscode from 'vscode';
import type { Board } from '../../board/board';
import type { Home } from '../../board/editor';
import type { WebviewMessage } from '../../board/protocol';
import { parseSavedState, type SavedDraft } from '../../board/saved-state';
import type { BoardEngines } from '../../board/search/searches';
import { ReplaceableEngine } from '../../engine/replaceable-engine';
import { activeEditor, type CommandEditor, setActiveBoard } from '../documents/active';
import { documentOf, type EditorDocument } from '../documents/document';
import type { Services } from '../services';
import { BoardPanel, showPage } from './panel';

/** VS Code stores this with its tabs, and users put it in their settings, so it can never change. */
const VIEW_TYPE = 'plyline.boardEditor';

interface FileBoard {
  readonly panel: vscode.WebviewPanel;
  readonly document: EditorDocument;
  readonly board: Board;
}

function goTo({ board, document }: FileBoard, offset: number): void {
  board.followCursor({ document, offset: () => offset, cause: 'hand' });
}

function commandEditorOf(file: FileBoard): CommandEditor {
  const document = file.document.textDocument;
  return {
    document,
    viewColumn: file.panel.viewColumn,
    get selection() {
      const move = document.positionAt(file.board.offset ?? 0);
      return new vscode.Selection(move, move);
    },
    set selection({ active }) {
      goTo(file, document.offsetAt(active));
    },
    get selections() {
      return [this.selection];
    },
    revealRange() {},
  };
}

export class FileBoards implements vscode.CustomTextEditorProvider, vscode.Disposable {
  private readonly open = new Set<FileBoard>();
  /** By file, where a board that is being opened should start, and the unsaved comments of one that was closed. */
  private readonly starts = new Map<string, number>();
  private readonly drafts = new Map<string, readonly SavedDraft[]>();
  /** Boards in sight must not wait for one another, and an editor group shows one at a time. */
  private readonly groupEngines = new Map<vscode.ViewColumn | undefined, ReplaceableEngine>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly services: Services) {
    this.subscriptions = vscode.Disposable.from(
      vscode.window.registerCustomEditorProvider(VIEW_TYPE, this, {
        webviewOptions: { retainContextWhenHidden: true },
      }),
      vscode.commands.registerCommand('plyline.openAsBoard', (uri?: unknown) => this.openAsBoard(uri)),
      vscode.commands.registerCommand('plyline.openAsText', () => this.openAsText()),
      vscode.workspace.onDidChangeTextDocument((event) => this.followEdit(event)),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('plyline.engine'))
          for (const engine of this.groupEngines.values()) void engine.replace();
      }),
    );
  }

  get active(): FileBoard | undefined {
    return [...this.open].find(({ panel }) => panel.active);
  }

  /** The board is made when its page has loaded, since only the page has the state from before a reload. */
  resolveCustomTextEditor(textDocument: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    const waiting = panel.webview.onDidReceiveMessage((message: WebviewMessage) => {
      if (message.type !== 'ready') return;
      waiting.dispose();
      const { board } = this.adopt(documentOf(textDocument), panel, message.state);
      void board.setVisible(panel.visible).then(() => board.receive(message));
    });
    showPage(panel, this.services.context.extensionUri);
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const engine of this.groupEngines.values()) void engine.dispose();
  }

  private adopt(document: EditorDocument, panel: vscode.WebviewPanel, state: unknown): FileBoard {
    const { uri } = document;
    const parsed = parseSavedState(state);
    // The file may have been renamed, or saved under another name.
    const saved = parsed && { ...parsed, source: parsed.source && { ...parsed.source, uri } };
    const home: Home = {
      document,
      undo: async (direction) => void (panel.active && (await vscode.commands.executeCommand(direction))),
      openOther: (other, offset) => this.show(vscode.Uri.parse(other.uri), offset),
    };
    const drafts = saved?.drafts ?? this.drafts.get(uri) ?? [];
    const { board } = new BoardPanel(panel, this.services, saved, drafts, { home, engines: this.enginesFor(panel) });
    const file = { panel, document, board };
    const start = this.starts.get(uri);
    this.starts.delete(uri);
    if (!saved) void board.showHome(start);
    this.open.add(file);
    panel.onDidChangeViewState(() => this.noteActive());
    panel.onDidDispose(() => {
      this.open.delete(file);
      this.drafts.set(uri, board.drafts);
      this.noteActive();
    });
    this.noteActive();
    return file;
  }

  private noteActive(): void {
    const { active } = this;
    setActiveBoard(active && commandEditorOf(active));
  }

  private enginesFor(panel: vscode.WebviewPanel): BoardEngines {
    const { groupEngines } = this;
    const { engines } = this.services;
    return {
      get board() {
        const engine =
          groupEngines.get(panel.viewColumn) ?? new ReplaceableEngine(() => engines.create(engines.settings));
        groupEngines.set(panel.viewColumn, engine);
        return engine;
      },
      get name() {
        return engines.name;
      },
      algorithm: () => engines.algorithm(),
      searchTree: (request, signal) => engines.searchTree(request, signal),
      create: () => engines.create(),
    };
  }

  /** With no text in sight, the board has to show where an undo took place. */
  private followEdit({ document, reason, contentChanges }: vscode.TextDocumentChangeEvent): void {
    // They run backwards, so only the offset of the last holds in the new text too.
    const change = contentChanges.at(-1);
    for (const { board, panel, document: own } of this.open) {
      if (!change || own.textDocument !== document || reason === undefined || !panel.active) continue;
      board.followCursor({ document: own, offset: () => change.rangeOffset, cause: 'command' });
    }
  }

  private async show(uri: vscode.Uri, offset: number | undefined): Promise<void> {
    const known = [...this.open].find(({ document }) => document.uri === uri.toString());
    if (known && offset !== undefined) goTo(known, offset);
    else if (offset !== undefined) this.starts.set(uri.toString(), offset);
    await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, known?.panel.viewColumn);
  }

  /** A menu names a file. The board starts at the cursor if that has been moved. */
  private async openAsBoard(named: unknown): Promise<void> {
    const editor = activeEditor();
    const uri = named instanceof vscode.Uri ? named : editor?.document.uri;
    const isInHand = editor && editor.document.uri.toString() === uri?.toString();
    if (uri) await this.show(uri, (isInHand && editor.document.offsetAt(editor.selection.active)) || undefined);
  }

  private async openAsText(): Promise<void> {
    const { active } = this;
    if (!active) return;
    const { document, selection, viewColumn } = commandEditorOf(active);
    await vscode.window.showTextDocument(document, { selection, viewColumn });
  }
}
