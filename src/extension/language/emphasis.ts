import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import { gamesOf } from '../../language/document-games';
import { type Emphasis, emphasisOf } from '../../pgn/emphasis';
import { Debouncer } from '../../text/debouncer';
import type { Range } from '../../text/edit';
import type { Steps } from '../../text/steps';
import { documentOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';

const SETTING = 'plyline.pgn.emphasis';

/** In characters beyond the screen, so that a scroll finds its text ready. */
const MARGIN = 6000;
const DELAY_MS = 60;

function* emphasisOnScreen({ document, visibleRanges }: vscode.TextEditor): Steps<Emphasis> {
  const found: Emphasis = { strong: [], faint: [] };
  const games = gamesOf(documentOf(document));
  let done = -1;
  // Folded games cut the screen into several ranges.
  for (const visible of visibleRanges) {
    const start = Math.max(done + 1, document.offsetAt(visible.start) - MARGIN);
    const end = document.offsetAt(visible.end) + MARGIN;
    done = end;
    yield* games.scanPast(end);
    for (let index = games.indexAt(start); index !== undefined; index++) {
      if ((games.findSpan(index)?.start ?? end) >= end) break;
      const { game, offset } = yield* games.read(index);
      const { strong, faint } = emphasisOf(game, { start: start - offset, end: end - offset });
      const place = (range: Range): Range => ({ start: range.start + offset, end: range.end + offset });
      found.strong.push(...strong.map(place));
      found.faint.push(...faint.map(place));
    }
  }
  return found;
}

/** Makes a PGN file's moves stand out and its clocks and evaluations recede, in the theme's own colours. */
export function registerEmphasis(): vscode.Disposable {
  const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
  const strong = vscode.window.createTextEditorDecorationType({ fontWeight: 'bold', rangeBehavior });
  const faint = vscode.window.createTextEditorDecorationType({ opacity: '0.5', rangeBehavior });
  const [drawings, drawn] = [new Debouncer(draw, DELAY_MS), new WeakSet<vscode.TextEditor>()];

  async function draw(editor: vscode.TextEditor): Promise<void> {
    const { document } = editor;
    const isOn = document.languageId === 'pgn' && vscode.workspace.getConfiguration(undefined, document).get(SETTING);
    const found = isOn ? await inBackground(document, emphasisOnScreen(editor)) : { strong: [], faint: [] };
    if (!found) return;
    const inEditor = (range: Range) => toEditorRange(document, range);
    editor.setDecorations(strong, found.strong.map(inEditor));
    editor.setDecorations(faint, found.faint.map(inEditor));
  }

  /** An editor that has shown PGN is drawn again in any case, as its language may have changed. */
  function drawSoon(editor: vscode.TextEditor): void {
    if (editor.document.languageId === 'pgn') drawn.add(editor);
    if (drawn.has(editor)) drawings.schedule(editor);
  }

  const drawAll = (document?: vscode.TextDocument): void =>
    vscode.window.visibleTextEditors
      .filter((editor) => editor.document === (document ?? editor.document))
      .forEach(drawSoon);
  drawAll();
  return vscode.Disposable.from(
    strong,
    faint,
    vscode.window.onDidChangeVisibleTextEditors(() => drawAll()),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => drawSoon(textEditor)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => drawAll(document)),
    vscode.workspace.onDidOpenTextDocument(drawAll),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('plyline.pgn') && drawAll()),
  );
}
