import * as vscode from 'vscode';
import { watchForLargeFiles } from '../documents/active';
import { followEdits } from '../documents/document';
import { watchEncodings } from '../documents/encoding';
import { completionProvider } from './completion';
import { copyFen } from './copy-fen';
import { registerDiagnostics } from './diagnostics';
import { foldingProvider } from './folding';
import { formattingProvider } from './formatting';
import { goToGame } from './go-to-game';
import { glyphHoverProvider, openingHoverProvider } from './hovers';
import { registerLenses } from './lenses';
import { registerOutline } from './outline';
import { quickFixProvider } from './quick-fixes';

/** Call it before registering anything else that listens to edits: see `followEdits`. */
export function registerLanguage(context: vscode.ExtensionContext): void {
  const { commands, languages } = vscode;
  context.subscriptions.push(
    followEdits(),
    watchForLargeFiles(),
    watchEncodings(),
    registerDiagnostics(),
    registerLenses(),
    registerOutline(),
    languages.registerCodeActionsProvider('pgn', quickFixProvider, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    languages.registerCompletionItemProvider('pgn', completionProvider, '['),
    languages.registerDocumentRangeFormattingEditProvider('pgn', formattingProvider),
    languages.registerFoldingRangeProvider('pgn', foldingProvider),
    languages.registerHoverProvider('*', glyphHoverProvider),
    languages.registerHoverProvider('*', openingHoverProvider),
    commands.registerCommand('plyline.goToGame', goToGame),
    commands.registerCommand('plyline.copyFen', copyFen),
  );
}
