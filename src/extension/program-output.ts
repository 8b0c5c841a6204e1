import * as vscode from 'vscode';
import { isShortened, type PrintedPosition, positionsIn } from '../language/program-output';
import { showInfo, showWarning } from './notify';

interface PositionLink extends vscode.TerminalLink {
  readonly printed: PrintedPosition;
}

/** What the menus of the debugger's Variables and Watch views pass. */
interface VariableContext {
  readonly variable?: { readonly name?: string; readonly value?: string; readonly evaluateName?: string };
}

/** Opens the board on a FEN that a program shows: in the terminal, or in the debugger. */
export function registerProgramOutput(): vscode.Disposable {
  const links: vscode.TerminalLinkProvider<PositionLink> = {
    provideTerminalLinks: ({ line }) => linksIn(line),
    handleTerminalLink: ({ printed }) => open(printed),
  };
  return vscode.Disposable.from(
    vscode.window.registerTerminalLinkProvider(links),
    vscode.commands.registerCommand('plyline.openVariable', openVariable),
  );
}

function linksIn(line: string): PositionLink[] {
  // A web address is a link already, and should still lead to its page.
  const positions = positionsIn(line).filter(({ start }) => !line.startsWith('http', start));
  return positions.map((printed) => ({
    startIndex: printed.start,
    length: printed.end - printed.start,
    tooltip: 'error' in printed ? 'Say why this is not a valid position' : 'Open on the analysis board',
    printed,
  }));
}

async function open(printed: PrintedPosition): Promise<void> {
  if ('error' in printed) void showWarning(printed.error);
  else await vscode.commands.executeCommand('plyline.openBoard', { position: printed.position });
}

async function openVariable({ variable = {} }: VariableContext = {}): Promise<void> {
  const { name = 'This variable', value: shown = '', evaluateName = name } = variable;
  const value = isShortened(shown) ? ((await wholeValue(evaluateName)) ?? shown) : shown;
  const [printed] = positionsIn(value);
  if (printed && !isShortened(value.slice(printed.end).match(/^[^'"]*/)?.[0] ?? '')) await open(printed);
  else if (isShortened(value)) void showInfo(`The debugger shows only a part of ${name}, with no whole FEN in it.`);
  else void showInfo(`${name} holds no FEN. Choose a string, or watch an expression that gives one.`);
}

/** As the debugger's own Copy Value asks for it. */
async function wholeValue(expression: string): Promise<string | undefined> {
  const frame = vscode.debug.activeStackItem;
  if (!(frame instanceof vscode.DebugStackFrame)) return undefined;
  const request = { expression, frameId: frame.frameId, context: 'clipboard' };
  return frame.session.customRequest('evaluate', request).then(
    (answer: { result?: string }) => answer.result,
    () => undefined,
  );
}
