import * as vscode from 'vscode';
import type { Editor, ExportedDiagram, Home } from '../../board/editor';
import { arrowOf, makeDiagram } from '../../chess/diagram';
import type { Document } from '../../language/document';
import { trackActivity } from '../activity';
import { currentReport } from '../annotation/reviews';
import { watchForExercise } from '../annotation/spoilers';
import { findInEditor } from '../collection/open';
import { documentOf, type EditorDocument, nameOf, openUntitledPgn } from '../documents/document';
import { whyNotEditable } from '../documents/edit';
import { canEncode } from '../documents/encoding';
import { askWhereToSave } from '../documents/save-as';
import type { Services } from '../services';
import type { TextCursor } from './cursor';
import { PanelMover } from './mover';
import { askDepth } from './questions';

export const boardSettings = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration('plyline.board');

/** The board has no documents but those that this editor gave it. */
const textOf = (document: Document): vscode.TextDocument => (document as EditorDocument).textDocument;

const columnOf = (document: Document): vscode.ViewColumn | undefined =>
  vscode.window.visibleTextEditors.find((editor) => editor.document === textOf(document))?.viewColumn;

function analysisSeconds(): number {
  const seconds = boardSettings().get('analysisSeconds');
  return typeof seconds === 'number' && seconds >= 0 ? Math.min(seconds, 86_400) : 10;
}

async function openDocument(uri: string): Promise<Document | undefined> {
  const open = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri);
  // Opening an untitled file that has gone would make a new, empty one.
  if (open || uri.startsWith('untitled:')) return open && documentOf(open);
  return vscode.workspace.openTextDocument(vscode.Uri.parse(uri, true)).then(documentOf, () => undefined);
}

async function whyNotWritable(document: Document, text: string): Promise<string | undefined> {
  const textDocument = textOf(document);
  const cause = await whyNotEditable(textDocument);
  if (cause || (await canEncode(textDocument, text))) return cause;
  return `The file's encoding, ${textDocument.encoding}, cannot hold every character of this comment. Save the file as UTF-8 first.`;
}

const DIAGRAM_SIZE = 480;

async function saveDiagram(diagram: ExportedDiagram, beside?: Document): Promise<string | undefined> {
  const { position, last, shapes, orientation } = diagram;
  const arrows = shapes.map(({ brush, from, to = from }) => ({ from, to, color: brush }));
  const svg = makeDiagram(position, { orientation, size: DIAGRAM_SIZE, lastMove: arrowOf(last), arrows });
  const target = await askWhereToSave('Export the Diagram', 'diagram.svg', 'SVG image', beside && textOf(beside).uri);
  if (target) await vscode.workspace.fs.writeFile(target, new TextEncoder().encode(`${svg}\n`));
  return target && nameOf(target);
}

/** Where version 1 of the drills' progress is in `globalState`. */
const PRACTICE = 'plyline.practice';

/** VS Code, as the board sees it. */
export function editorFor(
  panel: vscode.WebviewPanel,
  post: Editor['post'],
  cursor: TextCursor,
  services: Services,
  home?: Home,
): Editor {
  const { context, engines, collection } = services;
  const setAsking = watchForExercise(panel);
  const mover = new PanelMover(panel);
  return {
    home,
    post,
    analysisSeconds,
    collection,
    practice: {
      files: engines.platform.progressFiles,
      versionOne: {
        load: () => context.globalState.get(PRACTICE),
        remove: () => context.globalState.update(PRACTICE, undefined),
      },
    },
    async findGame(place) {
      const { document, offset } = await findInEditor(place);
      return { document: documentOf(document), offset };
    },
    openDocument,
    createDocument: async (content) => documentOf(await openUntitledPgn(content)),
    async showDocument(document) {
      const { One, Two } = vscode.ViewColumn;
      const viewColumn = columnOf(document) ?? (panel.viewColumn === One ? Two : One);
      await vscode.window.showTextDocument(textOf(document), { viewColumn, preserveFocus: true });
    },
    cover(document) {
      setAsking(true);
      const column = columnOf(document);
      if (column !== undefined && !home) mover.moveTo(column, true);
    },
    uncover(document) {
      setAsking(false);
      mover.cancel();
      const { uri } = document;
      const { tabs = [] } = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn === panel.viewColumn) ?? {};
      const isBehind = tabs.some(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri);
      if (!isBehind || !panel.visible || home) return;
      cursor.catchUp(textOf(document));
      mover.moveTo(vscode.ViewColumn.Beside, panel.active);
    },
    whyNotEditable: whyNotWritable,
    moveCursor: (document, offset) => cursor.moveTo(textOf(document), offset),
    highlight: (move) =>
      cursor.highlight(move && (panel.visible || !home) ? { ...move, document: textOf(move.document) } : undefined),
    reportOf: (document, { offset, game }) => currentReport(textOf(document), offset, game),
    review: async ({ uri }, offset) =>
      void (await vscode.commands.executeCommand('plyline.reviewGame', { uri, offset, quiet: true })),
    askDepth: (position) => askDepth(position, engines.algorithm()),
    trackSearch(search) {
      const activity = trackActivity(`Searching to depth ${search.depth}`, () => search.stop());
      void search.finished.then(() => activity.dispose());
    },
    copy: async (text) => vscode.env.clipboard.writeText(text),
    saveDiagram,
  };
}
