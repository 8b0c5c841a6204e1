import * as vscode from 'vscode';
import { escapeNotification } from '../text/escape';

/** The "Plyline" channel of the Output panel. Its level is set with "Developer: Set Log Level...". */
export const log: vscode.LogOutputChannel = vscode.window.createOutputChannel('Plyline', { log: true });

// Each of these shows `text` literally, since it may quote a user's file, and resolves with any button pressed.
// A notification can stay open for ever: await one only to learn the button.

export async function showError(text: string): Promise<void> {
  log.error(text);
  await vscode.window.showErrorMessage(escapeNotification(text));
}

export async function showWarning<Button extends string>(
  text: string,
  ...buttons: Button[]
): Promise<Button | undefined> {
  log.warn(text);
  return vscode.window.showWarningMessage(escapeNotification(text), ...buttons);
}

export async function showInfo<Button extends string>(text: string, ...buttons: Button[]): Promise<Button | undefined> {
  log.info(text);
  return vscode.window.showInformationMessage(escapeNotification(text), ...buttons);
}

/** Logs all notes but the first, and returns that one with a pointer to the rest. */
export function firstNote([first = '', ...rest]: readonly string[]): string {
  for (const note of rest) log.warn(note);
  return rest.length > 0 ? `${first} The Plyline log lists ${rest.length} more.` : first;
}
